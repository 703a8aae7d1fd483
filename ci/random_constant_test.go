package ci

import (
	"fmt"
	"math/bits"
	"strings"
)

// literal returns the low bits of x as a constant of type n.
func literal(n number, x uint64) string {
	unused := 64 - n.bits
	if n.kind == signed {
		return fmt.Sprintf("%v(%#x)", n, int64(x)<<unused>>unused)
	}
	return fmt.Sprintf("%v(%#x)", n, x<<unused>>unused)
}

// A lateConstant is a variable that a loop sets to the value that it had.
// Only the sccp pass sees that, and no generic rule runs between it and lowering.
type lateConstant struct {
	variable
	value uint64
}

func (g *generator) lateDeclarations() []string {
	if g.late == nil {
		return nil
	}
	var declarations, updates []string
	for _, k := range g.late {
		declarations = append(declarations, fmt.Sprintf("%s := %s", k.name, literal(k.number, k.value)))
		updates = append(updates, fmt.Sprintf("%s = %s - %[1]s", k.name, literal(k.number, 2*k.value)))
	}
	return append(declarations, "for range trips { "+strings.Join(updates, "; ")+" }")
}

func (g *generator) foundBySCCP(n number, x uint64) string {
	name := fmt.Sprint("k", len(g.late))
	g.late = append(g.late, lateConstant{variable{name, n}, x})
	return name
}

// hidden returns x in a form that is not a constant to the generic rules.
func (g *generator) hidden(n number, x uint64) string {
	if g.IntN(5) > 0 {
		return g.foundBySCCP(n, x)
	}
	// Only lowering folds this.
	return fmt.Sprintf("(%va&%s %s %s)", n, g.foundBySCCP(n, 0), pick(g, "|", "^", "+"), literal(n, x))
}

func (g *generator) constant(n number, x uint64) string {
	if g.IntN(8+g.lateWeight) < 8 {
		return literal(n, x)
	}
	return g.hidden(n, x)
}

// mask returns a run of ones, which may wrap around a word or the whole type, or be all or none of it.
func (g *generator) mask(n number) uint64 {
	ones := func(width int) uint64 { return 1<<g.IntN(width+1) - 1 }
	width := min(n.bits, pick(g, 16, 32, 64, 64))
	high, low := ones(width), ones(width)
	run := high &^ low
	if run == 0 {
		run = 1 << g.IntN(width)
	}
	return choose(g, []option[uint64]{
		{5, run}, {3, ^run}, {4, ones(width)}, {2, ^ones(width)},
		{4, uint64(bits.RotateLeft32(uint32(ones(32)), g.IntN(32)))},
		{3, 1<<pick(g, 7, 8, 15, 16, 31, 32) - 1},
		{1, 0}, {1, 1<<64 - 1}, {1, g.Uint64()},
	})
}

// value returns a number that is often at the edge of a type or of an instruction's field.
func (g *generator) value(n number) uint64 {
	edge := uint64(1)<<min(pick(g, 7, 8, 15, 16, 31, 32, 63), n.bits-1) + uint64(g.IntN(3)-1)
	x := choose(g, []option[uint64]{{2, 0}, {4, g.Uint64N(10)}, {2, g.Uint64N(300)}, {4, edge}, {2, g.Uint64() >> g.IntN(64)}, {1, g.mask(n)}})
	return pick(g, x, x, -x)
}

// count returns a shift count for n, which may be 0 or past the width.
func (g *generator) count(n number) uint64 {
	boundary := uint64(8*g.IntN(n.bits/8+1)+pick(g, 0, 0, 1, n.bits-1)) % uint64(n.bits)
	return choose(g, []option[uint64]{
		{10, g.Uint64N(uint64(n.bits))}, {5, boundary}, {2, 0}, {1, uint64(n.bits)},
		{1, pick[uint64](g, 31, 32, 33, 63, 64, 65, 127, 128, 255, 256, 1<<16, 1<<32, 1<<64-1)},
	})
}
