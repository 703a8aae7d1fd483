package release

import (
	"archive/zip"
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var b64 = base64.StdEncoding.EncodeToString

// moduleHash is the hash of files that go.sum and the checksum database hold.
func moduleHash(files Tree) string {
	h := sha256.New()
	for _, name := range files.Names() {
		fmt.Fprintf(h, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	return "h1:" + b64(h.Sum(nil))
}

// publish returns a folder that serves one release as a module proxy does, and the
// key of a checksum database in the same folder, whose one record vouches for signed.
func publish(t *testing.T, served, signed Tree) (dir, key string) {
	const module, db = "golang.org/toolchain", "sum.invalid"
	version, goMod := "v0.0.1-"+signed.Version()+".linux-amd64", []byte("module "+module+"\n")
	inModule := func(tree Tree) Tree {
		files := Tree{}
		for name, data := range tree {
			files[module+"@"+version+"/"+strings.Replace(name, "/go.mod", "/_go.mod", 1)] = data
		}
		return files
	}
	var archive bytes.Buffer
	zw := zip.NewWriter(&archive)
	for name, data := range inModule(served) {
		w, _ := zw.CreateHeader(&zip.FileHeader{Name: name})
		w.Write(data)
	}
	zw.Close()

	record := fmt.Sprintf("%[1]s %[2]s %s\n%[1]s %[2]s/go.mod %[4]s\n", module, version, moduleHash(inModule(signed)), moduleHash(Tree{"go.mod": goMod}))
	root := sha256.Sum256([]byte("\x00" + record))
	head := "go.sum database tree\n1\n" + b64(root[:]) + "\n"
	public, private, _ := ed25519.GenerateKey(nil)
	verifier := append([]byte{1}, public...)
	id := sha256.Sum256(append([]byte(db+"\n"), verifier...))
	signature := b64(slices.Concat(id[:4], ed25519.Sign(private, []byte(head))))

	files := module + "/@v/" + version
	return asDir(t, Tree{
		files + ".info":                    fmt.Appendf(nil, `{"Version":%q}`, version),
		files + ".mod":                     goMod,
		files + ".zip":                     archive.Bytes(),
		"lookup/" + module + "@" + version: fmt.Appendf(nil, "0\n%s\n%s\n— %s %s\n", record, head, db, signature),
		"tile/8/0/000.p/1":                 root[:],
	}), fmt.Sprintf("%s+%x+%s", db, id[:4], b64(verifier))
}

func TestDownloadOfAPointRelease(t *testing.T) {
	name := Pins()[0].Minor() + ".999"
	real := with(sources, map[string]string{"VERSION": name})
	forged := with(real, map[string]string{"src/extra.go": "x"})
	for title, c := range map[string]struct {
		served Tree
		noDB   bool
		err    string
	}{
		"genuine":     {real, false, ""},
		"forged":      {forged, false, "checksum mismatch"},
		"no database": {forged, true, "GOSUMDB=off"},
	} {
		t.Run(title, func(t *testing.T) {
			dir, key := publish(t, c.served, real)
			gopath := t.TempDir()
			t.Cleanup(func() { exec.Command("chmod", "-R", "u+w", gopath).Run() })
			t.Setenv("GOENV", os.DevNull)
			t.Setenv("GOPATH", gopath)
			t.Setenv("GOMODCACHE", filepath.Join(gopath, "mod"))
			t.Setenv("GOPROXY", "file://"+dir)
			t.Setenv("GONOPROXY", "none")
			t.Setenv("GONOSUMDB", "*")
			if t.Setenv("GOSUMDB", key+" file://"+dir); c.noDB {
				t.Setenv("GOSUMDB", "off")
			}

			pin, err := Lookup(name)
			if err != nil {
				t.Fatal(err)
			}
			got, err := Source{}.Load(t.Context(), pin)
			if c.err == "" && (err != nil || got.Hash() != real.Hash()) || c.err != "" && !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got %q and the error %v, want the error %q", got.Names(), err, c.err)
			}
		})
	}
}
