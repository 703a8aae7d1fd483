package series

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/internal/race"
	"goppc/scripts/internal/release"
)

// What a work tree records in its git configuration.
const (
	minorKey   = "goppc.minor"
	hashKey    = "goppc.hash" // of the patch set that it was opened from, or last saved to
	rebasedKey = "goppc.rebased"
)

// Open makes dir a git repository that holds the release under the tag
// "upstream", and each step of the series as a commit.
// If a patch does not apply, the commits before it stay.
func (s *Series) Open(ctx context.Context, t release.Tree, dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	}
	ignored := []string{distTable, rewriteRules, "bin", "pkg", "src/cmd/dist/dist", "src/**/zbootstrap.go", "src/**/zdefaultcc.go", "src/**/zversion.go", "src/**/zzipdata.go", race.File}
	r := &repo{ctx: ctx, dir: dir, err: os.MkdirAll(dir, 0o777)}
	r.git("init", "--quiet", "--initial-branch=series")
	r.git("config", "gc.auto", "0")
	r.git("config", "core.autocrlf", "false")
	r.git("config", minorKey, s.minor)
	r.git("config", hashKey, s.Hash())
	r.write(release.Tree{".git/info/exclude": []byte("/" + strings.Join(ignored, "\n/") + "\n")})
	r.commit(t, t.Version())
	r.git("tag", "upstream")
	r.hideRegenerated(true)

	t = maps.Clone(t)
	for _, step := range s.steps() {
		changed, err := step.apply(t)
		if err := errors.Join(r.err, err, add(t, step.added)); err != nil {
			return err
		}
		maps.Copy(changed, step.added)
		r.commit(changed, step.Subject+"\n\n"+step.Reason)
	}
	return r.err
}

// ErrConflict is how Rebase says that git has stopped for the maintainer.
var ErrConflict = errors.New("the rebase has stopped at a conflict")

// Rebase opens the series on its release, from, and has git move it onto
// another. The tag "previous" holds the first, and "upstream" the second.
func (s *Series) Rebase(ctx context.Context, from, onto release.Tree, dir string) error {
	if err := s.Open(ctx, from, dir); err != nil {
		return err
	}
	r := &repo{ctx: ctx, dir: dir}
	r.git("config", minorKey, release.Pin{Version: onto.Version()}.Minor())
	r.git("config", rebasedKey, "true")
	r.git("config", "merge.conflictStyle", "diff3")
	r.git("config", "merge.renameLimit", "0")
	r.git("tag", "previous", "upstream")
	r.hideRegenerated(false)
	r.git("checkout", "--quiet", "--detach", "upstream")
	r.git("rm", "-r", "--quiet", ".")
	r.commit(onto, onto.Version())
	r.git("tag", "--force", "upstream")
	r.hideRegenerated(true)
	if r.err != nil {
		return r.err
	}

	r.git("rebase", "--quiet", "--onto", "upstream", "previous", "series")
	if _, err := os.Stat(filepath.Join(dir, ".git", "REBASE_HEAD")); r.err == nil || err != nil {
		return r.err
	}
	r.err = nil
	subject := strings.TrimSpace(r.git("log", "-1", "--format=%s", "REBASE_HEAD"))
	return errors.Join(r.err, fmt.Errorf("%w, in %q:\n\t%s", ErrConflict, subject, strings.Join(r.names("diff", "--diff-filter=U"), "\n\t")))
}

// hideRegenerated keeps the output of Generate out of commits, or stops doing so.
func (r *repo) hideRegenerated(hide bool) {
	flag := "--no-skip-worktree"
	if hide {
		flag = "--skip-worktree"
	}
	if tracked := strings.Fields(r.git(append([]string{"ls-files"}, regenerated...)...)); len(tracked) > 0 {
		r.git(append([]string{"update-index", flag}, tracked...)...)
	}
}
