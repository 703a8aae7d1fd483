package xcrypto

import (
	"cmp"
	"encoding/binary"
	"slices"

	"goppc/scripts/generate/asm"
)

// BLAKE2s (RFC 7693). _xcrypto/blake2s.go.txt declares the function.

var hashBlocks = longFunc{name: "hashBlocksPPC", argSize: 48, pointers: []string{"blocks_base+24(FP)"}, length: "blocks_len+32(FP)"}

const flagArgument = "flag+16(FP)"

var iv = []uint32{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}

// sigma is the order of the message's words in each round.
var sigma = [10][16]int{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	{14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
	{11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
	{7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
	{9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
	{2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
	{12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
	{13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
	{6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
	{10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
}

// A step is the first or second half of G, on all four columns or diagonals.
type step struct {
	diagonal int    // 1 on the diagonals, else 0
	words    [4]int // of the message, by the index of G's operand a
	d, b     int    // how far those operands rotate left
}

func steps() (all []step) {
	for _, order := range sigma {
		for diagonal := range 2 {
			for second, right := range [2][2]int{{16, 12}, {8, 7}} {
				s := step{diagonal: diagonal, d: 32 - right[0], b: 32 - right[1]}
				for i := range s.words {
					s.words[i] = order[8*diagonal+2*i+second]
				}
				all = append(all, s)
			}
		}
	}
	return all
}

func bigEndian(words ...uint32) (data []byte) {
	for _, w := range words {
		data = binary.BigEndian.AppendUint32(data, w)
	}
	return data
}

func blake2s() []byte {
	file := asm.NewFile("")
	file.WriteString("\n#ifdef GOPPC64_noaltivec\n")
	hashBlocks.add(file, scalarBlocks)
	file.Data("iv", bigEndian(iv...))
	file.WriteString("\n#else\n")
	var v vectorHash
	hashBlocks.add(file, v.blocks)
	file.Data("vectors", v.table)
	file.WriteString("\n#endif\n")
	return file.Bytes()
}

// advanceCounter adds n to the caller's count of bytes, and returns its old value.
func advanceCounter(f *asm.Func, n *asm.Value) *asm.Value {
	c := f.Arg("c", 8)
	old := f.Op("ROTL", 32, f.Op("MOVD", asm.At(c, 0)))
	f.Do("MOVD", f.Op("ROTL", 32, f.Op("ADD", n, old)), asm.At(c, 0))
	return old
}

// countBlocks puts the number of blocks in CTR, or skips to the label "hashed" if there is none.
func countBlocks(f *asm.Func, n *asm.Value) {
	f.Do("MOVD", f.Op("SRDCC", 6, n), "CTR")
	f.Do("BEQ", "hashed")
}

// scalarBlocks keeps the state in 16 registers, whose upper halves hold junk.
// All the others hold words of the message, so the pointers wait in the frame.
func scalarBlocks(f *asm.Func, n *asm.Value, scratch asm.Mem) {
	counterSlot, blockSlot := scratch, scratch.Plus(8)
	countBlocks(f, n)
	f.Do("MOVD", advanceCounter(f, n), counterSlot)
	f.Do("MOVD", f.Op("MOVD", hashBlocks.pointers[0]), blockSlot)
	var v [16]*asm.Value
	h := f.Op("MOVD", "h+0(FP)")
	for i := range 8 {
		v[i] = f.Var("MOVWZ", asm.At(h, 4*i))
	}

	f.Label("block")
	table := f.Op("MOVD", "$iv<>(SB)")
	for i := range 8 {
		v[8+i] = f.Var("MOVWZ", asm.At(table, 4*i))
	}
	counter := f.Op("ADD", 64, f.Op("MOVD", counterSlot))
	f.Do("MOVD", counter, counterSlot)
	for i, x := range []*asm.Value{counter, f.Op("SRD", 32, counter), f.Op("MOVWZ", flagArgument)} {
		f.Set(v[12+i], "XOR", x, v[12+i])
	}

	var m [16]*asm.Value
	bases := []*asm.Value{f.Op("MOVD", blockSlot)}
	f.Do("MOVD", f.Op("ADD", 64, bases[0]), blockSlot)
	index := wordIndexes(f.Op)
	word := func(i int) *asm.Value {
		if i/4 == len(bases) {
			bases = append(bases, f.Op("ADD", 16, bases[i/4-1]))
		}
		if m[i] == nil {
			m[i] = f.Op("MOVWBR", asm.Indexed(bases[i/4], index[i%4]))
		}
		return m[i]
	}

	var lastUse [16]int
	for now, s := range steps() {
		// The words used most lately go first, to make room for those in the frame.
		order := []int{0, 1, 2, 3}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(lastUse[s.words[j]], lastUse[s.words[i]]) })
		for _, i := range order {
			f.Set(v[i], "ADD", word(s.words[i]), v[i])
			lastUse[s.words[i]] = now
		}
		at := func(row, i int) *asm.Value { return v[4*row+(i+row*s.diagonal)%4] }
		// mix adds one row to a second, which then changes a third.
		mix := func(from, sum, to, rotation int) {
			for _, i := range order {
				f.Set(at(sum, i), "ADD", at(from, i), at(sum, i))
			}
			for _, i := range order {
				f.Set(at(to, i), "XOR", at(sum, i), at(to, i))
			}
			for _, i := range order {
				f.Set(at(to, i), "ROTLW", rotation, at(to, i))
			}
		}
		mix(1, 0, 3, s.d)
		mix(3, 2, 1, s.b)
	}

	h = f.Op("MOVD", "h+0(FP)")
	for i := range 8 {
		f.Set(v[i], "XOR", v[8+i], v[i])
		f.Set(v[i], "XOR", f.Op("MOVWZ", asm.At(h, 4*i)), v[i])
	}
	for i := range 8 {
		f.Do("MOVW", v[i], asm.At(h, 4*i))
	}
	f.Do("BDNZ", "block")
	f.Label("hashed")
}
