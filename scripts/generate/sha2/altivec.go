package sha2

import "goppc/scripts/generate/asm"

// A vectorSchedule computes SHA-256's message schedule on AltiVec.
//
// The rounds are one serial chain and stay in general registers. They read
// W[t]+K[t] from a ring of 16 words in the frame, which the vector unit
// refills 12 rounds ahead, so that no load waits for its store.
type vectorSchedule struct {
	f     *asm.Func
	ring  *asm.Value
	index [5]any         // the offset of each vector in 64 bytes, and of the last byte
	k     [16]*asm.Value // the 64 constants
	w     [4]*asm.Value  // the last 16 words of the schedule

	zero           *asm.Value
	sigma0, sigma1 [3]*asm.Value // the counts of two left rotates and a right shift
}

// vectorBlocks is SHA-256 for a CPU with AltiVec.
func vectorBlocks(f *asm.Func) {
	dig, message := f.Var("MOVD", digestArg), f.Var("MOVD", messageArg)
	blocks := f.Var("SRDCC", 6, f.Op("MOVD", lengthArg))
	f.Do("BEQ", "done")

	v := newVectorSchedule(f)
	alignment := f.VecVar("LVSL", asm.Indexed(message, "R0"))
	v.load(v.w[:], message, alignment)
	for i := range v.w {
		v.fill(i)
	}
	s := sha256.newState(f, dig)

	// rounds does those of the constants in v.k[i], and refills their place in the ring.
	rounds := func(i int, meanwhile [4]func()) {
		for j, work := range meanwhile {
			if work != nil {
				work()
			}
			s.add(f.Op(s.load, s.word(v.ring, i%4*4+j)))
			s.round()
		}
		v.fill((i + 4) % len(v.k))
	}
	f.Label("block")
	s.startBlock()
	for i := range 12 {
		rounds(i, v.expansion(i))
	}

	// The last rounds fill the ring for the next block, if there is one.
	f.Set(blocks, "ADDCCC", -1, blocks)
	f.Do("BEQ", "last_rounds")
	f.Set(message, "ADD", 64, message)
	v.load(v.w[:], message, alignment)
	f.Label("last_rounds")
	for i := 12; i < 16; i++ {
		rounds(i, [4]func(){})
	}
	s.finishBlock(dig)
	f.Do("BNE", "block")
	f.Label("done")
}

func newVectorSchedule(f *asm.Func) *vectorSchedule {
	v := &vectorSchedule{f: f}
	room := f.Local(64 + 15)
	v.ring = f.Var("RLDICR", 0, f.Op("ADD", room.Offset+15, room.Base), 59)
	v.index = [5]any{"R0", f.Var("MOVD", 16), f.Var("MOVD", 32), f.Var("MOVD", 48), f.Var("MOVD", 63)}

	table := f.Var("MOVD", constants)
	alignment := f.Vec("LVSL", asm.Indexed(table, "R0"))
	for i := 0; i < len(v.k); i += 4 {
		if i > 0 {
			f.Set(table, "ADD", 64, table)
		}
		v.load(v.k[i:i+4], table, alignment)
	}

	// A count is taken modulo 32, and an immediate runs from -16 to 15.
	count := func(n int) *asm.Value { return f.VecVar("VSPLTISW", (n+16)%32-16) }
	counts := func(g sigma) [3]*asm.Value {
		return [3]*asm.Value{count(32 - g.rotations[0]), count(32 - g.rotations[1]), count(g.shift)}
	}
	v.zero, v.sigma0, v.sigma1 = count(0), counts(sha256.sigma0), counts(sha256.sigma1)
	return v
}

// load puts the 64 bytes at p in four variables, which it makes if they are nil.
// alignment is what LVSL gives for p.
func (v *vectorSchedule) load(into []*asm.Value, p, alignment *asm.Value) {
	for i := range into {
		if from := asm.Indexed(p, v.index[i]); into[i] == nil {
			into[i] = v.f.VecVar("LVX", from)
		} else {
			v.f.Set(into[i], "LVX", from)
		}
	}
	next := [4]*asm.Value{into[1], into[2], into[3], v.f.Vec("LVX", asm.Indexed(p, v.index[4]))}
	for i, x := range into {
		v.f.Set(x, "VPERM", x, next[i], alignment)
	}
}

// fill stores W[t]+K[t] in the ring, for the four rounds of v.k[i].
func (v *vectorSchedule) fill(i int) {
	v.f.Do("STVX", v.f.Vec("VADDUWM", v.w[i%4], v.k[i]), asm.Indexed(v.ring, v.index[i%4]))
}

// expansion returns the work, in a part for each round, that replaces the oldest
// four words with the next four. Two of those depend on the other two, so σ1 goes by halves.
func (v *vectorSchedule) expansion(i int) [4]func() {
	f := v.f
	w0, w1, w2, w3 := v.w[i%4], v.w[(i+1)%4], v.w[(i+2)%4], v.w[(i+3)%4]
	add := func(x *asm.Value) { f.Set(w0, "VADDUWM", x, w0) }
	addSigma := func(counts [3]*asm.Value, x *asm.Value) {
		rotated := f.Vec("VXOR", f.Vec("VRLW", x, counts[0]), f.Vec("VRLW", x, counts[1]))
		add(f.Vec("VXOR", rotated, f.Vec("VSRW", x, counts[2])))
	}
	return [4]func(){
		func() { addSigma(v.sigma0, f.Vec("VSLDOI", 4, w0, w1)) },
		func() { addSigma(v.sigma1, f.Vec("VSLDOI", 8, w3, v.zero)) },
		func() { add(f.Vec("VSLDOI", 4, w2, w3)) },
		func() { addSigma(v.sigma1, f.Vec("VSLDOI", 8, v.zero, w0)) },
	}
}
