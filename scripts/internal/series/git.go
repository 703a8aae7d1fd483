package series

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// The author of every patch and of the commits made from them.
const (
	authorName  = "The goppc Authors"
	authorEmail = "goppc@example.invalid"
	author      = authorName + " <" + authorEmail + ">"
)

// A repo runs git in one directory, unswayed by the user's settings. After a
// failure, which it keeps in err, it does nothing more.
type repo struct {
	ctx context.Context
	dir string
	err error
}

func (r *repo) git(args ...string) string { return r.gitWith("", args...) }

func (r *repo) gitWith(input string, args ...string) string {
	if r.err != nil {
		return ""
	}
	cmd := harness.Command(r.ctx, r.dir, "git", args...)
	cmd.Env = append(slices.DeleteFunc(cmd.Env, func(e string) bool { return strings.HasPrefix(e, "GIT_") }),
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME="+authorName, "GIT_AUTHOR_EMAIL="+authorEmail,
		"GIT_COMMITTER_NAME="+authorName, "GIT_COMMITTER_EMAIL="+authorEmail)
	cmd.Stdin = strings.NewReader(input)
	var out string
	out, r.err = harness.Output(cmd)
	return out
}

func (r *repo) config(key string) string {
	return strings.TrimSpace(r.git("config", "--default=", key))
}

func (r *repo) write(files release.Tree) {
	if r.err == nil {
		r.err = files.Write(r.dir)
	}
}

// commit writes files, and commits them alone.
func (r *repo) commit(files release.Tree, message string) {
	r.write(files)
	r.gitWith(strings.Join(append(files.Names(), ""), "\x00"), "update-index", "--add", "-z", "--stdin")
	r.git("commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--message", message)
}

// Compare returns git's diff of some files from one tree to another.
func Compare(ctx context.Context, old, new release.Tree, names []string) (string, error) {
	dir, err := os.MkdirTemp("", "goppc-compare")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	r := &repo{ctx: ctx, dir: dir}
	r.git("init", "--quiet")
	for _, t := range []release.Tree{old, new} {
		t = maps.Clone(t)
		maps.DeleteFunc(t, func(name string, _ []byte) bool { return !slices.Contains(names, name) })
		r.git("read-tree", "--empty")
		r.commit(t, "files")
	}
	return r.git("diff", "HEAD^", "HEAD"), r.err
}

// names runs a git command that lists files.
func (r *repo) names(args ...string) []string {
	return strings.FieldsFunc(r.git(append(args, "--name-only", "-z", "--no-renames")...), func(c rune) bool { return c == 0 })
}

// diffs returns the edits to existing files from one commit to another, or to
// the work tree. Each has the least context that lets every hunk match in one
// place only, so that it fits as many releases as it can.
func (r *repo) diffs(from string, to ...string) []Diff {
	var diffs []Diff
	changes := append([]string{"diff", "--no-renames", "--diff-filter=M", from}, to...)
	for _, path := range r.names(changes...) {
		old := slices.Collect(strings.Lines(r.git("show", from+":"+path)))
		ambiguous := func(h Hunk) bool { return len(h.places(old, 0)) > 1 }
		for context := 1; r.err == nil; context++ {
			found, err := parseDiffs(r.git(slices.Concat(changes, []string{fmt.Sprint("-U", context), "--", path})...))
			if r.err = cmp.Or(r.err, err); len(found) == 0 || !slices.ContainsFunc(found[0].Hunks, ambiguous) {
				diffs = append(diffs, found...)
				break
			}
		}
	}
	return diffs
}
