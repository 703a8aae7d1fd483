package sha2

import "goppc/scripts/generate/asm"

// A state is the working variables, in general registers. The upper half of a
// register that holds a 32-bit word is junk.
//
// A round moves no value, but gives each register the next name. So after every
// eight rounds the names are as they were, and a loop may close there.
type state struct {
	variant
	f     *asm.Func
	vars  [8]*asm.Value // a to h
	bc    *asm.Value    // b^c, which is the last round's a^b
	spare *asm.Value    // free between rounds
}

// newState loads the working variables from the Digest at dig.
func (v variant) newState(f *asm.Func, dig *asm.Value) *state {
	s := &state{variant: v, f: f, spare: f.Scratch()}
	for i := range s.vars {
		s.vars[i] = f.Var(v.load, v.word(dig, i))
	}
	return s
}

// word is the address of word i of the array at base.
func (v variant) word(base *asm.Value, i int) asm.Mem { return asm.At(base, i*v.wordSize) }

// startBlock comes before the first round of each block.
func (s *state) startBlock() { s.bc = s.f.Var("XOR", s.vars[1], s.vars[2]) }

// finishBlock adds the Digest at dig to the working variables, and stores the sums there.
func (s *state) finishBlock(dig *asm.Value) {
	for i, x := range s.vars {
		s.f.Set(x, "ADD", s.f.Op(s.load, s.word(dig, i)), x)
	}
	for i, x := range s.vars {
		s.f.Do(s.store, x, s.word(dig, i))
	}
}

// rotations returns the XOR of x rotated right by each of the rising counts.
// The rotates are nested, so that they need only one register.
func (s *state) rotations(x *asm.Value, counts []int) *asm.Value {
	rotate := func(y *asm.Value, n int) *asm.Value { return s.f.Op(s.rotateLeft, 8*s.wordSize-n, y) }
	y := x
	for i := len(counts) - 1; i > 0; i-- {
		y = s.f.Op("XOR", x, rotate(y, counts[i]-counts[i-1]))
	}
	return rotate(y, counts[0])
}

// add adds x to h, ahead of a round. W[t] and K[t] go in this way.
func (s *state) add(x *asm.Value) { s.f.Set(s.vars[7], "ADD", x, s.vars[7]) }

// round does the rest of a round, with one temporary at a time.
func (s *state) round() {
	set := s.f.Set
	a, b, c, d, e, f, g, h := s.vars[0], s.vars[1], s.vars[2], s.vars[3], s.vars[4], s.vars[5], s.vars[6], s.vars[7]

	sum1, ch := s.rotations(e, s.sum1[:]), s.spare
	set(ch, "XOR", f, g)
	set(ch, "AND", e, ch)
	set(ch, "XOR", g, ch)
	s.add(ch)
	s.add(sum1)

	sum0, ab, maj := s.rotations(a, s.sum0[:]), s.spare, s.bc
	set(d, "ADD", h, d)
	set(ab, "XOR", a, b)
	set(maj, "AND", ab, s.bc)
	set(maj, "XOR", b, maj)
	s.add(maj)
	s.add(sum0)

	s.vars, s.bc, s.spare = [8]*asm.Value{h, a, b, c, d, e, f, g}, ab, maj
}
