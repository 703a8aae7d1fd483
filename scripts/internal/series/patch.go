package series

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Patch is one topic's edits to files that upstream has.
type Patch struct {
	Name    string // of its file
	Subject string
	Reason  string
	Diffs   []Diff
}

// A Diff holds the edits to one file.
type Diff struct {
	Path  string
	Hunks []Hunk
}

// A Hunk is one run of edits with its context.
type Hunk struct {
	Start int      // lines of the old file before it
	Lines []string // each with its ' ', '-' or '+' and its newline
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@`)

// ParsePatch reads a patch in mail format.
func ParsePatch(name, text string) (Patch, error) {
	head, body, _ := strings.Cut(text, "\n---\n")
	head, reason, _ := strings.Cut(head, "\n\n")
	_, subject, ok := strings.Cut(head, "Subject: ")
	if !ok {
		return Patch{}, fmt.Errorf("%s: no Subject line", name)
	}
	diffs, err := parseDiffs(body)
	if err == nil && len(diffs) == 0 {
		err = errors.New("no diff after a line of ---")
	}
	if err != nil {
		return Patch{}, fmt.Errorf("%s: %w", name, err)
	}
	return Patch{name, strings.TrimPrefix(subject, "[PATCH] "), strings.TrimSpace(reason), diffs}, nil
}

func parseDiffs(text string) ([]Diff, error) {
	var diffs []Diff
	lines := slices.Collect(strings.Lines(text))
	for i := 0; i < len(lines); i++ {
		if path, ok := strings.CutPrefix(lines[i], "+++ b/"); ok {
			diffs = append(diffs, Diff{Path: strings.TrimSpace(path)})
		}
		if strings.IndexByte(" -+", lines[i][0]) >= 0 && !strings.HasPrefix(lines[i], "--- ") && !strings.HasPrefix(lines[i], "+++ b/") {
			return nil, fmt.Errorf("%q lies outside any hunk", lines[i])
		}
		m := hunkHeader.FindStringSubmatch(lines[i])
		if m == nil || diffs == nil {
			continue
		}
		d := &diffs[len(diffs)-1]
		h := Hunk{Start: max(count(m[1])-1, 0)}
		for old, new := count(m[2]), count(m[3]); old != 0 || new != 0; {
			if i++; i == len(lines) || strings.IndexByte(" -+\n", lines[i][0]) < 0 {
				return nil, fmt.Errorf("%s: hunk %d does not have the length that its header gives", d.Path, len(d.Hunks)+1)
			}
			line := lines[i]
			if line == "\n" { // an editor has trimmed the blank
				line = " \n"
			}
			if line[0] != '+' {
				old--
			}
			if line[0] != '-' {
				new--
			}
			h.Lines = append(h.Lines, line)
		}
		d.Hunks = append(d.Hunks, h)
	}
	return diffs, nil
}

// count reads a number of a hunk header, where 1 may be left out.
func count(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 1
	}
	return n
}

// without returns the text of the lines that do not start with mark.
func (h Hunk) without(mark byte) []string {
	var lines []string
	for _, line := range h.Lines {
		if line[0] != mark {
			lines = append(lines, line[1:])
		}
	}
	return lines
}

// places lists where the hunk's old text stands in lines, from line first on.
func (h Hunk) places(lines []string, first int) []int {
	var places []int
	old := h.without('+')
	for i := first; i+len(old) <= len(lines); i++ {
		if slices.Equal(lines[i:i+len(old)], old) {
			places = append(places, i)
		}
	}
	return places
}

// Apply edits a file's text with no fuzz. A hunk's context must match exactly:
// at the line that it names, or else at one place only.
func (d Diff) Apply(text []byte) ([]byte, error) {
	lines := slices.Collect(strings.Lines(string(text)))
	var out []string
	next := 0
	for n, h := range d.Hunks {
		places := h.places(lines, next)
		if slices.Contains(places, h.Start) {
			places = []int{h.Start}
		}
		if len(places) != 1 {
			return nil, fmt.Errorf("hunk %d (line %d) matches %d places", n+1, h.Start+1, len(places))
		}
		out = append(append(out, lines[next:places[0]]...), h.without('-')...)
		next = places[0] + len(h.without('+'))
	}
	return []byte(strings.Join(append(out, lines[next:]...), "")), nil
}

// String returns the patch in mail format, with nothing in it that changes
// from one writing to the next.
func (p Patch) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "From: %s\nSubject: [PATCH] %s\n\n%s\n---\n", author, p.Subject, p.Reason)
	for _, d := range p.Diffs {
		from, shift := "a/"+d.Path, 0
		if d.creates() {
			from = "/dev/null"
		}
		fmt.Fprintf(&b, "--- %s\n+++ b/%s\n", from, d.Path)
		for _, h := range d.Hunks {
			old, new := len(h.without('+')), len(h.without('-'))
			fmt.Fprintf(&b, "@@ -%d,%d +%d,%d @@\n%s", h.Start+min(old, 1), old, h.Start+1+shift, new, strings.Join(h.Lines, ""))
			shift += new - old
		}
	}
	return b.String()
}

// creates reports whether d makes a new file. Any other diff has context.
func (d Diff) creates() bool { return len(d.Hunks) > 0 && len(d.Hunks[0].without('+')) == 0 }

func (d Diff) hasConflict() bool {
	return slices.ContainsFunc(d.Hunks, func(h Hunk) bool {
		return slices.ContainsFunc(h.Lines, func(line string) bool { return strings.HasPrefix(line, "+<<<<<<< ") })
	})
}

func (p Patch) diff(path string) *Diff {
	if i := slices.IndexFunc(p.Diffs, func(d Diff) bool { return d.Path == path }); i >= 0 {
		return &p.Diffs[i]
	}
	return nil
}

// adds returns the words on the Adds lines of p's reason.
func (p Patch) adds() []string {
	var starts []string
	for line := range strings.Lines(p.Reason) {
		if words, ok := strings.CutPrefix(line, "Adds:"); ok {
			starts = append(starts, strings.Fields(words)...)
		}
	}
	return starts
}

// ChangedLines counts the lines that p adds to or removes from existing files.
func (p Patch) ChangedLines() int {
	n := 0
	for _, d := range p.Diffs {
		if d.creates() {
			continue
		}
		for _, h := range d.Hunks {
			n += len(h.without(' '))
		}
	}
	return n
}

// numbered returns the number of the patch at index i.
func numbered(i int) string { return fmt.Sprintf("%04d", i+1) }

// fileName names a patch after its number and its subject.
func fileName(number, subject string) string {
	words := strings.FieldsFunc(subject, func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9')
	})
	return number + "-" + strings.Join(words, "-") + ".patch"
}
