package ci

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// firstRelease is the commit whose apply.sh kept no list of its files.
const firstRelease = "ec6c567f27118e469d55f314fb148594055a47b5"

// firstToolchain returns a toolchain made by that apply.sh, which stays in the user's cache.
func (s shell) firstToolchain() string {
	old := shell{T: s.T, dir: s.TempDir()}
	old.run("git", "-C", filepath.Dir(s.script(".")), "archive", "-o", old.path("checkout.tar"), firstRelease)
	old.run("tar", "xf", "checkout.tar")
	cache, err := os.UserCacheDir()
	s.check(err)
	return strings.TrimSpace(old.stdout("scripts/apply.sh", "go1.27", "--dest", filepath.Join(cache, "goppc", "first-release")))
}

func TestSlowUpgradeKeepsTheUsersFiles(t *testing.T) {
	s := newModule(t, nil)
	// This copy has new times, and so nothing but its content to go by.
	s.check(os.CopyFS(s.path("go"), os.DirFS(s.firstToolchain())))
	apply := []string{s.script("apply.sh"), "go1.27", "--dest", "go"}

	edited := []string{"src/os/file.go", "src/runtime/memmove_ppc64.s", "src/cmd/dist/build.go"}
	for _, name := range edited {
		s.write(files{"go/" + name: "// mine\n" + s.read("go/"+name)})
	}
	s.expect(s.fail(apply...), append(edited, "!make.bash")...)
	for _, name := range edited {
		s.write(files{"go/" + name: strings.TrimPrefix(s.read("go/"+name), "// mine\n")})
	}

	mine := files{"go/notes.txt": "notes", "go/bin/mytool": "tool", "go/src/os/NOTES": "more", "go/go.env": s.read("go/go.env") + "GOPRIVATE=example.com\n"}
	s.write(mine)
	if out := s.run(apply...); strings.Count(out, "kept your") != len(mine) {
		t.Errorf("want %d files kept, got:\n%s", len(mine), out)
	}
	for name, text := range mine {
		s.expect(s.read(name), text)
	}
	s.expect(s.run("go/bin/go", "version", "-m", "go/bin/go"), "\tGOPPCHASH=", "!-ppc.")
	s.expect(s.run(apply...), "!make.bash")

	// Nor do they get into an archive.
	pack := []string{s.script("package.sh"), "go1.27", "out", "--goroot", "go"}
	s.expect(s.fail(pack...), "your edits to go.env")
	s.write(files{"go/go.env": strings.TrimSuffix(s.read("go/go.env"), "GOPRIVATE=example.com\n")})
	s.expect(s.stdout("tar", "tf", strings.TrimSpace(s.stdout(pack...))), "go/bin/go\n", "!notes.txt", "!mytool", "!os/NOTES", "!.goppc")
}
