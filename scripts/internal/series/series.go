// Package series reads the patch set, applies it to a release, and moves it to
// and from a git work tree.
package series

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

const (
	overlayDir = "patches/overlay/"
	rulesDir   = "rules/"
	genDir     = "src/cmd/compile/internal/ssa/_gen/" // where rulesDir lands
)

// A Series is the patch set as it stands for one minor release.
type Series struct {
	Patches []Patch
	Overlay release.Tree // the new files, rules included

	minor  string
	stored release.Tree // all of patches/ and rules/, by path in the checkout
	shared []Patch      // Patches before the minor release's own diffs go in
}

// Load reads the series for a minor release, such as go1.27, from a checkout.
//
// A patch in patches/go1.N/ belongs to the shared patch of the same name: its
// diff of a file stands in for the shared diff of that file.
func Load(checkout, minor string) (*Series, error) {
	s := &Series{Overlay: release.Tree{}, minor: minor}
	var err error
	if s.stored, err = readStored(checkout); err != nil {
		return nil, err
	}
	var own []Patch
	for _, name := range s.stored.Names() {
		dir, base := path.Split(name)
		switch {
		case strings.HasPrefix(name, overlayDir):
			s.Overlay[name[len(overlayDir):]] = s.stored[name]
		case dir == rulesDir:
			s.Overlay[genDir+base] = s.stored[name]
		case path.Ext(base) == ".patch" && (dir == "patches/" || dir == s.ownDir()):
			p, err := ParsePatch(base, string(s.stored[name]))
			if err != nil {
				return nil, fmt.Errorf("%s%w", dir, err)
			}
			if dir == "patches/" {
				s.shared = append(s.shared, p)
			} else {
				own = append(own, p)
			}
		}
	}

	s.Patches = slices.Clone(s.shared)
	for _, o := range own {
		i := slices.IndexFunc(s.Patches, func(p Patch) bool { return p.Name == o.Name })
		if i < 0 {
			return nil, fmt.Errorf("%s%s: patches/ has no patch of this name", s.ownDir(), o.Name)
		}
		kept := slices.DeleteFunc(slices.Clone(s.Patches[i].Diffs), func(d Diff) bool { return o.diff(d.Path) != nil })
		s.Patches[i].Diffs = slices.DeleteFunc(append(kept, o.Diffs...), func(d Diff) bool { return d.Hunks == nil })
	}
	return s, nil
}

// Fixes returns the patches that mend upstream's own bugs. They are those
// before the first whose subject names GOPPC.
func (s *Series) Fixes() []Patch {
	return s.Patches[:max(0, slices.IndexFunc(s.Patches, func(p Patch) bool { return strings.Contains(p.Subject, "GOPPC") }))]
}

func (s *Series) ownDir() string { return "patches/" + s.minor + "/" }

func (p Patch) diff(path string) *Diff {
	if i := slices.IndexFunc(p.Diffs, func(d Diff) bool { return d.Path == path }); i >= 0 {
		return &p.Diffs[i]
	}
	return nil
}

// readStored reads patches/ and rules/, less editors' litter and any carriage
// returns that the checkout has gained.
func readStored(checkout string) (release.Tree, error) {
	stored := release.Tree{}
	root := os.DirFS(checkout)
	for _, top := range []string{"patches", "rules"} {
		err := fs.WalkDir(root, top, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() || strings.HasPrefix(d.Name(), ".") || strings.HasSuffix(name, "~") {
				return err
			}
			data, err := fs.ReadFile(root, name)
			stored[name] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", filepath.Join(checkout, top), err)
		}
	}
	return stored, nil
}

// Hash identifies the patch set.
func (s *Series) Hash() string {
	h := sha256.New()
	for _, name := range s.stored.Names() {
		fmt.Fprintf(h, "%x  %s\n", sha256.Sum256(s.stored[name]), name)
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:6])
}

// Apply adds the overlay to t and applies the patches.
func (s *Series) Apply(t release.Tree) error {
	if err := s.addOverlay(t); err != nil {
		return err
	}
	for _, p := range s.Patches {
		if _, err := p.apply(t); err != nil {
			return err
		}
	}
	return nil
}

func (s *Series) addOverlay(t release.Tree) error {
	for _, name := range s.Overlay.Names() {
		if _, ok := t[name]; ok {
			return fmt.Errorf("the overlay would replace %s, which %s already has", name, t.Version())
		}
		t[name] = s.Overlay[name]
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
