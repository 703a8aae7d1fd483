package harness

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestEnv(t *testing.T) {
	file := filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(file, []byte("GOPROXY=file:///a b\r\nGOSUMDB=off\nGOARM64=v9.0\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOENV": file, "GOPROXY": "", "GOSUMDB": "mine", "GOARCH": "arm", "CC": "cc", "QEMU_CPU": "970", "GOPPC_CHECKOUT": "here",
	} {
		t.Setenv(name, value)
	}
	env := Env()
	for entry, want := range map[string]bool{
		"GOPROXY=file:///a b": true, "GOSUMDB=mine": true, "GOPPC_CHECKOUT=here": true, "GOENV=off": true,
		"GOSUMDB=off": false, "GOARM64=v9.0": false, "GOARCH=arm": false, "CC=cc": false, "QEMU_CPU=970": false,
	} {
		if slices.Contains(env, entry) != want {
			t.Errorf("%s: present is %t", entry, !want)
		}
	}
}
