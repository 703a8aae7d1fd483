package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

var (
	externalTest = regexp.MustCompile(`(?m)^package \w+_test$`)
	testFunc     = regexp.MustCompile(`(?m)^func (TestPPC\w+)\(`)
)

// selftest builds scripts/selftest for cpu. It also links in the overlay's
// external tests, which go test alone could not put in one program: each
// package of them becomes an ordinary one under crypto/, from where it may
// import all that it does now.
func (b builder) selftest(cpu *harness.PPCCPU, overlay release.Tree) ([]byte, error) {
	checkout, err := harness.Root()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(checkout, "scripts", "selftest")
	contents := map[string][]byte{}
	for i, name := range overlay.Names() {
		source := overlay[name]
		if !externalTest.Match(source) || strings.HasPrefix(name, "src/cmd/") {
			continue
		}
		pkg := "crypto/selftest_" + strings.ReplaceAll(path.Dir(name), "/", "_")
		contents[filepath.Join(b.Root, "src", pkg, fmt.Sprint("file", i, ".go"))] = source
		for _, test := range testFunc.FindAllStringSubmatch(string(source), -1) {
			contents[filepath.Join(dir, fmt.Sprint("added", i, test[1], ".go"))] = fmt.Appendf(nil,
				"package main\n\nimport (p %q; \"testing\")\n\nfunc init() { tests = append(tests, testing.InternalTest{Name: %q, F: p.%[2]s}) }\n", pkg, test[1])
		}
	}
	replace := map[string]string{}
	for name, source := range contents {
		if replace[name], err = harness.OverlayFile(filepath.Ext(name), source); err != nil {
			return nil, err
		}
	}
	flag, err := harness.OverlayFlag(replace)
	if err != nil {
		return nil, err
	}
	exe := filepath.Join(b.work, "selftest")
	if _, err := harness.Output(b.Go(b.ctx, cpu, dir, "build", flag, "-trimpath", "-buildvcs=false", "-o", exe)); err != nil {
		return nil, err
	}
	return os.ReadFile(exe)
}
