package ci

import (
	"go/version"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
)

const ssaGenerator = "src/cmd/compile/internal/ssa/_gen"

// Each commit of a work tree is generated and built for stock linux/ppc64, by the
// toolchain under test. That covers every package that any commit touches, and the
// build cache spares those that a commit leaves alone.
func TestSlowEachPrefixBuilds(t *testing.T) {
	s := shell{T: t, dir: t.TempDir()}
	script := s.script("series.sh")
	s.run(script, "open", ".", "--release", s.release())
	s.lendTools()

	// Most of the time would go on the compiler's rules for other machines.
	rules, err := filepath.Glob(s.path(ssaGenerator + "/*.rules"))
	s.check(err)
	for _, file := range rules {
		if !strings.HasPrefix(filepath.Base(file), "PPC64") {
			s.check(os.Truncate(file, 0))
		}
	}

	var touched []string
	noPackage := regexp.MustCompile(`/(_|testdata)`)
	for _, file := range strings.Fields(s.stdout("git", "diff", "--name-only", "upstream", "series", "--", "src")) {
		if pkg, ok := strings.CutPrefix(path.Dir(file), "src/"); ok && !noPackage.MatchString(pkg) && !slices.Contains(touched, pkg) {
			touched = append(touched, pkg)
		}
	}

	programs := t.TempDir()
	for i, commit := range strings.Fields(s.stdout("git", "rev-list", "--reverse", "upstream..series")) {
		s.run("git", "checkout", "--quiet", commit)
		t.Log(strings.TrimSpace(s.stdout("git", "log", "-1", "--format=%s")))
		if i == 0 || s.stdout("git", "diff", "--name-only", "HEAD^", "HEAD", "--", ssaGenerator, "src/internal/buildcfg") != "" {
			s.run(script, "generate", ".")
		}
		src := shell{T: t, dir: s.path("src")}.with("GOROOT="+s.dir, "GOOS=linux", "GOARCH=ppc64", "GOPPC=power8", "CGO_ENABLED=0")
		present := strings.Fields(src.stdout(append([]string{"go", "list", "-e", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}"}, touched...)...))
		// With -o, go build links only the programs that have changed, but skips a package that none imports.
		quick := append([]string{"-trimpath", "-buildvcs=false", "-gcflags=all=-N -l -dwarf=false"}, present...)
		src.run(append([]string{"go", "list", "-export"}, quick...)...)
		src.run(append([]string{"go", "build", "-o", programs}, quick...)...)
	}
	s.expect(s.run("ls", programs), "asm\n", "compile\n", "dist\n", "go\n")
}

// lendTools gives a work tree what make.bash has made for the toolchain under test.
func (s shell) lendTools() {
	s.check(os.Symlink(filepath.Join(goroot, "pkg"), s.path("pkg")))
	for _, name := range []string{
		"internal/buildcfg/zbootstrap.go", "cmd/internal/objabi/zbootstrap.go", "internal/runtime/sys/zversion.go",
		"cmd/go/internal/cfg/zdefaultcc.go", "cmd/cgo/zdefaultcc.go",
	} {
		s.write(files{"src/" + name: shell{T: s.T, dir: goroot}.read("src/" + name)})
	}
}

// The scripts work out which files to watch from the sources. Here the go commands say which ones a CPU goes without.
func TestSlowSwitchedOffFilesAreWatched(t *testing.T) {
	s := newModule(t, nil)
	built := func(s shell, goCommand string) []string {
		const template = `{{$dir := .ImportPath}}{{range .GoFiles}}{{$dir}}/{{.}} {{end}}{{range .SFiles}}{{$dir}}/{{.}} {{end}}`
		return strings.Fields(s.with("GOOS=linux", "GOARCH=ppc64", "CGO_ENABLED=1").stdout(goCommand, "list", "-f", template, "std"))
	}
	stock := built(s.stock())
	watched := inTestdata(t, "..").read("patches/" + version.Lang(s.release()) + "/upstream.txt")
	for _, cpu := range harness.PPCCPUs {
		ours := built(s.with("GOPPC="+cpu.Name), "go")
		off := slices.DeleteFunc(slices.Clone(stock), func(file string) bool { return slices.Contains(ours, file) })
		s.expect(strings.Join(off, " "), "runtime/memmove_ppc64x.s")
		for _, file := range off {
			if !strings.Contains(watched, "\nsrc/"+file+" ") {
				t.Errorf("%s goes without %s, which is not watched", cpu.Name, file)
			}
		}
	}
}
