package series

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/internal/release"
)

// A model is a small checkout, with made-up sources for the two newest releases.
type model struct {
	*testing.T
	checkout      string
	newest, older release.Pin
	sources       map[release.Pin]release.Tree
}

// lines makes a file with a line for each word.
func lines(words string) []byte { return []byte(strings.ReplaceAll(words, " ", "\n") + "\n") }

const someRules = genDir + "our.rules"

// newModel has a series that fits the older release. The newest has made its
// first fix, moved a file, and changed a line that it edits.
func newModel(t *testing.T) model {
	m := model{T: t, checkout: t.TempDir(), newest: release.Pins()[0], older: release.Pins()[1]}
	m.sources = map[release.Pin]release.Tree{
		m.older:  {"VERSION": lines(m.older.Version), "src/bug": lines("a bug z"), "src/moves": lines("b c d e f"), "src/hook": lines("g old h")},
		m.newest: {"VERSION": lines(m.newest.Version), "src/bug": lines("a fixed z"), "src/moved": lines("b c d e f g"), "src/hook": lines("g new h")},
	}
	edit := func(n int, subject, path, hunk string) Patch {
		return Patch{fileName(numbered(n), subject), subject, "reason", []Diff{{path, []Hunk{{0, slices.Collect(strings.Lines(hunk))}}}}}
	}
	st := store{}
	st.set(sharedLayer, content{
		[]Patch{
			edit(0, "fix", "src/bug", " a\n-bug\n+fixed\n z\n"),
			edit(1, "add GOPPC", "src/moves", " b\n+ours\n c\n"),
			edit(2, "hook", "src/hook", " g\n-old\n+old+hook\n h\n"),
		},
		release.Tree{"src/same": lines("same"), "src/edited": lines("one"), "src/gone": lines("gone"), someRules: lines("one")},
	})
	check(t, st.replace(m.checkout, nil))
	return m
}

func (m model) series(pin release.Pin) *Series { return must(Load(m.checkout, pin.Minor()))(m.T) }

func (m model) patched(pin release.Pin) release.Tree {
	t := maps.Clone(m.sources[pin])
	check(m.T, m.series(pin).apply(t))
	return t
}

func (m model) open(pin release.Pin) *repo {
	r := &repo{ctx: m.Context(), dir: m.TempDir()}
	check(m.T, m.series(pin).Open(m.Context(), m.sources[pin], r.dir))
	return r
}

func (m model) save(r *repo) error {
	check(m.T, r.err)
	return Save(m.Context(), m.checkout, r.dir, func(_ context.Context, pin release.Pin) (release.Tree, error) { return m.sources[pin], nil })
}

// editOverlay changes, adds and deletes new files in a commit.
func editOverlay(r *repo) {
	r.git("rm", "src/gone")
	r.commit(release.Tree{"src/edited": lines("two"), someRules: lines("two"), "src/added": lines("added")}, "files")
}

func (m model) wantSame(got, want release.Tree) {
	m.Helper()
	if !maps.EqualFunc(got, want, bytes.Equal) {
		m.Errorf("the sources are\n%q, want\n%q", got, want)
	}
}

// wantSaved checks that the checkout gives a release what the work tree has.
func (m model) wantSaved(pin release.Pin, r *repo) {
	m.Helper()
	want := release.Tree{}
	for _, name := range strings.Fields(r.git("ls-files")) {
		want[name] = []byte(r.git("show", "HEAD:"+name))
	}
	m.wantSame(m.patched(pin), want)
}

func (m model) wantOwn(want string) {
	m.Helper()
	var own []string
	for _, name := range must(readStore(m.checkout))(m.T).names() {
		if name, ok := strings.CutPrefix(name, ownLayer(m.older.Minor()).patches); ok {
			own = append(own, name)
		}
	}
	if got := strings.Join(own, " "); got != want {
		m.Errorf("the older release's own files are\n%s, want\n%s", got, want)
	}
}

func TestSaveOfAnOlderReleaseLeavesTheSharedFiles(t *testing.T) {
	m := newModel(t)
	before := must(readStore(m.checkout))(t)
	r := m.open(m.older)
	r.git("reset", "--hard", "HEAD^")
	r.commit(release.Tree{"src/bug": lines("a fixed z more")}, "only here\n\nreason")
	editOverlay(r)
	check(t, m.save(r))

	m.wantSaved(m.older, r)
	m.wantOwn("0002.01-only-here.patch 0003-hook.patch dropped.txt overlay/src/added overlay/src/edited rules/our.rules")
	after := release.Tree(must(readStore(m.checkout))(t))
	maps.DeleteFunc(after, func(name string, _ []byte) bool { return strings.Contains(name, m.older.Minor()) })
	m.wantSame(after, release.Tree(before))

	check(t, release.Tree{droppedFile(m.older.Minor()): lines("src/misspelt")}.Write(m.checkout))
	_, err := Load(m.checkout, m.older.Minor())
	wantError(t, err, "lists src/misspelt")
}

func TestRebase(t *testing.T) {
	m := newModel(t)
	before := m.patched(m.older)
	r := &repo{ctx: t.Context(), dir: t.TempDir()}
	err := m.series(m.older).Rebase(t.Context(), m.sources[m.older], m.sources[m.newest], r.dir)
	if wantError(t, err, "\"hook\":\n\tsrc/hook"); !errors.Is(err, ErrConflict) {
		t.FailNow()
	}
	wantError(t, m.save(r), "finish the rebase")
	r.git("add", ".")
	r.git("-c", "core.editor=true", "rebase", "--continue")
	wantError(t, m.save(r), "conflict markers")

	r.write(release.Tree{"src/hook": lines("g new+hook h")})
	r.git("commit", "--all", "--amend", "--no-edit")
	editOverlay(r)
	check(t, m.save(r))
	m.wantSaved(m.newest, r)
	m.wantSame(m.patched(m.older), before)
	m.wantOwn("0000.01-fix.patch 0001-add-GOPPC.patch 0002-hook.patch dropped.txt overlay/src/edited overlay/src/gone rules/our.rules")

	// From an ordinary work tree, an edit reaches the older release, whose own patches follow the new numbers.
	r = m.open(m.newest)
	r.git("checkout", "--detach", "upstream")
	r.commit(release.Tree{"src/bug": lines("top a fixed z")}, "first\n\nreason")
	r.git("rebase", "HEAD", "series")
	r.commit(release.Tree{"src/same": lines("better")}, "files")
	check(t, m.save(r))
	m.wantOwn("0000.01-fix.patch 0002-add-GOPPC.patch 0003-hook.patch dropped.txt overlay/src/edited overlay/src/gone rules/our.rules")
	before["src/same"], before["src/bug"] = lines("better"), lines("top a fixed z")
	m.wantSame(m.patched(m.older), before)
}

func TestSaveRefusesARebaseThatWasGivenUp(t *testing.T) {
	m := newModel(t)
	r := &repo{ctx: t.Context(), dir: t.TempDir()}
	wantError(t, m.series(m.older).Rebase(t.Context(), m.sources[m.older], m.sources[m.newest], r.dir), "conflict")
	r.git("rebase", "--abort")
	wantError(t, m.save(r), "do not start at its tag upstream")
}
