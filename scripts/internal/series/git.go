package series

import (
	"context"
	"slices"
	"strings"

	"goppc/scripts/internal/project"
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

func (r *repo) git(args ...string) string {
	if r.err != nil {
		return ""
	}
	cmd := project.Command(r.ctx, r.dir, "git", args...)
	cmd.Env = append(slices.DeleteFunc(cmd.Env, func(e string) bool { return strings.HasPrefix(e, "GIT_") }),
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME="+authorName, "GIT_AUTHOR_EMAIL="+authorEmail,
		"GIT_COMMITTER_NAME="+authorName, "GIT_COMMITTER_EMAIL="+authorEmail)
	var out string
	out, r.err = project.Output(cmd)
	return out
}

// names runs a git command that lists files.
func (r *repo) names(args ...string) []string {
	return strings.FieldsFunc(r.git(append(args, "--name-only", "-z", "--no-renames")...), func(c rune) bool { return c == 0 })
}

// diffs returns the edits to existing files between two commits, or between
// one and the work tree. Two lines of context find a hunk in every release so
// far, and tie it to little else.
func (r *repo) diffs(revs ...string) []Diff {
	text := r.git(append([]string{"diff", "-U2", "--no-renames", "--diff-filter=M"}, revs...)...)
	if r.err != nil {
		return nil
	}
	var diffs []Diff
	diffs, r.err = parseDiffs(text)
	return diffs
}
