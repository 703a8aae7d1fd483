// Package series reads the patch set, applies it to a release, and moves it to
// and from a git work tree.
package series

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

// A Series is the patch set as it stands for one minor release.
type Series struct {
	content

	minor    string
	stored   store
	accepted accepted
}

// A content is the edits to a release and the files that it gains.
type content struct {
	Patches []Patch
	Overlay release.Tree // the new files, rules included
}

// Load reads the series for a minor release, such as go1.27, from a checkout.
func Load(checkout, minor string) (*Series, error) {
	s := &Series{minor: minor}
	var err error
	if s.stored, err = readStore(checkout); err != nil {
		return nil, err
	}
	if s.accepted, err = parseAccepted(minor, s.stored[acceptedFile(minor)]); err != nil {
		return nil, err
	}
	s.content, err = s.stored.contentFor(minor)
	return s, err
}

// Hash identifies the patch set.
func (s *Series) Hash() string { return s.stored.hash() }

// Fixes returns the patches that mend upstream's own bugs. They are those
// before the first whose subject names GOPPC.
func (s *Series) Fixes() []Patch {
	return s.Patches[:max(0, slices.IndexFunc(s.Patches, func(p Patch) bool { return strings.Contains(p.Subject, "GOPPC") }))]
}

// Apply adds the overlay to t and applies the patches. It fails if t has drifted.
func (s *Series) Apply(t release.Tree) error {
	drift := s.checkDrift(t)
	return errors.Join(s.apply(t), drift)
}

func (c content) apply(t release.Tree) error {
	if err := add(t, c.Overlay); err != nil {
		return err
	}
	for _, p := range c.Patches {
		if _, err := p.apply(t); err != nil {
			return err
		}
	}
	return nil
}

// add puts files of the overlay in t.
func add(t, files release.Tree) error {
	for _, name := range files.Names() {
		if _, ok := t[name]; ok {
			return fmt.Errorf("the overlay would replace %s, which %s already has", name, t.Version())
		}
		t[name] = files[name]
	}
	return nil
}

// apply edits t and returns the files that changed.
func (p Patch) apply(t release.Tree) (release.Tree, error) {
	changed := release.Tree{}
	for _, d := range p.Diffs {
		text, ok := t[d.Path]
		err := fs.ErrNotExist
		if ok {
			text, err = d.Apply(text)
		}
		if err != nil {
			return nil, fmt.Errorf("patch %s does not apply to %s of %s: %w", p.Name, d.Path, t.Version(), err)
		}
		t[d.Path], changed[d.Path] = text, text
	}
	return changed, nil
}

// edited lists the files of upstream's that the patches change.
func (c content) edited() []string {
	var names []string
	for _, p := range c.Patches {
		for _, d := range p.Diffs {
			names = append(names, d.Path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A step is one commit of a work tree, and one patch of an export.
type step struct {
	Patch
	added release.Tree
}

// steps deals the overlay out to the patches. A file comes with the patch that
// names the longest start of its path on an Adds line, since it cannot be
// compiled earlier. The rest make a step of their own, after the fixes.
func (s *Series) steps() []step {
	var steps []step
	rest := len(s.Fixes())
	for _, p := range slices.Insert(slices.Clone(s.Patches), rest, Patch{
		Subject: "all: add the files of GOPPC",
		Reason:  "GOPPC builds for big-endian ppc64 CPUs older than POWER8. Its logic is in new\nfiles. These are the ones that can be added before the patches that hook them in.",
	}) {
		steps = append(steps, step{p, release.Tree{}})
	}
	for name, data := range s.Overlay {
		owner, longest := rest, 0
		for i, step := range steps {
			for _, start := range step.adds() {
				if strings.HasPrefix(name, start) && len(start) > longest {
					owner, longest = i, len(start)
				}
			}
		}
		steps[owner].added[name] = data
	}
	return steps
}
