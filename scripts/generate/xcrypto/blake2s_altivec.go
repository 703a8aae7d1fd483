package xcrypto

import (
	"slices"

	"goppc/scripts/generate/asm"
)

// A vectorHash is BLAKE2s with a row of the state in each vector. The rounds are
// one long chain, and the permutes that gather the message run beside it.
type vectorHash struct {
	*asm.Func
	table  []byte     // the constants, in the order of their loads
	cursor *asm.Value // points into the table, to a multiple of 64 bytes
	index  [4]any     // 0, 16, 32 and 48

	merges map[[4]int]*asm.Value // the controls that take each word from one of two vectors
}

// constant loads the next vector of the table, with load as Vec or VecVar.
func (v *vectorHash) constant(load func(string, ...any) *asm.Value, data []byte) *asm.Value {
	i := len(v.table) / 16 % 4
	if i == 0 && len(v.table) > 0 {
		v.Set(v.cursor, "ADD", 64, v.cursor)
	}
	v.table = append(v.table, data...)
	return load("LVX", asm.Indexed(v.cursor, v.index[i]))
}

// picking returns the control with which VPERM picks these of eight words.
func picking(words [4]int) (control []byte) {
	for _, w := range words {
		control = append(control, bigEndian(0x00010203+0x04040404*uint32(w))...)
	}
	return control
}

// unaligned loads n vectors from p, with the bytes of each permuted by order.
// It touches only the aligned vectors that hold them.
func (v *vectorHash) unaligned(load func(string, ...any) *asm.Value, p, order *asm.Value, n int) (vectors []*asm.Value) {
	previous := v.Vec("LVX", asm.Indexed(p, "R0"))
	for i := range n {
		var next *asm.Value
		if i < n-1 {
			next = v.Vec("LVX", asm.Indexed(p, v.index[i+1]))
		} else {
			next = v.Vec("LVX", asm.Indexed(v.Op("ADD", 15, p), v.index[i]))
		}
		vectors = append(vectors, load("VPERM", previous, next, order))
		previous = next
	}
	return vectors
}

// lanes returns the message's words for s. Row 1 is the last to be ready, so it
// stays put, and lane i has the diagonal that starts in column i-1.
func (s step) lanes() (words [4]int) {
	for i := range words {
		words[i] = s.words[(i+3*s.diagonal)%4]
	}
	return words
}

// A gathering is how four words come out of the message's four vectors.
type gathering struct {
	sources []int  // two vectors, or two pairs of which the first supplies lane 0
	pick    [4]int // from each pair
	merge   [4]int // from the results of the two pairs
}

func gather(words [4]int) (g gathering) {
	for lane, w := range words {
		if !slices.Contains(g.sources, w/4) {
			g.sources = append(g.sources, w/4)
		}
		source := slices.Index(g.sources, w/4)
		g.pick[lane], g.merge[lane] = source%2*4+w%4, source/2*4+lane
	}
	if len(g.sources)%2 == 1 {
		g.sources = append(g.sources, g.sources[0])
	}
	return g
}

func (v *vectorHash) words(m []*asm.Value, s step) *asm.Value {
	g := gather(s.lanes())
	pick := v.constant(v.Vec, picking(g.pick))
	x := v.Vec("VPERM", m[g.sources[0]], m[g.sources[1]], pick)
	if len(g.sources) == 2 {
		return x
	}
	return v.Vec("VPERM", x, v.Vec("VPERM", m[g.sources[2]], m[g.sources[3]], pick), v.merges[g.merge])
}

