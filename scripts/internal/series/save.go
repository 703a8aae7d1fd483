package series

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

// Save writes the commits of a work tree back to the checkout.
//
// One of an older release writes only that release's own layer. One of the newest
// rewrites the shared layer, so that its edits reach the older releases, unless
// Rebase made it: then those get what they got before, for which Save calls load.
func Save(ctx context.Context, checkout, dir string, load func(context.Context, release.Pin) (release.Tree, error)) error {
	r := &repo{ctx: ctx, dir: dir}
	minor := r.config(minorKey)
	if minor == "" {
		return fmt.Errorf("%s is not a work tree made by series.sh", dir)
	}
	old, err := readStore(checkout)
	if err != nil {
		return err
	}
	if r.config(hashKey) != old.hash() {
		return fmt.Errorf("patches/ or rules/ changed after %s was opened, and saving would undo that: open a new work tree and cherry-pick into it", dir)
	}
	mine, err := r.content()
	if err != nil {
		return err
	}

	st := maps.Clone(old)
	if (release.Pin{Version: minor}).Newest() {
		err = st.share(minor, mine, func(older release.Pin) error {
			if r.config(rebasedKey) == "true" {
				return st.keep(ctx, older, old, load)
			}
			before, err := old.get(sharedLayer)
			if err != nil {
				return err
			}
			return st.follow(older.Minor(), before, mine)
		})
	} else {
		upstream := release.Tree{}
		for _, name := range mine.edited() {
			upstream[name] = []byte(r.git("show", "upstream:"+name))
		}
		err = st.override(minor, mine, upstream)
	}
	if err = cmp.Or(r.err, err); err != nil {
		return err
	}
	if err := st.replace(checkout, old); err != nil {
		return err
	}
	r.git("config", hashKey, st.hash())
	return r.err
}

// share makes c, which is for the newest release, the shared layer, and has each older release adjusted to that.
func (st store) share(newest string, c content, adjust func(release.Pin) error) error {
	st.set(sharedLayer, c)
	st.set(ownLayer(newest), content{})
	delete(st, droppedFile(newest))
	for _, pin := range release.Pins()[1:] {
		if err := adjust(pin); err != nil {
			return err
		}
	}
	return nil
}

// keep gives a release what it got from old.
func (st store) keep(ctx context.Context, pin release.Pin, old store, load func(context.Context, release.Pin) (release.Tree, error)) error {
	want, err := old.contentFor(pin.Minor())
	if err != nil {
		return err
	}
	upstream, err := load(ctx, pin)
	if err != nil {
		return err
	}
	return st.override(pin.Minor(), want, upstream)
}

// content reads the series from a work tree. Added files go to the overlay, whichever commit added them.
func (r *repo) content() (content, error) {
	c := content{Overlay: release.Tree{}}
	if r.git("rev-parse", "--abbrev-ref", "HEAD") == "HEAD\n" {
		return c, fmt.Errorf("%s is on no branch: finish the rebase first", r.dir)
	}
	if status := r.git("status", "--short"); status != "" {
		return c, fmt.Errorf("%s has uncommitted changes:\n%s", r.dir, status)
	}
	if r.git("rev-list", "HEAD..upstream") != "" {
		return c, fmt.Errorf("the commits in %s do not start at its tag upstream: was a rebase given up?", r.dir)
	}
	if gone := r.names("diff", "--diff-filter=D", "upstream", "HEAD"); len(gone) > 0 {
		return c, fmt.Errorf("the series cannot delete upstream's %s: give it a build constraint", gone[0])
	}

	for _, name := range r.names("diff", "--diff-filter=A", "upstream", "HEAD") {
		var err error
		if c.Overlay[name], err = os.ReadFile(filepath.Join(r.dir, name)); err != nil {
			return c, err
		}
	}
	for _, commit := range strings.Fields(r.git("rev-list", "--reverse", "upstream..HEAD")) {
		diffs := slices.DeleteFunc(r.diffs(commit+"^", commit), func(d Diff) bool { return c.Overlay[d.Path] != nil })
		if len(diffs) == 0 {
			continue
		}
		subject, reason, _ := strings.Cut(r.git("log", "-1", "--format=%s%n%b", commit), "\n")
		p := Patch{fileName(numbered(len(c.Patches)), subject), subject, strings.TrimSpace(reason), diffs}
		switch {
		case p.Reason == "":
			return c, fmt.Errorf("commit %q gives no reason in its body", subject)
		case c.withSubject(subject) >= 0:
			return c, fmt.Errorf("two commits have the subject %q", subject)
		case slices.ContainsFunc(diffs, Diff.hasConflict):
			return c, fmt.Errorf("commit %q has conflict markers", subject)
		}
		c.Patches = append(c.Patches, p)
	}
	return c, r.err
}
