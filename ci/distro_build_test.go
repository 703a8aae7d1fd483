package ci

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
)

// theirLines are parts of the lines of Go that the patches of Yocto and Buildroot
// change, or add lines beside. The series must apply whatever has become of them.
var theirLines = map[string][]string{
	"src/make.bash": {`GOEXPERIMENT= GOFLAGS=`, `./cmd/dist/dist bootstrap`},
	"src/cmd/dist/build.go": {
		`tooldir = pathf(`, `if gohostos != goos || gohostarch != goarch`, `xflagparse(0)`, `os.Getenv("GO_GCFLAGS")`, `os.Getenv("GO_LDFLAGS")`,
		`os.Setenv("CC", compilerEnvLookup(`, `if goos == oldgoos &&`, `// Check that there are no new files`, `// Remove go_bootstrap now`, `xremove(pathf("%s/go_bootstrap"`,
	},
	"src/cmd/go/internal/cfg/cfg.go":     {`build.ToolDir = filepath.Join(`},
	"src/cmd/go/internal/load/pkg.go":    {`BuildLdflags.String()`, `appendSetting(name, cfg.Getenv(name))`},
	"src/cmd/go/internal/work/action.go": {`haveShlib[filepath.Base(p1.Shlib)] = true`},
	"src/cmd/go/internal/work/exec.go":   {`if p.Goroot {`, `b.ccExe()`, `b.cxxExe()`, `b.fcExe()`, `"modinfo %q\n"`, `"linkflags %q\n"`},
	"src/cmd/go/internal/work/gc.go":     {`b.Shell(root).run(dir, targetPath`},
	"src/cmd/link/internal/ld/lib.go":    {`argv = append(argv, "-shared")`},
}

// theirSignature gives Builder.CFlags a second parameter, as Yocto does.
var theirSignature = []struct{ file, old, new string }{
	{"src/cmd/go/internal/work/exec.go", "CFlags(p *load.Package)", "CFlags(p *load.Package, _ bool)"},
	{"src/cmd/go/internal/work/exec.go", "b.CFlags(p)", "b.CFlags(p, false)"},
	{"src/cmd/go/internal/envcmd/env.go", "b.CFlags(&load.Package{})", "b.CFlags(&load.Package{}, false)"},
}

// builtFromExport returns a GOROOT made by patch and make.bash alone. One serves all
// three systems, since each names the CPU and the C compiler again for every package.
// It has Buildroot's variables, which ask for the most: a cross build with a stock
// bootstrap Go. It stays in the cache until the series or those variables change.
func (s shell) builtFromExport(hasCgo bool) string {
	release, pristine, exported := s.release(), s.pristine(), s.TempDir()
	s.run(s.script("export.sh"), release, exported)
	patches, err := filepath.Glob(exported + "/*.patch")
	s.check(err)
	root, err := harness.CacheDir("distro", release)
	s.check(err)
	env := []string{
		"GO111MODULE=off", "GOROOT_BOOTSTRAP=" + pristine, "GOROOT=" + root, "GOBIN=" + root + "/bin",
		"GOOS=linux", "GOARCH=ppc64", "GOPPC64=" + testCPU, "CC=gcc", "CXX=g++", "CGO_ENABLED=0",
	}
	if hasCgo {
		env = append(env, "CGO_ENABLED=1", "CC_FOR_TARGET="+debianGlibc.cc)
	}

	h := sha256.New()
	fmt.Fprintln(h, env, theirLines, theirSignature)
	for _, patch := range patches {
		fmt.Fprintln(h, shell{T: s.T}.read(patch))
	}
	tree, stamp := shell{T: s.T, dir: root}, fmt.Sprintf("built-%x", h.Sum(nil))
	if _, err := os.Stat(tree.path(stamp)); err == nil {
		return root
	}

	s.check(os.RemoveAll(root))
	s.check(os.CopyFS(root, os.DirFS(pristine)))
	tree.run("rm", "-r", "bin", "pkg")
	// A release from the module proxy has these under another name.
	tree.run("find", "src", "-name", "_go.mod", "-execdir", "cp", "{}", "go.mod", ";")
	for file, parts := range theirLines {
		for _, part := range parts {
			tree.edit(file, part, " "+part)
		}
	}
	for _, e := range theirSignature {
		tree.edit(e.file, e.old, e.new)
	}
	for _, patch := range patches {
		tree.run("patch", "-p1", "-F0", "--no-backup-if-mismatch", "-i", patch)
	}
	shell{s.T, tree.path("src"), env}.run("bash", "make.bash")
	tree.write(files{stamp: ""})
	return root
}
