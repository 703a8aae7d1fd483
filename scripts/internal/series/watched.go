package series

import (
	"bytes"
	"go/build"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// standIns are the packages for which cmd/go substitutes files of the overlay as it builds.
var standIns = []string{
	"src/vendor/golang.org/x/crypto/chacha20",
	"src/vendor/golang.org/x/crypto/chacha20poly1305",
	"src/vendor/golang.org/x/crypto/internal/poly1305",
}

// restless are the packages of which nearly every point release changes something,
// each with the files that our code there depends on, beside those for ppc64.
var restless = map[string][]string{
	"src/runtime":    nil,
	"src/syscall":    nil,
	"src/crypto/tls": {"src/crypto/tls/cipher_suites.go"},
}

// included are the files of another architecture that the overlay's assembly includes.
var included = []string{"src/runtime/race_ppc64le.s"}

// watched lists the files of the unpatched sources t that the patch set replaces
// or depends on. Beside those included, and of the sources that are built for linux/ppc64, they are:
//
//   - those that a CPU of ours goes without;
//   - those with ppc64 in their path, which say how registers, frames and instructions are used;
//   - in the library, those that a patch edits, since a hook may go round upstream's code;
//   - all of a library package to which the overlay adds code, unless it is restless.
func (s *Series) watched(t release.Tree) ([]string, error) {
	patched := maps.Clone(t)
	if err := s.apply(patched); err != nil {
		return nil, err
	}
	packages, files := slices.Clone(standIns), s.edited()
	for name := range s.Overlay {
		if few, ok := restless[path.Dir(name)]; ok {
			files = append(files, few...)
		} else if isSource(name) {
			packages = append(packages, path.Dir(name))
		}
	}

	var names []string
	for _, name := range t.Names() {
		if !isSource(name) || slices.Contains(regenerated, name) || strings.HasPrefix(name, "src/cmd/vendor/") {
			continue
		}
		stock := isBuilt(t, name, []string{"ppc64.power8"})
		var some, notAll bool
		for _, cpu := range harness.PPCCPUs {
			built := isBuilt(patched, name, cpu.Marks("ppc64."))
			some, notAll = some || built, notAll || !built
		}
		ours := !strings.HasPrefix(name, "src/cmd/") && (slices.Contains(files, name) || slices.Contains(packages, path.Dir(name)))
		if slices.Contains(included, name) || stock && notAll || (stock || some) && (ours || strings.Contains(strings.ToLower(name), "ppc64")) {
			names = append(names, name)
		}
	}
	return names, nil
}

var forTests = regexp.MustCompile(`_test\.go$|/(testdata|\w*test)/`)

// isSource reports whether a file is code, and not a test's.
func isSource(name string) bool {
	return strings.HasPrefix(name, "src/") && slices.Contains([]string{".go", ".s", ".S", ".c", ".h", ".rules"}, path.Ext(name)) &&
		!forTests.MatchString(name)
}

// isBuilt reports whether the name and the constraint of a file admit linux/ppc64 with these tags.
func isBuilt(t release.Tree, name string, tags []string) bool {
	target := build.Context{
		GOOS: "linux", GOARCH: "ppc64", Compiler: "gc", CgoEnabled: true, ToolTags: tags, ReleaseTags: t.ReleaseTags(),
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(t[name])), nil },
	}
	ok, _ := target.MatchFile(path.Split(name))
	return ok || path.Ext(name) == ".rules"
}
