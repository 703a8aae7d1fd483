package series

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"goppc/scripts/internal/release"
)

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return v
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error is %v, want %q", err, text)
	}
}

// git's diff of a random edit, once written and parsed again, must yield the edit.
func TestApplyMatchesGit(t *testing.T) {
	r := &repo{ctx: t.Context(), dir: t.TempDir()}
	random := rand.New(rand.NewPCG(5, 6))
	line := func() string { return []string{"a", "b", "", "-- a/x", "++ b/x", "@@ -1 +1 @@"}[random.IntN(6)] + "\n" }
	before, after := release.Tree{}, release.Tree{}
	for i := range 80 {
		name := fmt.Sprint(i)
		before[name], after[name] = []byte("top\n"), []byte("top\n")
		for range random.IntN(40) {
			text := line()
			before[name] = append(before[name], text...)
			after[name] = append(after[name], []string{"", line(), text + line(), text}[min(random.IntN(20), 3)]...)
		}
	}
	check(t, before.Write(r.dir))
	r.git("init")
	r.git("add", ".")
	r.git("commit", "-m", "before")
	check(t, after.Write(r.dir))
	p := Patch{"p", "subject", "reason", r.diffs("HEAD")}
	check(t, r.err)
	must(must(ParsePatch("p", p.String()))(t).apply(before))(t)
	if !maps.EqualFunc(before, after, bytes.Equal) {
		t.Error("the patched files differ from the edited ones")
	}
}

func TestApplyHasNoFuzz(t *testing.T) {
	p := must(ParsePatch("0001-p.patch", "Subject: s\n\nr\n---\n--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n a\n+new\n b\n"))(t)
	for text, want := range map[string]string{"x\na\nb\n": "x\na\nnew\nb\n", "a\nb\na\nb\n": "a\nnew\nb\na\nb\n", "a\nb \n": "", "x\na\nb\na\nb\n": ""} {
		got, err := p.apply(release.Tree{"f": []byte(text)})
		if string(got["f"]) != want {
			t.Errorf("%q became %q, want %q", text, got["f"], want)
		}
		if want == "" {
			wantError(t, err, "patch 0001-p.patch does not apply to f")
		}
	}
}

// copyCheckout returns a copy of the project's patches/ and rules/.
func copyCheckout(t *testing.T) (dir string, stored store) {
	dir, stored = t.TempDir(), must(readStore("../../.."))(t)
	check(t, stored.replace(dir, nil))
	return dir, stored
}

func TestHash(t *testing.T) {
	dir, stored := copyCheckout(t)
	hash := func() string { return must(Load(dir, "go1.27"))(t).Hash() }
	clean := hash()
	for name, data := range stored {
		check(t, release.Tree{name: bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))}.Write(dir))
	}
	if hash() != clean {
		t.Error("CRLF changes the hash")
	}
	seen := []string{clean}
	for _, name := range []string{"rules/new.rules", "patches/overlay/src/new.go"} {
		check(t, release.Tree{name: nil}.Write(dir))
		if slices.Contains(seen, hash()) {
			t.Errorf("%s leaves the hash unchanged", name)
		}
		seen = append(seen, hash())
	}
}

// sources reads each pinned release once.
var sources = map[release.Pin]func() (release.Tree, error){}

func init() {
	for _, pin := range release.Pins() {
		sources[pin] = sync.OnceValues(func() (release.Tree, error) { return release.Source{}.Load(context.Background(), pin) })
	}
}

// touched cuts a release down to what the series and the generator need.
func touched(t *testing.T, s *Series, pin release.Pin) release.Tree {
	tree := maps.Clone(must(sources[pin]())(t))
	needed := append(s.edited(), s.accepted.paths()...)
	maps.DeleteFunc(tree, func(name string, _ []byte) bool {
		return !slices.Contains(needed, name) && name != "VERSION" && (!strings.HasPrefix(name, "src/cmd/compile/internal/") || strings.Contains(name, "/testdata/"))
	})
	return tree
}

func TestOpenAndSave(t *testing.T) {
	for _, pin := range release.Pins() {
		checkout, stored := copyCheckout(t)
		s := must(Load(checkout, pin.Minor()))(t)
		tree := touched(t, s, pin)
		r := &repo{ctx: t.Context(), dir: t.TempDir()}
		check(t, s.Open(t.Context(), maps.Clone(tree), r.dir))
		check(t, Save(t.Context(), checkout, r.dir, nil))
		saved := must(readStore(checkout))(t)
		for _, name := range slices.Concat(stored.names(), saved.names()) {
			if !bytes.Equal(stored[name], saved[name]) {
				t.Fatalf("%s: saving with no edit changes %s", pin.Version, name)
			}
		}

		edits := release.Tree{"src/make.bash": append(must(os.ReadFile(filepath.Join(r.dir, "src/make.bash")))(t), "# more\n"...), "src/new.go": []byte("new\n")}
		check(t, edits.Write(r.dir))
		wantError(t, Save(t.Context(), checkout, r.dir, nil), "uncommitted")
		r.git("add", ".")
		r.git("commit", "--amend", "--no-edit")
		check(t, r.err)
		check(t, Save(t.Context(), checkout, r.dir, nil))
		check(t, must(Load(checkout, pin.Minor()))(t).Apply(tree))
		for name, want := range edits {
			if !bytes.Equal(tree[name], want) {
				t.Errorf("%s: the edit to %s was not saved", pin.Version, name)
			}
		}

		check(t, release.Tree{"rules/new.rules": nil}.Write(checkout))
		wantError(t, Save(t.Context(), checkout, r.dir, nil), "saving would undo that")
	}
}

// Every changed line of upstream's is paid for again at each Go release.
const budget = 500

func TestExport(t *testing.T) {
	for _, pin := range release.Pins() {
		s := must(Load("../../..", pin.Minor()))(t)
		tree := touched(t, s, pin)
		exported, applied := t.TempDir(), t.TempDir()
		check(t, tree.Write(exported))

		patches := must(s.Export(t.Context(), maps.Clone(tree), "id"))(t)
		for _, p := range patches {
			cmd := exec.Command("patch", "-p1", "-F0")
			cmd.Dir, cmd.Stdin = exported, strings.NewReader(p.String())
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", p.Name, err, out)
			}
			if p.diff("VERSION") != nil || strings.Contains(p.String(), pin.Version+"-ppc") {
				t.Errorf("%s depends on the point release", p.Name)
			}
		}
		size := s.SizeOf(patches)
		if t.Logf("%s: changed lines %+v", pin.Version, size); size.Port > budget || size.Port == 0 {
			t.Errorf("the port's must be within the budget of %d", budget)
		}
		for _, fix := range s.Fixes() {
			if port := regexp.MustCompile(`GOPPC\b|buildcfg\.PPC|ppc64\.no|GOPPC64_no`).FindString(fix.String()); port != "" {
				t.Errorf("%s stands among the fixes to upstream's bugs, but has %q", fix.Name, port)
			}
		}

		check(t, s.Apply(tree))
		check(t, tree.Write(applied))
		check(t, s.Generate(t.Context(), applied, "id"))
		if out, err := exec.Command("diff", "-rq", applied, exported).CombinedOutput(); err != nil {
			t.Errorf("%s: the exported series gives other sources than apply.sh: %v\n%s", pin.Version, err, out)
		}
	}
}
