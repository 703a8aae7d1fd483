package series

// The shared layer is the series of the newest release. An older one has a layer
// of its own, with what differs there:
//
//   - A patch with a shared patch's name stands in for it file by file. A diff
//     with no hunks leaves its file alone.
//   - A patch with a number such as 0007.01 is that release's alone, and follows 0007.
//   - A new file or a rules file stands in for the shared one, if there is one.
//   - dropped.txt lists the shared files that the release goes without.

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

func droppedFile(minor string) string { return ownLayer(minor).patches + "dropped.txt" }

// number returns the start of p's name, and for a patch of one release alone the rest of its number.
func (p Patch) number() (shared, own string) {
	number, _, _ := strings.Cut(p.Name, "-")
	shared, own, _ = strings.Cut(number, ".")
	return shared, own
}

func (c content) withSubject(subject string) int {
	return slices.IndexFunc(c.Patches, func(p Patch) bool { return p.Subject == subject })
}

// contentFor lays a minor release's own layer over the shared one.
func (st store) contentFor(minor string) (content, error) {
	c, err := st.get(sharedLayer)
	if err != nil {
		return c, err
	}
	own, err := st.get(ownLayer(minor))
	if err != nil {
		return c, err
	}

	for _, name := range strings.Fields(string(st[droppedFile(minor)])) {
		if _, ok := c.Overlay[name]; !ok {
			return c, fmt.Errorf("%s lists %s, which is not a shared file's path under GOROOT", droppedFile(minor), name)
		}
		delete(c.Overlay, name)
	}
	maps.Copy(c.Overlay, own.Overlay)

	for _, o := range own.Patches {
		if _, alone := o.number(); alone != "" {
			c.Patches = append(c.Patches, o)
			continue
		}
		i := slices.IndexFunc(c.Patches, func(p Patch) bool { return p.Name == o.Name })
		if i < 0 {
			return c, fmt.Errorf("%s%s: patches/ has no patch of this name", ownLayer(minor).patches, o.Name)
		}
		kept := slices.DeleteFunc(c.Patches[i].Diffs, func(d Diff) bool { return o.diff(d.Path) != nil })
		c.Patches[i].Diffs = slices.DeleteFunc(append(kept, o.Diffs...), func(d Diff) bool { return d.Hunks == nil })
	}
	c.Patches = slices.DeleteFunc(c.Patches, func(p Patch) bool { return len(p.Diffs) == 0 })
	slices.SortFunc(c.Patches, func(p, q Patch) int { return strings.Compare(p.Name, q.Name) })
	return c, nil
}

// override writes the least layer with which a minor release gets want. upstream
// has the files that want edits.
func (st store) override(minor string, want content, upstream release.Tree) error {
	shared, err := st.get(sharedLayer)
	if err != nil {
		return err
	}
	own := content{Overlay: maps.Clone(want.Overlay)}
	delete(st, droppedFile(minor))
	for _, name := range shared.Overlay.Names() {
		if data, ok := want.Overlay[name]; !ok {
			st[droppedFile(minor)] = fmt.Appendln(st[droppedFile(minor)], name)
		} else if bytes.Equal(data, shared.Overlay[name]) {
			delete(own.Overlay, name)
		}
	}

	t := maps.Clone(upstream)
	standIn := func(shared Patch, diffs []Diff) {
		if diffs != nil {
			own.Patches = append(own.Patches, Patch{shared.Name, shared.Subject, "These files differ in " + minor + ". The shared patch gives the reason.", diffs})
		}
	}
	after, alone := "0000", 0
	for _, p := range want.Patches {
		if i := shared.withSubject(p.Subject); i >= 0 {
			standIn(shared.Patches[i], p.unlike(shared.Patches[i], t))
			after, _ = shared.Patches[i].number()
			alone = 0
		} else {
			alone++
			p.Name = fileName(fmt.Sprintf("%s.%02d", after, alone), p.Subject)
			own.Patches = append(own.Patches, p)
		}
		if _, err := p.apply(t); err != nil {
			return err
		}
	}
	for _, p := range shared.Patches {
		if want.withSubject(p.Subject) < 0 {
			standIn(p, Patch{}.unlike(p, t))
		}
	}
	st.set(ownLayer(minor), own)

	got, err := st.contentFor(minor)
	if err != nil {
		return err
	}
	again := maps.Clone(upstream)
	if (content{Patches: got.Patches}).apply(again) != nil || !maps.EqualFunc(again, t, bytes.Equal) {
		return fmt.Errorf("%s needs its patches in another order than the newest release: give both the same", minor)
	}
	return nil
}

// unlike returns the diffs that must stand in for shared's, for it to edit t as p does.
func (p Patch) unlike(shared Patch, t release.Tree) []Diff {
	var diffs []Diff
	for _, d := range p.Diffs {
		if other := shared.diff(d.Path); other != nil {
			want, _ := d.Apply(t[d.Path])
			if got, err := other.Apply(t[d.Path]); err == nil && bytes.Equal(got, want) {
				continue
			}
		}
		diffs = append(diffs, d)
	}
	for _, d := range shared.Diffs {
		if p.diff(d.Path) == nil {
			diffs = append(diffs, Diff{Path: d.Path})
		}
	}
	return diffs
}

// follow renumbers a minor release's own patches, now that the shared layer is
// after and no longer before, and says which edits do not reach that release.
func (st store) follow(minor string, before, after content) error {
	l := ownLayer(minor)
	own, err := st.get(l)
	if err != nil {
		return err
	}
	numbers := map[string]string{"0000": "0000"}
	for _, p := range before.Patches {
		if i := after.withSubject(p.Subject); i >= 0 {
			old, _ := p.number()
			numbers[old], _ = after.Patches[i].number()
		}
	}
	for i, p := range own.Patches {
		old, _ := p.number()
		if numbers[old] == "" {
			return fmt.Errorf("%s%s goes by the shared patch %s, and no commit has that one's subject", l.patches, p.Name, old)
		}
		own.Patches[i].Name = numbers[old] + p.Name[len(old):]
	}
	for _, name := range own.Overlay.Names() {
		if !bytes.Equal(before.Overlay[name], after.Overlay[name]) {
			log.Printf("%s keeps its own %s, which may need your edit too", minor, l.inStore(name))
		}
	}
	st.set(l, own)
	_, err = st.contentFor(minor)
	return err
}
