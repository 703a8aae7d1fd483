package sha2

import "goppc/scripts/generate/asm"

// A schedule is the last 16 words of the message schedule, with W[t] at t%16.
//
// There are registers for only 15. Word 1 is used only in the first eight of
// every 16 rounds and word 9 only in the rest, so they share one.
type schedule struct {
	*state
	w              [16]*asm.Value
	saved1, saved9 asm.Mem
}

// scalarBlocks hashes in general registers, and needs all of them.
func (v variant) scalarBlocks(f *asm.Func) {
	f.UseR31 = true
	blockSize := 16 * v.wordSize
	s := schedule{state: v.newState(f, f.Op("MOVD", digestArg)), saved1: f.Local(8), saved9: f.Local(8)}

	// With no registers to spare, the arguments advance in place.
	f.Label("block")
	message := f.Var("MOVD", messageArg)
	rest := f.Var("ADDCCC", -blockSize, f.Op("MOVD", lengthArg))
	f.Do("BLT", "done")
	f.Do("MOVD", rest, lengthArg)
	f.Do("MOVD", f.Op("ADD", blockSize, message), messageArg)
	s.loadWords(message)

	k := f.Var("MOVD", constants)
	s.startBlock()
	s.sixteenRounds(k, func(int) {})
	f.Set(s.w[0], "ADD", s.w[9], s.w[0])
	f.Repeat(v.rounds/16-1, func() {
		s.exchange(s.saved9, s.saved1)
		f.Set(k, "ADD", blockSize, k)
		s.sixteenRounds(k, s.expand)
	})
	s.finishBlock(f.Op("MOVD", digestArg))
	f.Do("BR", "block")
	f.Label("done")
}

func (s *schedule) loadWords(message *asm.Value) {
	s.f.Do("MOVD", s.f.Op(s.load, s.word(message, 9)), s.saved9)
	for i := range s.w {
		if i == 9 {
			s.w[i] = s.w[1]
		} else {
			s.w[i] = s.f.Var(s.load, s.word(message, i))
		}
	}
}

// exchange passes the shared register from one of its words to the other.
func (s *schedule) exchange(save, restore asm.Mem) {
	s.f.Do("MOVD", s.w[1], save)
	s.f.Set(s.w[1], "MOVD", restore)
}

// sixteenRounds takes its constants from k. Before round i, prepare makes word i.
func (s *schedule) sixteenRounds(k *asm.Value, prepare func(i int)) {
	for i, w := range s.w {
		if i == 8 {
			s.exchange(s.saved1, s.saved9)
		}
		prepare(i)
		s.f.Set(s.spare, s.load, s.word(k, i))
		s.add(w)
		s.add(s.spare)
		s.round()
	}
}

// expand takes W[t-16]+W[t-7] in word i and makes it W[t]. It leaves the like
// sum in the next word, since a round later the shared register could hold the wrong one.
func (s *schedule) expand(i int) {
	at := func(ahead int) *asm.Value { return s.w[(i+ahead)%16] }
	addSigma := func(g sigma, x *asm.Value) {
		rotated := s.rotations(x, g.rotations[:])
		s.f.Set(s.spare, s.shiftRight, g.shift, x)
		s.f.Set(at(0), "ADD", s.f.Op("XOR", s.spare, rotated), at(0))
	}
	addSigma(s.sigma1, at(14))
	addSigma(s.sigma0, at(1))
	s.f.Set(at(1), "ADD", at(10), at(1))
}
