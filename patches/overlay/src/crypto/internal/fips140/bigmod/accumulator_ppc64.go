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

// squareShort does the whole of square, for an accumulator of shortDigits.
//
//go:noescape
func squareShort(columns *int64, cells *cell, inverse uint, times int)

// square sets a to a*a/S, at least once.
func (a *accumulator) square(times int) {
	if len(a.cells) == shortDigits {
		squareShort(&a.columns[0], &a.cells[0], a.inverse, times)
		return
	}
	for range times {
		a.multiply(nil)
	}
}

// multiply sets a to a*y/S, or to a*a/S if y is nil.
func (a *accumulator) multiply(y []int32) {
	n := len(a.cells)
	if n > maxProducts/2 {
		a.multiplyInParts(y)
		return
	}
	columns, cells, blocks := &a.columns[0], &a.cells[0], int(uint32(n)/blockDigits)
	if y == nil {
		squareRows(columns, cells, blocks, blocks, 1)
	} else {
		multiplyRows(columns, cells, &y[:n][0], blocks, blocks, 1)
	}
	reduceRows(columns, cells, a.inverse, blocks, blocks-1, 1)
}

// multiplyInParts is multiply with carries before a column can overflow. No row
// adds more than two products to a column, and no column gets more than n from
// the multiplication and n from the reduction.
func (a *accumulator) multiplyInParts(y []int32) {
	const half = maxProducts / 2
	n := len(a.cells)
	blocks, part := n/blockDigits, n
	if n > maxProducts {
		part = half
	}
	// The columns that are less than half from either end never fill up.
	carry := func(from, to int) { carryColumns(a.columns[max(from, half):min(to, 2*n-half)]) }

	for row, fresh := 0, 1; row < n; row, fresh = row+part, 0 {
		rows := min(part, n-row)
		if y == nil {
			squareRows(&a.columns[2*row], &a.cells[row], blocks-row/blockDigits, rows/blockDigits, fresh)
		} else {
			multiplyRows(&a.columns[row], &a.cells[0], &y[row : row+rows][0], blocks, rows/blockDigits, fresh)
		}
		carry(row, row+rows+n)
	}
	row := 0
	for ; n-row > part; row += part {
		reduceRows(&a.columns[row], &a.cells[0], a.inverse, blocks, part/blockDigits, 0)
		carry(row+part, row+part+n)
	}
	reduceRows(&a.columns[row], &a.cells[0], a.inverse, blocks, (n-row)/blockDigits-1, 1)
}

// carryColumns moves all but a digit of each column into the next, up to the last.
func carryColumns(columns []int64) {
	var carry int64
	for i, column := range columns[:len(columns)-1] {
		carry += column
		columns[i] = carry & (1<<digitBits - 1)
		carry >>= digitBits
	}
	columns[len(columns)-1] += carry
}
