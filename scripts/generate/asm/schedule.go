package asm

import (
	"regexp"
	"slices"
	"strings"
)

// A line is an instruction with its registers chosen, or a label.
type line struct {
	text, op string
	mentions []string // the registers that it reads or writes
	writes   string
	memory   bool // it loads, or stores if it writes no register
	fixed    bool // nothing may pass it
}

// hasSideEffect matches the instructions that use the carry or a condition
// register, or that change their base register.
var hasSideEffect = regexp.MustCompile(`^((ADD|SUB)(C|E|ZE|ME)|ISEL|.*CC|F?MOV.*U)$`)

var permutes = regexp.MustCompile(`^(VPERM|VSLDOI|VMRG|VSPLT|VPK|VUPK|VS[LR]O$)`)

// A unit takes one instruction a cycle.
type unit int

const (
	simpleUnits unit = iota // of which there are as many as can issue
	multiplier
	loadStoreUnit
	permuteUnit
	vectorUnit
	units
)

// cost returns the unit and the latency of l on an e6500.
func (l *line) cost() (unit, int) {
	switch {
	case l.memory:
		return loadStoreUnit, 3
	case strings.HasPrefix(l.op, "MUL"):
		return multiplier, 4
	case permutes.MatchString(l.op):
		return permuteUnit, 2
	case strings.HasPrefix(l.op, "VM") && !strings.HasPrefix(l.op, "VMAX") && !strings.HasPrefix(l.op, "VMIN"):
		return vectorUnit, 4
	case strings.HasPrefix(l.op, "V"):
		return vectorUnit, 1
	}
	return simpleUnits, 1
}

// mustFollow reports whether l has to stay after the earlier line.
func (l *line) mustFollow(earlier *line) bool {
	return l.fixed || earlier.fixed ||
		slices.Contains(l.mentions, earlier.writes) || slices.Contains(earlier.mentions, l.writes) ||
		l.memory && earlier.memory && (l.writes == "" || earlier.writes == "")
}

// schedule fills the cycles in which a line would wait for an operand or for
// its unit with later lines that need not.
func schedule(pending []line) []line {
	const window, issueWidth = 32, 2
	var done []line
	readyAt := map[string]int{}
	for cycle := 0; len(pending) > 0; cycle++ {
		var busy [units]bool
		for issued, i := 0, 0; issued < issueWidth && i < min(window, len(pending)); i++ {
			l := pending[i]
			unit, latency := l.cost()
			if busy[unit] || slices.ContainsFunc(l.mentions, func(r string) bool { return readyAt[r] > cycle }) ||
				slices.ContainsFunc(pending[:i], func(earlier line) bool { return l.mustFollow(&earlier) }) {
				continue
			}
			busy[unit] = unit != simpleUnits
			readyAt[l.writes] = cycle + latency
			done = append(done, l)
			copy(pending[1:], pending[:i])
			pending = pending[1:]
			issued, i = issued+1, -1
		}
	}
	return done
}
