package xcrypto

import (
	"slices"

	"goppc/scripts/generate/asm"
)

// ChaCha20 (RFC 8439) in general registers, whose upper halves hold junk.
// _xcrypto/chacha20.s describes the function.

var xorBlocks = longFunc{name: "chaCha20_ctr32_vsx", argSize: 40, pointers: []string{"out+0(FP)", "inp+8(FP)"}, length: "len+16(FP)"}

// "expand 32-byte k"
var chachaConstants = [4]uint32{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}

const counterWord = 12

// A move changes the word at to: by adding or XORing another, or by rotating.
type move struct {
	op       string
	from, to int // for a rotation, from is the count
}

// moves returns the 20 rounds, with the four quarters of each side by side.
func moves() (all []move) {
	for round := range 20 {
		at := func(row, i int) int { return 4*row + (i+row*(round%2))%4 }
		for j, rotation := range []int{16, 12, 8, 7} {
			rows := [2][3]int{{1, 0, 3}, {3, 2, 1}}[j%2]
			var adds, xors, rotations []move
			for i := range 4 {
				from, sum, to := at(rows[0], i), at(rows[1], i), at(rows[2], i)
				adds, xors = append(adds, move{"ADD", from, sum}), append(xors, move{"XOR", sum, to})
				rotations = append(rotations, move{"ROTLW", rotation, to})
			}
			all = slices.Concat(all, adds, xors, rotations)
		}
	}
	return all
}

// split separates the moves that are the same for every block of a message, and
// can come first, from the rest.
func split(all []move) (shared, own []move) {
	late := map[int]bool{counterWord: true} // words that an own move has changed
	read := map[int]bool{}                  // words that one has read
	for _, m := range all {
		isRotation := m.op == "ROTLW"
		if late[m.to] || read[m.to] || !isRotation && late[m.from] {
			own, late[m.to] = append(own, m), true
			if !isRotation {
				read[m.from] = true
			}
		} else {
			shared = append(shared, m)
		}
	}
	return shared, own
}

func apply(f *asm.Func, x *[16]*asm.Value, moves []move) {
	for _, m := range moves {
		if m.op == "ROTLW" {
			f.Set(x[m.to], m.op, m.from, x[m.to])
		} else {
			f.Set(x[m.to], m.op, x[m.from], x[m.to])
		}
	}
}

func chacha20() []byte {
	file := asm.NewFile("")
	xorBlocks.add(file, func(f *asm.Func, n *asm.Value, start asm.Mem) {
		f.Do("MOVD", f.Op("SRD", 6, n), "CTR")
		key, counter := f.Arg("key", 24), f.Arg("counter", 32)
		input := func(i int) asm.Mem {
			if i < counterWord {
				return asm.At(key, 4*(i-4))
			}
			return asm.At(counter, 4*(i-counterWord))
		}

		var x [16]*asm.Value
		for i := range x {
			if i < 4 {
				x[i] = f.Var("MOVD", chachaConstants[i])
			} else {
				x[i] = f.Var("MOVWZ", input(i))
			}
		}
		count := x[counterWord]
		shared, own := split(moves())
		apply(f, &x, shared)
		out, in := f.Var("MOVD", xorBlocks.pointers[0]), f.Var("MOVD", xorBlocks.pointers[1])
		index := wordIndexes(f.Var)
		for i, v := range x {
			if i != counterWord {
				f.Do("MOVW", v, start.Plus(4*i))
			}
		}
		f.Do("BR", "rounds")

		f.Label("block")
		for i, v := range x {
			if i != counterWord {
				f.Set(v, "MOVWZ", start.Plus(4*i))
			}
		}
		f.Label("rounds")
		// The first move is the one that takes in the counter.
		x[counterWord] = f.Var(own[0].op, x[own[0].from], count)
		apply(f, &x, own[1:])
		// A row at a time, so that the additions fill the gaps between loads and stores.
		for i, v := range x {
			switch {
			case i < 4:
				f.Set(v, "ADD", chachaConstants[i], v)
			case i == counterWord:
				f.Set(v, "ADD", count, v)
				f.Set(count, "ADD", 1, count)
			default:
				f.Set(v, "ADD", f.Op("MOVWZ", input(i)), v)
			}
			f.Set(v, "XOR", f.Op("MOVWBR", asm.Indexed(in, index[i%4])), v)
			if i%4 == 3 {
				f.Set(in, "ADD", 16, in)
				for j, done := range x[i-3 : i+1] {
					f.Do("MOVWBR", done, asm.Indexed(out, index[j]))
				}
				f.Set(out, "ADD", 16, out)
			}
		}
		f.Do("BDNZ", "block")
		f.Do("MOVW", count, input(counterWord))
	})
	return file.Bytes()
}
