package series

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

// Open makes dir a git repository that holds the release under the tag
// "upstream", each patch as a commit, and the overlay as one more after the fixes.
// If a patch does not apply, the commits before it stay.
func (s *Series) Open(ctx context.Context, t release.Tree, dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	r := &repo{ctx: ctx, dir: dir}
	commit := func(files release.Tree, message string) {
		if r.err == nil {
			r.err = files.Write(dir)
		}
		r.git("add", "--all", "--force")
		r.git("commit", "--quiet", "--cleanup=whitespace", "--message", message)
	}
	r.git("init", "--quiet", "--initial-branch=series")
	r.git("config", "gc.auto", "0")
	r.git("config", "core.autocrlf", "false")
	r.git("config", "goppc.minor", s.minor)
	r.git("config", "goppc.hash", s.Hash())
	if r.err == nil {
		ignored := []string{distTable, rewriteRules, "bin", "pkg", "src/cmd/dist/dist", "src/**/zbootstrap.go", "src/**/zdefaultcc.go", "src/**/zversion.go", "src/**/zzipdata.go"}
		r.err = release.Tree{".git/info/exclude": []byte("/" + strings.Join(ignored, "\n/") + "\n")}.Write(dir)
	}
	commit(t, t.Version())
	r.git("tag", "upstream")
	r.git(append([]string{"update-index", "--skip-worktree"}, regenerated...)...)

	for i, p := range s.Patches {
		if i == len(s.Fixes()) {
			if err := s.addOverlay(t); err != nil {
				return err
			}
			commit(s.Overlay, "overlay and rules")
		}
		changed, err := p.apply(t)
		if err != nil {
			return errors.Join(r.err, err)
		}
		commit(changed, p.Subject+"\n\n"+p.Reason)
	}
	return r.err
}

// Save writes the commits of a work tree made by Open back to the checkout.
// Added files go to the overlay or the rules, whichever commit added them.
// A work tree of the newest release rewrites the shared patches; one of an
// older release writes only the diffs that the shared ones do not yield.
func Save(ctx context.Context, checkout, dir string) error {
	r := &repo{ctx: ctx, dir: dir}
	minor := strings.TrimSpace(r.git("config", "goppc.minor"))
	if r.err != nil {
		return fmt.Errorf("%s is not a work tree made by series.sh open", dir)
	}
	s, err := Load(checkout, minor)
	if err != nil {
		return err
	}
	if strings.TrimSpace(r.git("config", "goppc.hash")) != s.Hash() {
		return fmt.Errorf("patches/ or rules/ changed after %s was opened, and saving would undo that: open a new work tree and cherry-pick into it", dir)
	}
	if status := r.git("status", "--short"); status != "" {
		return fmt.Errorf("%s has uncommitted changes:\n%s", dir, status)
	}
	if r.git("rev-parse", "--abbrev-ref", "HEAD") == "HEAD\n" {
		return fmt.Errorf("%s is on no branch: finish the rebase first", dir)
	}
	if gone := r.names("diff", "--diff-filter=D", "upstream", "HEAD"); len(gone) > 0 {
		return fmt.Errorf("the series cannot delete upstream's %s: give it a build constraint", gone[0])
	}

	newest := minor == release.Pins()[0].Minor()
	patchDir := s.ownDir()
	if newest {
		patchDir = "patches/"
	}
	want := maps.Clone(s.stored)
	maps.DeleteFunc(want, func(name string, _ []byte) bool {
		dir, base := path.Split(name)
		return strings.HasPrefix(name, overlayDir) || dir == rulesDir || dir == patchDir && path.Ext(base) == ".patch"
	})

	added := r.names("diff", "--diff-filter=A", "upstream", "HEAD")
	for _, name := range added {
		place := overlayDir + name
		if dir, base := path.Split(name); dir == genDir && path.Ext(base) == ".rules" {
			place = rulesDir + base
		}
		if want[place], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return err
		}
	}

	n := 0
	for _, commit := range strings.Fields(r.git("rev-list", "--reverse", "upstream..HEAD")) {
		diffs := slices.DeleteFunc(r.diffs(commit+"^", commit), func(d Diff) bool { return slices.Contains(added, d.Path) })
		if len(diffs) == 0 {
			continue
		}
		n++
		subject, reason, _ := strings.Cut(r.git("log", "-1", "--format=%s%n%b", commit), "\n")
		p := Patch{fileName(n, subject), subject, strings.TrimSpace(reason), diffs}
		if p.Reason == "" {
			return fmt.Errorf("commit %q gives no reason in its body", subject)
		}
		if !newest {
			if p, err = s.unshared(r, commit, p); err != nil {
				return err
			}
		}
		if len(p.Diffs) > 0 {
			want[patchDir+p.Name] = []byte(p.String())
		}
	}
	if r.err != nil {
		return r.err
	}

	if err := want.Write(checkout); err != nil {
		return err
	}
	for name := range s.stored {
		if _, ok := want[name]; !ok {
			if err := os.Remove(filepath.Join(checkout, name)); err != nil {
				return err
			}
		}
	}
	s.stored = want
	r.git("config", "goppc.hash", s.Hash())
	return r.err
}

// unshared cuts p, which is commit, down to the files where the shared patch
// has another result.
func (s *Series) unshared(r *repo, commit string, p Patch) (Patch, error) {
	i := slices.IndexFunc(s.shared, func(shared Patch) bool { return shared.Subject == p.Subject })
	if i < 0 {
		return p, fmt.Errorf("patches/ has no patch %q: add it on the newest release first", p.Subject)
	}
	shared := s.shared[i]
	p.Name = shared.Name
	p.Reason = "These files differ in " + s.minor + ". The shared patch gives the reason."
	for _, d := range shared.Diffs {
		if p.diff(d.Path) == nil {
			p.Diffs = append(p.Diffs, Diff{Path: d.Path})
		}
	}
	p.Diffs = slices.DeleteFunc(p.Diffs, func(d Diff) bool {
		if d.Hunks == nil || shared.diff(d.Path) == nil {
			return false
		}
		text, err := shared.diff(d.Path).Apply([]byte(r.git("show", commit+"^:"+d.Path)))
		return err == nil && bytes.Equal(text, []byte(r.git("show", commit+":"+d.Path)))
	})
	return p, nil
}
