package debian

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for name, mode := range map[string]os.FileMode{"program": 0o777, "file": 0o666} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, mode); err != nil {
			t.Fatal(err)
		}
	}
	needs := Needs{"program": "a", filepath.Join(dir, "file"): "b"}
	if err := Install(t.Context(), needs); err != nil {
		t.Errorf("with nothing missing: %v", err)
	}

	needs["other"], needs["another"], needs[filepath.Join(dir, "gone")] = "d", "d", "c"
	if got := needs.missing(); !slices.Equal(got, []string{"c", "d"}) {
		t.Errorf("missing = %v, want c and d", got)
	}
	if err := Install(t.Context(), needs); err == nil || !strings.HasSuffix(err.Error(), ": c d") {
		t.Errorf("without apt-get: %v, want an error that names the packages", err)
	}
}
