package series

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/internal/release"
)

// The reason of each exported patch ends in one of these. Yocto requires the line.
const (
	fixStatus  = "Upstream-Status: Pending [found by the goppc project]"
	portStatus = "Upstream-Status: Inappropriate [upstream Go requires POWER8]"
)

// IsExported reports whether text is a patch that Export has made.
func IsExported(text string) bool {
	return strings.Contains(text, "\n"+fixStatus+"\n---\n") || strings.Contains(text, "\n"+portStatus+"\n---\n")
}

// A Size counts the lines of upstream's files that exported patches change.
type Size struct{ Fixes, Port, Generated int }

// SizeOf returns the size of the patches that Export has returned.
func (s *Series) SizeOf(exported []Patch) (size Size) {
	for i, p := range exported {
		switch {
		case i < len(s.Fixes()):
			size.Fixes += p.ChangedLines()
		case i < len(exported)-1:
			size.Port += p.ChangedLines()
		default:
			size.Generated += p.ChangedLines()
		}
	}
	return size
}

// Export returns the series as patches that hold all of it, the overlay and
// the generated code included, with the line numbers of t. The toolchain that
// they yield has id as its GOPPCHASH. It fails if t has drifted, and so does
// their make.bash.
func (s *Series) Export(ctx context.Context, t release.Tree, id string) ([]Patch, error) {
	if err := s.checkDrift(t); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "goppc-export")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := s.Open(ctx, t, dir); err != nil {
		return nil, err
	}
	if err := s.Generate(ctx, dir, id); err != nil {
		return nil, err
	}

	r := &repo{ctx: ctx, dir: dir}
	var patches []Patch
	steps := s.steps()
	for i, step := range steps {
		commit := fmt.Sprint("HEAD~", len(steps)-1-i)
		step.Diffs = append(r.diffs(commit+"^", commit), r.newFiles(step.added.Names())...)
		patches = append(patches, step.Patch)
	}
	r.hideRegenerated(false)
	patches = append(patches, Patch{
		Subject: "all: add the generated code of GOPPC",
		Reason:  "This is the output of the SSA generator, and cmd/dist's copy of the CPU table\nwith the hashes of the patch set and of the files that it replaces or depends on.\nWith it, make.bash needs no generator.",
		Diffs:   append(r.diffs("HEAD"), r.newFiles([]string{rewriteRules, distTable})...),
	})
	for i := range patches {
		patches[i].Name = fileName(numbered(i), patches[i].Subject)
		if i < len(s.Fixes()) {
			patches[i].Reason += "\n\n" + fixStatus
		} else {
			patches[i].Reason += "\n\n" + portStatus
		}
	}
	return patches, r.err
}

// newFiles returns the diffs that create files of the work tree.
func (r *repo) newFiles(names []string) []Diff {
	var diffs []Diff
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(r.dir, name))
		if err == nil && !bytes.HasSuffix(data, []byte("\n")) {
			err = fmt.Errorf("%s does not end in a newline", name)
		}
		if err != nil {
			r.err = err
			return nil
		}
		var h Hunk
		for line := range strings.Lines(string(data)) {
			h.Lines = append(h.Lines, "+"+line)
		}
		diffs = append(diffs, Diff{name, []Hunk{h}})
	}
	return diffs
}
