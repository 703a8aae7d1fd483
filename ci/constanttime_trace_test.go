package ci

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A tally is what the plugin saw at one site.
type tally struct{ count, hash uint64 }

// tallies reads the plugin's lines for one run.
func (s shell) tallies(p probedProgram, trace string) map[site]tally {
	sites := map[site]tally{}
	for line := range strings.Lines(trace) {
		var kind string
		var at site
		var seen tally
		_, err := fmt.Sscanf(line, "%s %x %x %x", &kind, &at.pc, &seen.count, &seen.hash)
		s.check(err)
		switch {
		case kind == "v":
			at = p.probes[(at.pc-stubsAddress)/stubSize]
		case at.pc < textAddress:
			continue // a stub always branches back
		case kind == "a":
			at.kind = leakAddress
		default:
			at.kind = leakBranch
		}
		// An instruction can be in several of QEMU's blocks.
		sites[at] = tally{sites[at].count + seen.count, sites[at].hash + seen.hash}
	}
	return sites
}

// A leak is a function whose trace depends on a secret.
type leak struct {
	kind     leakKind
	function string
}

// leaks compares the runs of a job with its first, and gives a line of source for each leak.
func (s shell) leaks(p probedProgram, traces []string) map[leak]string {
	found := map[leak]string{}
	for _, trace := range traces[1:] {
		if trace == traces[0] {
			continue
		}
		first, other := s.tallies(p, traces[0]), s.tallies(p, trace)
		// A site that ran more or less often is mostly the effect of a branch
		// elsewhere. Such branches are named only if no other explains them.
		var differ, uneven []site
		for at, seen := range first {
			switch {
			case seen.count == other[at].count && seen != other[at]:
				differ = append(differ, at)
			case seen != other[at] && at.kind == leakBranch:
				uneven = append(uneven, at)
			}
		}
		if !slices.ContainsFunc(differ, func(at site) bool { return at.kind == leakBranch }) {
			differ = append(differ, uneven...)
		}
		if len(differ) == 0 {
			s.Fatal("two traces differ, but at no site")
		}
		slices.SortFunc(differ, func(a, b site) int { return cmp.Compare(b.pc, a.pc) })
		for _, at := range differ {
			file, line, function := p.PCToLine(at.pc)
			found[leak{at.kind, function.Name}] = fmt.Sprintf("%s:%d", path.Base(file), line)
		}
	}
	return found
}

// describe lists leaks, one to a line.
func describe(leaks map[leak]string) string {
	var lines []string
	for l, line := range leaks {
		lines = append(lines, fmt.Sprintf("%s in %s (%s)", l.kind, l.function, line))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
