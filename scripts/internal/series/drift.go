package series

// A release has drifted if a watched file is not in a version that a maintainer
// has accepted. The patches may well apply, and our code lack a fix of upstream's.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/version"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

func acceptedFile(minor string) string { return ownLayer(minor).patches + "upstream.txt" }

const acceptedHeader = `# The files of upstream's that the patch set replaces or depends on. Each line accepts one
# version: its path, the release that brought it, and its SHA-256. series.sh drift writes this.
`

// An acceptance says that our code fits one version of a file.
type acceptance struct {
	path, release string
	hash          string // or absent
}

const absent = "absent"

func hashIn(t release.Tree, name string) string {
	data, ok := t[name]
	if !ok {
		return absent
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// accepted is the list of one minor release, by path and then by release.
type accepted []acceptance

func parseAccepted(minor string, text []byte) (accepted, error) {
	var list accepted
	for line := range strings.Lines(string(text)) {
		switch f := strings.Fields(line); {
		case len(f) == 0 || f[0] == "#":
		case len(f) == 3:
			list = append(list, acceptance{f[0], f[1], f[2]})
		default:
			return nil, fmt.Errorf("%s: %q is not a path, a release and a hash", acceptedFile(minor), line)
		}
	}
	return list, nil
}

func (list accepted) paths() []string {
	var paths []string
	for _, a := range list {
		paths = append(paths, a.path)
	}
	return slices.Compact(paths)
}

// unaccepted returns those of the files whose version in t is not on the list.
func (list accepted) unaccepted(t release.Tree, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		hash := hashIn(t, name)
		return slices.ContainsFunc(list, func(a acceptance) bool { return a.path == name && a.hash == hash })
	})
}

// checkDrift fails if the unpatched sources t have drifted.
func (s *Series) checkDrift(t release.Tree) error {
	command := "./scripts/series.sh drift " + t.Version()
	if len(s.accepted) == 0 {
		return fmt.Errorf("%s is missing or empty: %s --accept writes it", acceptedFile(s.minor), command)
	}
	if changed := s.accepted.unaccepted(t, s.accepted.paths()); len(changed) > 0 {
		return fmt.Errorf("%s has changed files that the patch set replaces or depends on, so our code may lack a fix or no longer fit:\n\t%s\n"+
			"Update goppc, or see the changes with %s (and any --source that you gave here)", t.Version(), strings.Join(changed, "\n\t"), command)
	}
	return nil
}

// A Drift is how a release differs from what has been accepted.
type Drift struct {
	Changed        map[string][]string // files, by the release with their last accepted version
	Added, Removed []string            // files that the list should gain and lose

	file string
	next accepted
}

// Drift compares the unpatched sources t with the accepted versions. The
// pinned release also decides which files are on the list. A minor release with
// no list yet is compared with the list of the one before.
func (s *Series) Drift(t release.Tree) (*Drift, error) {
	pin, err := release.Lookup(s.minor)
	if err != nil {
		return nil, err
	}
	paths, known := s.accepted.paths(), s.accepted
	if t.Version() == pin.Version || len(known) == 0 {
		if paths, err = s.watched(t); err != nil {
			return nil, err
		}
	}
	if before, ok := pin.Previous(); ok && len(known) == 0 {
		if known, err = parseAccepted(before.Minor(), s.stored[acceptedFile(before.Minor())]); err != nil {
			return nil, err
		}
	}

	d := &Drift{Changed: map[string][]string{}, file: acceptedFile(s.minor)}
	last := map[string]string{}
	for _, a := range known {
		last[a.path] = a.release
	}
	for _, name := range known.unaccepted(t, paths) {
		if from, ok := last[name]; ok {
			d.Changed[from] = append(d.Changed[from], name)
		} else {
			d.Added = append(d.Added, name)
		}
	}
	d.Removed = slices.DeleteFunc(known.paths(), func(name string) bool { return slices.Contains(paths, name) })

	d.next = slices.DeleteFunc(slices.Clone(s.accepted), func(a acceptance) bool { return !slices.Contains(paths, a.path) })
	for _, name := range s.accepted.unaccepted(t, paths) {
		d.next = append(d.next, acceptance{name, t.Version(), hashIn(t, name)})
	}
	slices.SortStableFunc(d.next, func(a, b acceptance) int {
		return cmp.Or(strings.Compare(a.path, b.path), version.Compare(a.release, b.release))
	})
	return d, nil
}

// Len counts the files that differ.
func (d *Drift) Len() int {
	n := len(d.Added) + len(d.Removed)
	for _, names := range d.Changed {
		n += len(names)
	}
	return n
}

// Accept records in the checkout that our code fits the release.
func (d *Drift) Accept(checkout string) error {
	text := []byte(acceptedHeader)
	for _, a := range d.next {
		text = fmt.Appendln(text, a.path, a.release, a.hash)
	}
	return release.Tree{d.file: text}.Write(checkout)
}
