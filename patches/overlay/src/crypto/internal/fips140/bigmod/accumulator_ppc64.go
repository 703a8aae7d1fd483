// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nofixedmul && !purego

package bigmod

import "crypto/internal/fips140/narrow"

// Digits are at most 2^28 in size, and their number n is a multiple of blockDigits.
// Montgomery's factor is S = 2^(digitBits*n), which is at least 4m. A product of
// two numbers between -m and m is then between them too, with no subtraction.

const digitBias = 1 << (digitBits - 1)

// A cell holds a digit of the modulus and one of the accumulator.
type cell struct{ modulus, value int32 }

// An accumulator is a number that can be multiplied modulo m.
type accumulator struct {
	cells   []cell
	columns []int64 // the sums of products, twice as many
	spare   []int32 // room for an operand
	inverse uint    // -1/m, shifted to the top of the low 32 bits
}

// preallocDigits are enough for preallocTarget bits.
const preallocDigits = 6 * blockDigits

// An accumulatorSpace keeps an accumulator on the stack.
type accumulatorSpace struct {
	cells   [preallocDigits]cell
	columns [2 * preallocDigits]int64
	spare   [preallocDigits + narrow.AlignSlack]int32
}

// sized returns n elements, from space if it has them.
func sized[T any](space []T, n int) []T {
	if n <= len(space) {
		return space[:n]
	}
	return make([]T, n)
}

func (s *accumulatorSpace) accumulator(m *Modulus) accumulator {
	n := len(m.narrow.digits)
	cells := sized(s.cells[:], n)
	for i, digit := range m.narrow.digits {
		cells[i].modulus = digit
	}
	return accumulator{cells, sized(s.columns[:], 2*n), narrow.Aligned(sized(s.spare[:], n+narrow.AlignSlack)), m.m0inv << (32 - digitBits)}
}

// split returns the digits of x * 2^shift, in a.spare.
func (a *accumulator) split(x []uint, shift int) []int32 {
	narrow.Split(a.spare, x, digitBits, uint(shift), digitBias)
	return a.spare
}

func (a *accumulator) set(digits []int32) {
	for i, digit := range digits[:len(a.cells)] {
		a.cells[i].value = digit
	}
}

func (a *accumulator) get(digits []int32) {
	digits = digits[:len(a.cells)]
	for i := range digits {
		digits[i] = a.cells[i].value
	}
}

// result sets out to a modulo m.
func (a *accumulator) result(out *Nat, m *Modulus) {
	a.get(a.spare)
	narrow.Join(out.resetFor(m).limbs, a.spare, digitBits, m.nat.limbs)
}

// multiplyRows adds to the columns the product of the accumulator, which has so
// many blocks, and of as many blocks of rows as there are sweeps. If fresh is not
// zero, it takes the columns for empty. It always takes those for empty that no
// earlier row has reached.
//
//go:noescape
func multiplyRows(columns *int64, cells *cell, rows *int32, blocks, sweeps, fresh int)

// squareRows is multiplyRows for a square. Its rows are the first blocks of the
// accumulator, and it adds their products with themselves and with all later digits.
//
//go:noescape
func squareRows(columns *int64, cells *cell, blocks, sweeps, fresh int)

// reduceRows adds multiples of the modulus that clear so many blocks of columns.
// If finish is not zero, it clears one more, and the rest become the accumulator.
//
//go:noescape
func reduceRows(columns *int64, cells *cell, inverse uint, blocks, sweeps, finish int)

// windowShort does the whole of window, for an accumulator of shortDigits.
//
//go:noescape
func windowShort(columns *int64, cells *cell, rows *int32, inverse uint, squarings int)

// window squares a at least once, and then multiplies it by y.
func (a *accumulator) window(squarings int, y []int32) {
	if len(a.cells) == shortDigits {
		windowShort(&a.columns[0], &a.cells[0], &y[:shortDigits][0], a.inverse, squarings)
		return
	}
	for range squarings {
		a.square()
	}
	a.multiply(y)
}

func (a *accumulator) square() { a.multiply(nil) }

// No row adds more than two products to a column, and no column gets more than n
// from a multiplication and n from its reduction. Long numbers go in parts, with
// carries between them.

// part returns how many rows may be added between two carries.
func (a *accumulator) part() int {
	if len(a.cells) > maxProducts {
		return maxProducts / 2
	}
	return len(a.cells)
}

func blocks(digits int) int { return int(uint32(digits) / blockDigits) }

// multiply sets a to a*y/S, or to a*a/S if y is nil.
func (a *accumulator) multiply(y []int32) {
	n, part := len(a.cells), a.part()
	for row, fresh := 0, 1; row < n; row, fresh = row+part, 0 {
		rows := min(part, n-row)
		if y == nil {
			squareRows(&a.columns[2*row], &a.cells[row], blocks(n-row), blocks(rows), fresh)
		} else {
			multiplyRows(&a.columns[row], &a.cells[0], &y[row : row+rows][0], blocks(n), blocks(rows), fresh)
		}
		if 2*n > maxProducts {
			a.carry(row, row+rows+n)
		}
	}
	a.reduce()
}

// reduce sets a to the columns over S. It takes the last of them for zero.
func (a *accumulator) reduce() {
	n, part, row := len(a.cells), a.part(), 0
	for ; n-row > part; row += part {
		reduceRows(&a.columns[row], &a.cells[0], a.inverse, blocks(n), blocks(part), 0)
		a.carry(row+part, row+part+n)
	}
	reduceRows(&a.columns[row], &a.cells[0], a.inverse, blocks(n), blocks(n-row)-1, 1)
}

// carry moves all but a digit of each column in a range into the next, up to the
// last. It leaves out those near either end, which never fill up.
func (a *accumulator) carry(from, to int) {
	columns := a.columns[max(from, maxProducts/2):min(to, len(a.columns)-maxProducts/2)]
	var carry int64
	for i, column := range columns[:len(columns)-1] {
		carry += column
		columns[i] = carry & (1<<digitBits - 1)
		carry >>= digitBits
	}
	columns[len(columns)-1] += carry
}
