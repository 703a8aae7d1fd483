package aes

import (
	"fmt"

	"goppc/scripts/generate/asm"
)

// GHASH multiplies without carries by way of mullw, since mulld finishes early
// on some operands. Each factor has only every fourth bit, so at most eight ones
// meet in a column of a product, and carries stay in the three bits above it.
//
// Three levels of Karatsuba's method lead there: an element has two doublewords,
// a doubleword two words, and a word its even and its odd bits. Each level makes
// a third operand, the sum of the two. The key is stored split in the same way,
// for each of several powers of H, so that as many blocks share one reduction.

// powers is the length of a ghashKey.
const powers = 4

// A pair is the low and high doublewords of an element, or of a product of two doublewords.
type pair struct{ lo, hi *asm.Value }

type hasher struct {
	*asm.Func
	key, data *asm.Value
	y         pair
	masks     [2]*asm.Value // every fourth bit, from bit 0 and from bit 2
}

func ghash(f *asm.Func) {
	y := f.Op("MOVD", "y+8(FP)")
	h := &hasher{Func: f, key: f.Arg("k", 0), data: f.Arg("data", 16)}
	h.y = pair{f.Var("MOVD", asm.At(y, 8)), f.Var("MOVD", asm.At(y, 0))}
	h.masks[0] = f.Var("MOVD", eachNibble)
	h.masks[1] = f.Var("SLD", 2, h.masks[0])

	// loop absorbs n blocks at a time, as often as count says, which has set the condition.
	loop := func(n int, count *asm.Value) {
		end := fmt.Sprint("after", n)
		f.Do("BEQ", end)
		f.Repeat(count, func() { h.absorb(n) })
		f.Label(end)
	}
	loop(powers, f.Var("SRDCC", 2, f.Op("MOVD", "blocks+24(FP)")))
	loop(1, f.Var("ANDCC", powers-1, f.Op("MOVD", "blocks+24(FP)")))

	y = f.Op("MOVD", "y+8(FP)")
	f.Do("MOVD", h.y.hi, asm.At(y, 0))
	f.Do("MOVD", h.y.lo, asm.At(y, 8))
}

// xor returns the sum of those terms that are not nil.
func (h *hasher) xor(terms ...*asm.Value) (sum *asm.Value) {
	for _, x := range terms {
		if sum == nil {
			sum = x
		} else if x != nil {
			sum = h.Op("XOR", x, sum)
		}
	}
	return sum
}

// absorb adds y to the first of n blocks, and sets it to the sum of their
// products with Hⁿ down to H.
func (h *hasher) absorb(n int) {
	blocks := make([]pair, n)
	for i := range blocks {
		blocks[i] = pair{h.Load("MOVD", asm.At(h.data, 16*i+8)), h.Load("MOVD", asm.At(h.data, 16*i))}
	}
	h.Set(h.y.lo, "XOR", blocks[0].lo, h.y.lo)
	h.Set(h.y.hi, "XOR", blocks[0].hi, h.y.hi)
	blocks[0] = h.y

	var products [3]pair
	for half := range products {
		var x []*asm.Value
		for _, b := range blocks {
			x = append(x, h.xor([][]*asm.Value{{b.lo}, {b.hi}, {b.lo, b.hi}}[half]...))
		}
		products[half] = h.multiplyDoublewords(x, half)
	}
	h.Set(h.data, "ADD", 16*n, h.data)

	low, high, middle := products[0], products[1], products[2]
	overlap := h.xor(low.hi, high.lo)
	z := [4]*asm.Value{low.lo, h.xor(middle.lo, low.lo, overlap), h.xor(middle.hi, high.hi, overlap), high.hi}
	// The bits are reversed, so z[0] and z[1] have the terms from x¹²⁸ up, and
	// x¹²⁸ is 1 + x + x² + x⁷.
	for i := range 2 {
		z[i+2] = h.xor(z[i+2], z[i])
		for _, power := range []int{1, 2, 7} {
			z[i+1] = h.xor(z[i+1], h.Op("SLD", 64-power, z[i]))
			z[i+2] = h.xor(z[i+2], h.Op("SRD", power, z[i]))
		}
	}
	h.Set(h.y.lo, "MOVD", z[2])
	h.Set(h.y.hi, "MOVD", z[3])
}

// multiplyDoublewords returns the sum of the products of x with one half of the key's powers.
func (h *hasher) multiplyDoublewords(x []*asm.Value, half int) pair {
	var products [3]*asm.Value
	for word := range products {
		var sums [3][2]*asm.Value
		for i, w := range x {
			if word == 1 {
				w = h.Op("SRD", 32, w)
			} else if word == 2 {
				w = h.xor(w, h.Op("SRD", 32, w))
			}
			power := len(x) - 1 - i
			h.multiplyWord(&sums, w, asm.At(h.key, ((3*power+half)*3+word)*3*2*4))
		}
		products[word] = h.interleave(sums)
	}
	middle := h.xor(products[:]...)
	return pair{h.xor(products[0], h.Op("SLD", 32, middle)), h.xor(products[1], h.Op("SRD", 32, middle))}
}

// multiplyWord adds the products of the low word of w and a word of the key to
// sums: for the even bits, the odd ones and their sum, the terms that belong
// under each mask. No factor has bit 31, which mullw would take for a sign.
func (h *hasher) multiplyWord(sums *[3][2]*asm.Value, w *asm.Value, key asm.Mem) {
	var x [3][2]*asm.Value
	for parity := range x {
		if parity == 1 {
			w = h.Op("SRD", 1, w)
		}
		for i, mask := range h.masks {
			if parity < 2 {
				x[parity][i] = h.Op("AND", mask, w)
			} else {
				x[parity][i] = h.xor(x[0][i], x[1][i])
			}
		}
		for j := range 2 {
			k := h.Op("MOVWZ", key.Plus(8*parity+4*j))
			for i, factor := range x[parity] {
				sums[parity][i^j] = h.xor(sums[parity][i^j], h.Op("MULLW", factor, k))
			}
		}
	}
}

// interleave returns the product that multiplyWord's sums stand for.
func (h *hasher) interleave(sums [3][2]*asm.Value) *asm.Value {
	var even, odd *asm.Value
	for i, mask := range h.masks {
		even = h.xor(even, h.Op("AND", mask, h.xor(sums[0][i], h.Op("SLD", 2, sums[1][1-i]))))
		odd = h.xor(odd, h.Op("AND", mask, h.xor(sums[0][i], sums[1][i], sums[2][i])))
	}
	return h.xor(even, h.Op("SLD", 1, odd))
}
