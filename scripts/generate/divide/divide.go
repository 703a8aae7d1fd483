// Package divide generates a batch of steps of the division of Bernstein and Yang,
// "Fast constant-time gcd computation and modular inversion" (2019), in the
// variant where delta starts at one half.
//
// A step halves g, after adding or subtracting f if g is odd. In the end g is
// zero and f is 1 or -1. The same steps on d and e, modulo m, keep d/f and e/g
// at the quotient. A batch of steps depends only on the lowest digits of f and g.
package divide

import (
	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/bounded"
)

// Batch is the number of steps in a batch, and of bits in a digit.
const Batch = 30

// A place in memory holds one digit of each of f, g, d, e and m, in that order.
const (
	placeOfD  = 2 * 4
	placeOfM  = 4 * 4
	placeSize = 5 * 4
)

// A transition over k steps takes (f, g) to its product with them, over 2^k.
// The sizes of the two entries in a row add up to at most 2^k.
type transition [2][2]*asm.Value

// halfBatch does half a batch of steps. Zeta is -delta - 1/2.
func halfBatch(f *asm.Func, zeta *asm.Value, low [2]*asm.Value) (t transition) {
	// A step treats the entries of a row as it does f or g, so one word holds all
	// three, each in a field. The entries start at 2^steps, so each halving is exact.
	const steps, field = Batch / 2, 20
	bounded.Signed(steps+2).Require(bounded.Signed(field), "a field")
	var words [2]*asm.Value
	for i := range words {
		words[i] = f.Op("ADD", f.Op("RLDICL", 0, low[i], 64-steps), f.Const(1<<(steps+(i+1)*field)))
	}
	x, y := words[0], words[1]
	for range steps {
		// If delta is positive and g is odd, the step exchanges f and g, and subtracts.
		positive, odd := f.Op("SRAD", 63, zeta), f.Op("NEG", f.Op("RLDICL", 0, y, 63))
		swap := f.Op("AND", positive, odd)
		y = f.Op("ADD", y, f.Op("AND", odd, f.Op("SUB", positive, f.Op("XOR", positive, x))))
		x = f.Op("ADD", x, f.Op("AND", swap, y))
		y = f.Op("SRAD", 1, y)
		f.Set(zeta, "ADD", -1, f.Op("XOR", swap, zeta))
	}
	for i, word := range []*asm.Value{x, y} {
		// Half of each lower field keeps a negative one from borrowing.
		word = f.Op("ADD", word, f.Const(1<<(field-1)+1<<(2*field-1)))
		t[i][0] = f.Op("ADDIS", -1<<(field-1)>>16, f.Op("RLDICL", 64-field, word, 64-field))
		t[i][1] = f.Op("SRAD", 2*field, word)
	}
	return t
}

// dot returns the low word of the product of a row and a column.
func dot(f *asm.Func, row [2]*asm.Value, x, y *asm.Value) *asm.Value {
	return f.Op("ADD", f.Op("MULLW", row[0], x), f.Op("MULLW", row[1], y))
}

// Routine adds divideBatch to file. Its declaration, in package narrow, says what it does.
func Routine(file *asm.File) {
	file.Func("divideBatch", 5*8, func(f *asm.Func) {
		place, top, zeta := f.Arg("low", 0), f.Arg("top", 8), f.Arg("zeta", 24)
		fg := [2]*asm.Value{f.Op("MOVW", asm.At(place, 0)), f.Op("MOVW", asm.At(place, 4))}
		first := halfBatch(f, zeta, fg)
		var next [2]*asm.Value
		for i, row := range first {
			next[i] = f.Op("SRAD", Batch/2, dot(f, row, fg[0], fg[1]))
		}
		second := halfBatch(f, zeta, next)
		f.Do("MOVD", zeta, "next+32(FP)")

		digit := bounded.Between(-1<<Batch, 1<<Batch) // and an entry of the whole transition
		var t [2][2]bounded.Int
		for i, row := range second {
			for j := range row {
				entry := f.Var("ADD", f.Op("MULLW", row[0], first[0][j]), f.Op("MULLW", row[1], first[1][j]))
				t[i][j] = bounded.New(f, entry, digit)
			}
		}
		load := func(offset int) bounded.Int { return bounded.New(f, f.Op("MOVW", asm.At(place, offset)), digit) }
		products := func(offset int) (sums [2]bounded.Int) {
			x, y := load(offset), load(offset+4)
			for i, row := range t {
				sums[i] = row[0].Mul(x).Add(row[1].Mul(y))
			}
			return sums
		}
		carry := bounded.Signed(64 - Batch)
		var carries [4]bounded.Int // for f, g, d and e
		setCarry := func(i int, sum bounded.Int) {
			if carries[i].Value == nil {
				carries[i] = bounded.New(f, f.Scratch(), carry)
			}
			f.Set(carries[i].Value, "SRAD", Batch, sum.Value)
		}

		// Both d and e stay between -2m and m, because each that is negative first gains
		// m. Up to 2^Batch fewer of m then make the sums divisible.
		var multiples [2]bounded.Int
		negativeD := f.Op("SRAD", 63, f.Op("MOVW", asm.At(top, placeOfD)))
		negativeE := f.Op("SRAD", 63, f.Op("MOVW", asm.At(top, placeOfD+4)))
		inverse, m := f.Op("MOVD", "inverse+16(FP)"), load(placeOfM)
		for i, sum := range products(placeOfD) {
			gained := f.Op("ADD", f.Op("AND", negativeD, t[i][0].Value), f.Op("AND", negativeE, t[i][1].Value))
			excess := f.Op("RLDICL", 0, f.Op("ADD", gained, f.Op("MULLW", inverse, sum.Value)), 64-Batch)
			multiples[i] = bounded.New(f, f.Var("SUB", excess, gained), digit.Minus(bounded.Unsigned(Batch)))
			setCarry(2+i, sum.Add(multiples[i].Mul(m)))
		}
		for i, sum := range products(0) {
			setCarry(i, sum)
		}

		f.Label("place")
		fgSums, deSums := products(placeSize), products(placeSize+placeOfD)
		m = load(placeSize + placeOfM)
		for i, sum := range []bounded.Int{fgSums[0], fgSums[1], deSums[0].Add(multiples[0].Mul(m)), deSums[1].Add(multiples[1].Mul(m))} {
			sum = sum.Add(carries[i])
			f.Do("MOVW", sum.Low(Batch).Value, asm.At(place, 4*i))
			setCarry(i, sum)
		}
		f.Set(place, "ADD", placeSize, place)
		f.Do("CMPU", place, top)
		f.Do("BLT", "place")
		for i, c := range carries {
			f.Do("MOVW", c.Value, asm.At(place, 4*i))
		}
	})
}
