package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
	"goppc/scripts/internal/toolchain"
)

const (
	generator = "cmd/compile/internal/ssa/_gen" // a module of its own
	standIns  = "crypto/internal/_xcrypto"      // parts of other packages

	// No pattern matches a folder that starts with an underscore.
	checker = "cmd/compile/internal/_ppccheck cmd/compile/internal/_ppccheck/check cmd/compile/internal/_ppccheck/rules"
)

// overlay analyzes the overlay in l's toolchain. With everyRelease it goes on
// to the older ones, and fails if a file has been selected by none.
func (l *linter) overlay(everyRelease bool) error {
	pins := release.Pins()
	_, s, err := series.Select(pins[0].Version, release.Source{})
	if err != nil {
		return err
	}
	l.analyze(filepath.Join(l.Root, "src", generator), nil, l.inUpstream(s.Overlay, generator), ".")

	pending := map[string]bool{} // by path under src
	addPending(pending, s.Overlay, nil)
	if err := l.analyzePending(s.Overlay, pending); err != nil || !everyRelease {
		return err
	}
	for _, pin := range pins[1:] {
		if l.Root, err = toolchain.Ensure(l.ctx, toolchain.Options{Release: pin.Version}); err != nil {
			return err
		}
		_, older, err := series.Select(pin.Version, release.Source{})
		if err != nil {
			return err
		}
		addPending(pending, older.Overlay, s.Overlay)
		if err := l.analyzePending(older.Overlay, pending); err != nil {
			return err
		}
	}
	if len(pending) > 0 {
		return fmt.Errorf("no target selects the overlay's %s", strings.Join(slices.Sorted(maps.Keys(pending)), ", "))
	}
	return nil
}

// addPending adds the code of an overlay, less the files that are the same in seen.
func addPending(pending map[string]bool, overlay, seen release.Tree) {
	for name, text := range overlay {
		file, inSrc := strings.CutPrefix(name, "src/")
		isCode := slices.Contains([]string{".go", ".s"}, path.Ext(file))
		onlyC := bytes.HasSuffix(text, []byte("import \"C\"\n"))        // an #error, and no Go to analyze
		onlyUpstream := bytes.HasSuffix(text, []byte("_ppc64le.s\"\n")) // an #include of upstream's assembly
		if !bytes.Equal(text, seen[name]) && inSrc && isCode && !onlyC && !onlyUpstream && path.Dir(file) != generator && path.Dir(file) != standIns {
			pending[file] = true
		}
	}
}

// analyzePending takes one target after another, and for each the packages
// with a pending file, which then is pending no more.
func (l *linter) analyzePending(overlay release.Tree, pending map[string]bool) error {
	const template = `{{$dir := .ImportPath}}{{range .GoFiles}}{{$dir}}/{{.}} {{end}}{{range .SFiles}}{{$dir}}/{{.}} {{end}}` +
		`{{range .TestGoFiles}}{{$dir}}/{{.}} {{end}}{{range .XTestGoFiles}}{{$dir}}/{{.}} {{end}}`
	src := filepath.Join(l.Root, "src")
	for _, target := range []struct{ patterns, cpu string }{
		{"cmd", ""}, {checker, ""}, {"std", "e6500"}, {"runtime/cgo", "e6500"}, {"std", "generic"},
		{"std", "e5500"}, {"std", "ppc970"}, {"std", "power7"}, {"std", "power8"},
	} {
		env := []string{"GOPPC=" + target.cpu}
		selected, err := harness.Output(l.command(src, env, l.Bin("go"), append([]string{"list", "-e", "-f", template}, strings.Fields(target.patterns)...)...))
		if err != nil {
			return err
		}
		var packages []string
		for _, file := range strings.Fields(selected) {
			if pending[file] {
				delete(pending, file)
				packages = append(packages, path.Dir(file))
			}
		}
		if packages != nil {
			packages = slices.Compact(packages)
			flag, err := harness.OverlayFlag(l.needlessTests(overlay, packages))
			if err != nil {
				return err
			}
			l.analyze(src, append(env, `GOFLAGS="`+flag+`"`), l.inUpstream(overlay, ""), packages...)
		}
	}
	return nil
}

// needlessTests hides the tests of the packages in which all are upstream's.
// With them the package would be analyzed twice, as would much that imports it.
func (l *linter) needlessTests(overlay release.Tree, packages []string) map[string]string {
	hidden := map[string]string{}
	for _, pkg := range packages {
		tests, _ := fs.Glob(os.DirFS(l.Root), "src/"+pkg+"/*_test.go")
		if !slices.ContainsFunc(tests, func(name string) bool { return overlay[name] != nil }) {
			for _, name := range tests {
				hidden[filepath.Join(l.Root, name)] = ""
			}
		}
	}
	return hidden
}

// inUpstream returns a test for the lines, printed by a linter that runs in
// GOROOT/src/dir, which are no finding in a file of ours.
func (l *linter) inUpstream(overlay release.Tree, dir string) func(string) bool {
	return func(line string) bool {
		file, _, _ := strings.Cut(line, ":")
		name := path.Join("src", dir, file)
		_, err := os.Stat(filepath.Join(l.Root, name))
		return strings.HasPrefix(line, "\t") || strings.HasPrefix(line, "# ") || err == nil && overlay[name] == nil
	}
}
