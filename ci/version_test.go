package ci

import (
	"go/version"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// hash returns the hash of the toolchain's patch set.
func (s shell) hash() string {
	s.Helper()
	hash := strings.TrimSpace(s.run("go", "env", "GOPPCHASH"))
	if hash == "" {
		s.Fatal("go env GOPPCHASH prints nothing")
	}
	return hash
}

func TestVersionIsThePlainRelease(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nimport \"runtime\"\n\nfunc main() { println(runtime.Version()) }\n"}).with("GOPPC=e6500")
	release, _, _ := strings.Cut(shell{T: t, dir: goroot}.read("VERSION"), "\n")
	if !version.IsValid(release) {
		t.Fatalf("VERSION says %q", release)
	}
	s.expect(s.run("go", "env", "GOVERSION"), release+"\n")
	s.expect(s.run("go", "version"), " "+release+" ")
	s.run("go", "build", "-o", "exe")
	s.expect(s.run("go_linux_ppc64_exec", "exe"), release+"\n")
	for _, program := range []string{"exe", goroot + "/bin/go"} {
		s.expect(s.run("go", "version", "-m", program), ": "+release+"\n", "\tGOPPCHASH="+s.hash()+"\n")
	}
}

// otherPatchSet returns the GOROOT of a copy of the toolchain that has another hash.
func (s shell) otherPatchSet() string {
	other := shell{T: s.T, dir: s.TempDir()}
	hash := s.hash()
	for _, name := range []string{"bin/go", "pkg/tool/" + runtime.GOOS + "_" + runtime.GOARCH + "/compile"} {
		program := shell{T: s.T, dir: goroot}.read(name)
		other.write(files{name: strings.ReplaceAll(program, "-ppc."+hash, "-ppc."+strings.Repeat("x", len(hash)))})
		s.check(os.Chmod(other.path(name), 0o777))
	}
	s.check(os.Symlink(filepath.Join(goroot, "src"), other.path("src")))
	return other.dir
}

func TestToolchainsOfOneReleaseDoNotMix(t *testing.T) {
	s := newModule(t, files{"m.go": "package m\n\nfunc F() {}\n"})
	roots := []string{goroot, s.pristine(), s.otherPatchSet()}
	s = s.with("GOCACHE="+t.TempDir(), "GOARCH=ppc64")
	for _, compiles := range []string{"/compile -o", "!/compile -o"} {
		for _, root := range roots {
			s.expect(s.run(root+"/bin/go", "build", "-trimpath", "-x"), compiles)
		}
	}
	for _, other := range roots[1:] {
		s.expect(s.with("GOROOT="+other).fail(goroot+"/bin/go", "build"), "does not match go tool version")
		s.expect(s.with("GOROOT="+goroot).fail(other+"/bin/go", "build"), "does not match go tool version")
	}
}

func TestModulesGovulncheck(t *testing.T) {
	const id, when = "GO-2099-0001", `"modified":"2026-01-01T00:00:00Z"`
	s := newModule(t, files{
		"main.go":               "package main\n\nimport \"os\"\n\nfunc main() { os.ReadFile(os.Args[0]) }\n",
		"db/index/db.json":      `{` + when + `}`,
		"db/index/modules.json": `[{"path":"stdlib","vulns":[{"id":"` + id + `",` + when + `}]}]`,
		"db/ID/" + id + ".json": `{"id":"` + id + `",` + when + `,"details":"A made-up flaw.","database_specific":{},"affected":[{
			"package":{"name":"stdlib","ecosystem":"Go"},
			"ranges":[{"type":"SEMVER","events":[{"introduced":"1.20.0"},{"fixed":"1.99.0"}]}],
			"ecosystem_specific":{"imports":[{"path":"os","symbols":["ReadFile"]}]}}]}`,
	})
	stock, goCommand := s.stock()
	stock.with("GOBIN="+s.path("bin")).run(goCommand, "install", "golang.org/x/vuln/cmd/govulncheck@v1.11.0")
	s = s.with("GOPPC=" + testCPU)
	s.run("go", "build", "-o", "exe")
	db := (&url.URL{Scheme: "file", Path: s.path("db")}).String()
	for _, args := range [][]string{{"."}, {"-mode=binary", "exe"}} {
		s.expect(s.fail(append([]string{"bin/govulncheck", "-db", db}, args...)...), id, "Found in: os@"+s.release()+"\n")
	}
}