func (v *vectorHash) blocks(f *asm.Func, n *asm.Value, scratch asm.Mem) {
	v.Func = f
	countBlocks(f, n)
	// The counter and the flag go through an aligned part of the frame.
	slot, old := f.Op("RLDICR", 0, f.Op("ADD", scratch.Offset+15, scratch.Base), 59), advanceCounter(f, n)
	f.Do("MOVD", f.Op("ROTL", 32, old), asm.At(slot, 0))
	f.Do("MOVD", f.Op("SLD", 32, f.Op("MOVWZ", flagArgument)), asm.At(slot, 8))

	v.index = [4]any{"R0", f.Var("MOVD", 16), f.Var("MOVD", 32), f.Var("MOVD", 48)}
	v.cursor = f.Var("MOVD", "$vectors<>(SB)")
	ivs := [2]*asm.Value{v.constant(f.VecVar, bigEndian(iv[:4]...)), v.constant(f.VecVar, bigEndian(iv[4:]...))}
	blockSize := v.constant(f.VecVar, bigEndian(64, 0, 0, 0))
	v.merges = map[[4]int]*asm.Value{}
	for _, s := range steps() {
		if g := gather(s.lanes()); len(g.sources) > 2 && v.merges[g.merge] == nil {
			v.merges[g.merge] = v.constant(f.VecVar, picking(g.merge))
		}
	}
	// VRLW reads five bits of its count. A rotation of the identity is the
	// control that rotates by whole bytes, which spares the other vector unit.
	by, identity := map[int]*asm.Value{}, f.Vec("LVSL", asm.Indexed("R0", "R0"))
	for _, s := range steps()[:2] {
		by[s.b] = f.VecVar("VSPLTISW", s.b-32)
		by[s.d] = f.VecVar("VRLW", identity, f.Vec("VSPLTISW", s.d-32))
	}
	hp, p := f.Arg("h", 0), f.Var("MOVD", hashBlocks.pointers[0])
	h := v.unaligned(f.VecVar, hp, f.Vec("LVSL", asm.Indexed(hp, "R0")), 2)
	inOrder := f.Vec("LVSL", asm.Indexed(p, "R0"))
	littleEndian := f.VecVar("VPERM", inOrder, inOrder, f.Vec("VXOR", identity, f.Vec("VSPLTISB", 3)))
	counter := f.VecVar("LVX", asm.Indexed(slot, "R0"))
	start := f.Var("MOVD", v.cursor)

	f.Label("block")
	m := v.unaligned(f.Vec, p, littleEndian, 4)
	f.Set(p, "ADD", 64, p)
	carry := f.Vec("VADDCUW", counter, blockSize)
	f.Set(counter, "VADDUWM", counter, blockSize)
	f.Set(counter, "VADDUWM", counter, f.Vec("VSLDOI", 12, carry, carry))

	a, b, c, d := h[0], h[1], ivs[0], f.Vec("VXOR", ivs[1], counter)
	turn := func(x *asm.Value, words int) *asm.Value { return f.Vec("VSLDOI", 4*words, x, x) }
	for i, s := range steps() {
		a = f.Vec("VADDUWM", f.Vec("VADDUWM", a, v.words(m, s)), b)
		d = f.Vec("VXOR", d, a)
		d = f.Vec("VPERM", d, d, by[s.d])
		c = f.Vec("VADDUWM", c, d)
		b = f.Vec("VRLW", f.Vec("VXOR", b, c), by[s.b])
		if i%2 == 1 {
			a, d, c = turn(a, 3-2*s.diagonal), turn(d, 2), turn(c, 1+2*s.diagonal)
		}
	}
	f.Set(h[0], "VXOR", f.Vec("VXOR", h[0], a), c)
	f.Set(h[1], "VXOR", f.Vec("VXOR", h[1], d), b)
	f.Set(v.cursor, "MOVD", start)
	f.Do("BDNZ", "block")

	skew := f.Vec("LVSR", asm.Indexed(hp, "R0"))
	rows := [2]*asm.Value{f.Vec("VPERM", h[0], h[0], skew), f.Vec("VPERM", h[1], h[1], skew)}
	for i := range 4 {
		if i > 0 {
			f.Set(hp, "ADD", 4, hp)
		}
		for j, row := range rows {
			f.Do("STVEWX", row, asm.Indexed(hp, v.index[j]))
		}
	}
	f.Label("hashed")
}
