// Package montgomery generates Montgomery multiplication for moduli of any
// length, on digits between -2^28 and 2^28.
//
// A sweep multiplies Rows digits, held in registers, by a whole number, and adds
// the products to 64-bit columns in memory. The number slides through as many
// registers again, so a column costs two loads and a store besides its products.
package montgomery

import (
	"fmt"
	"slices"

	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/bounded"
)

const (
	Width = 29 // bits in a digit
	Rows  = 12 // digits in a block

	ShortBlocks = 3 // in the numbers that windowShort takes
)

// MaxProducts returns how many products of digits a column can take between two
// carries, in whole blocks.
func MaxProducts() int {
	digit := bounded.Signed(Width)
	product := digit.Times(digit)
	// A column also takes carries, from the reduction and from two passes over the
	// columns, and one product each with the top digits, which have a bit more.
	column := bounded.Signed(64 - Width).Scaled(4).Plus(product.Scaled(4))
	count := 0
	for column.Plus(product.Scaled(int64(count + Rows))).Within(bounded.Signed(64)) {
		count += Rows
	}
	return count
}

// A cell holds a digit of the modulus and one of the accumulator, so that one
// register points at both.
const (
	modulusDigit     = 0
	accumulatorDigit = 4
	cellSize         = 8
	columnSize       = 8
)

// A routine is a function with doubleword arguments, which it uses as its variables.
type routine struct {
	*asm.Func
	arguments []string
	labels    int
}

func define(file *asm.File, name string, arguments []string, body func(r *routine)) {
	file.Func(name, 8*len(arguments), func(f *asm.Func) {
		f.UseR31 = true
		body(&routine{Func: f, arguments: arguments})
	})
}

func (r *routine) slot(name string) string {
	return fmt.Sprintf("%s+%d(FP)", name, 8*slices.Index(r.arguments, name))
}

// take returns an argument, and adds step to it for the next time.
func (r *routine) take(name string, step int) *asm.Value {
	v := r.Var("MOVD", r.slot(name))
	if step != 0 {
		r.Do("MOVD", r.Op("ADD", step, v), r.slot(name))
	}
	return v
}

// unless adds body, to be skipped if the argument is zero.
func (r *routine) unless(name string, body func()) {
	r.labels++
	label := fmt.Sprint("skip", r.labels)
	r.Do("CMP", r.take(name, 0), 0)
	r.Do("BEQ", label)
	body()
	r.Label(label)
}

// countDown takes one off an argument, and leaves in CR0 whether none is left.
func (r *routine) countDown(name string) {
	r.Do("MOVD", r.Op("ADDCCC", -1, r.take(name, 0)), r.slot(name))
}

// A sweep has every register in use.
type sweep struct {
	*routine
	columns, cells *asm.Value // pointers, which follow the loop over whole blocks
	digit          int        // which of a cell's digits slides
	skip           int        // the digits of a square that earlier sweeps have done, unless the pointers are past them
	rows, window   [Rows]*asm.Value
	sum            *asm.Value

	fresh    bool // the columns hold nothing yet
	squaring bool // row i is twice digit i of the window, and starts there
	carried  bool // sum holds a carry into the next column
	finishes bool // the columns become the accumulator's digits, each with a carry
}

func (r *routine) newSweep(s sweep) *sweep {
	s.routine, s.sum = r, r.Scratch()
	for i := range Rows {
		s.rows[i], s.window[i] = r.Scratch(), r.Scratch()
	}
	return &s
}

// at is the register for digit j of the sliding number.
func (s *sweep) at(j int) *asm.Value { return s.window[j%Rows] }

func (s *sweep) column(c int) asm.Mem { return asm.At(s.columns, (2*s.skip+c)*columnSize) }

// A summand is an instruction that lacks only its result.
type summand struct {
	op       string
	operands []any
}

// products lists those in column c with rows from last down to first.
func (s *sweep) products(c, last, first int) []summand {
	var products []summand
	for i := last; i >= first; i-- {
		if j := c - i; j >= 0 && !s.squaring || j > i {
			products = append(products, summand{"MULLW", []any{s.rows[i], s.at(j)}})
		} else if j == i {
			products = append(products, summand{"MULLW", []any{s.at(j), s.at(j)}})
		}
	}
	return products
}

// add adds summands to sum, or if that is empty puts them there. It alternates
// between two spare registers, so that no addition directly follows its product.
// The first may be an operand of the first summand.
func (s *sweep) add(summands []summand, empty bool, spare ...*asm.Value) {
	var waiting *asm.Value
	for i, x := range summands {
		if empty {
			s.Set(s.sum, x.op, x.operands...)
			empty = false
			continue
		}
		s.Set(spare[i%2], x.op, x.operands...)
		if waiting != nil {
			s.Set(s.sum, "ADD", waiting, s.sum)
		}
		waiting = spare[i%2]
	}
	if waiting != nil {
		s.Set(s.sum, "ADD", waiting, s.sum)
	}
}

// loadRows takes the next block from the argument rows.
func (s *sweep) loadRows() {
	rows := s.take("rows", Rows*4)
	for i, row := range s.rows {
		s.Set(row, "MOVWZ", asm.At(rows, 4*i))
	}
}

func (s *sweep) loadDigit(c int) {
	s.Set(s.at(c), "MOVWZ", asm.At(s.cells, (s.skip+c)*cellSize+s.digit))
}

// addColumn does column c, with the rows from first on. If those include row 0,
// the window moves on by a digit. The oldest digit is used first and the newest
// loaded last, so that their two registers are spare in between.
func (s *sweep) addColumn(c, first int, hasOld bool) {
	summands := s.products(c, Rows-1, max(first, 1))
	if old := (summand{"MOVD", []any{s.column(c)}}); hasOld {
		summands = slices.Insert(summands, min(1, len(summands)), old)
	}
	s.add(summands, !s.carried, s.at(c+1), s.at(c))
	s.carried = s.finishes
	if first == 0 {
		s.loadDigit(c)
		if s.squaring && c < Rows {
			s.Set(s.rows[c], "ADD", s.at(c), s.at(c))
		}
		s.add(s.products(c, 0, 0), summands == nil, s.at(c+1))
	}
	if !s.finishes {
		s.Do("MOVD", s.sum, s.column(c))
		return
	}
	digit := s.at(c + 1)
	s.Set(digit, "SLW", 32-Width, s.sum)
	s.Set(digit, "SRAW", 32-Width, digit)
	s.Do("MOVW", digit, s.result(c))
	s.Set(s.sum, "SUB", digit, s.sum)
	s.Set(s.sum, "SRAD", Width, s.sum)
}

// result is the digit of the accumulator that column c of the last sweep becomes.
func (s *sweep) result(c int) asm.Mem { return asm.At(s.cells, (c-Rows)*cellSize+accumulatorDigit) }

func (s *sweep) block(b int) {
	for c := b * Rows; c < (b+1)*Rows; c++ {
		s.addColumn(c, 0, !s.fresh)
	}
}

// loop does as many blocks as CTR says, from block b on. The pointers move so
// that the block after them is block b again.
func (s *sweep) loop(b int) {
	s.labels++
	label := fmt.Sprint("blocks", s.labels)
	s.Label(label)
	s.block(b)
	s.Set(s.columns, "ADD", Rows*columnSize, s.columns)
	s.Set(s.cells, "ADD", Rows*cellSize, s.cells)
	s.Do("BDNZ", label)
}

// tail does block b, which is past the end of the sliding number.
func (s *sweep) tail(b int, hasOld bool) {
	for i := range Rows - 1 {
		s.addColumn(b*Rows+i, i+1, hasOld)
	}
	if last := (b+1)*Rows - 1; s.finishes {
		s.Do("MOVW", s.sum, s.result(last))
	} else if !hasOld {
		s.Do("MOVD", "R0", s.column(last))
	}
}

// reducingBlock is block 0 of a reduction. It chooses each row so that its column
// becomes a multiple of the radix, and leaves the last carry in sum.
func (s *sweep) reducingBlock() {
	inverse := s.rows[Rows-1]
	for c, row := range s.rows {
		summands := append([]summand{{"MOVD", []any{s.column(c)}}}, s.products(c, c-1, 1)...)
		s.add(summands, c == 0, row, s.at(c))
		s.loadDigit(c)
		s.add(s.products(c, min(c-1, 0), 0), false, row)
		if c == 0 || row == inverse {
			s.Set(inverse, "MOVD", s.slot("inverse"))
		}
		s.Set(row, "MULLW", inverse, s.sum)
		s.Set(row, "SRAW", 32-Width, row)
		s.add(s.products(c, c, c), false, s.at(c+1))
		s.Set(s.sum, "SRAD", Width, s.sum)
	}
	s.carried = true
}

// Routines adds four functions to file. Their declarations, in package bigmod,
// say what they do.
func Routines(file *asm.File) {
	// sweeps adds a loop of them, after a fresh one if that argument says so.
	sweeps := func(r *routine, one func(fresh bool)) {
		r.unless("fresh", func() {
			one(true)
			r.Do("BEQ", "done")
		})
		r.Label("next")
		one(false)
		r.Do("BNE", "next")
		r.Label("done")
	}

	define(file, "multiplyRows", []string{"columns", "cells", "rows", "blocks", "sweeps", "fresh"}, func(r *routine) {
		sweeps(r, func(fresh bool) {
			r.countDown("sweeps")
			r.Do("MOVD", r.Op("ADD", -1, r.take("blocks", 0)), "CTR")
			s := r.newSweep(sweep{columns: r.take("columns", Rows*columnSize), cells: r.take("cells", 0), digit: accumulatorDigit, fresh: fresh})
			s.loadRows()
			s.block(0)
			s.loop(1)
			s.tail(1, false)
		})
	})

	define(file, "squareRows", []string{"columns", "cells", "blocks", "sweeps", "fresh"}, func(r *routine) {
		sweeps(r, func(fresh bool) {
			r.countDown("sweeps")
			whole := r.Op("ADD", -2, r.take("blocks", -1))
			r.Do("MOVD", whole, "CTR")
			r.Do("CMP", whole, 0, "CR1")
			s := r.newSweep(sweep{
				columns: r.take("columns", 2*Rows*columnSize), cells: r.take("cells", Rows*cellSize),
				digit: accumulatorDigit, fresh: fresh, squaring: true,
			})
			s.block(0)
			if !fresh {
				r.Do("BGE", "CR1", "long")
				s.tail(1, false)
				r.Do("RET")
				r.Label("long")
			}
			s.block(1)
			tail := fmt.Sprint("tail", r.labels)
			r.Do("BEQ", "CR1", tail)
			s.loop(2)
			r.Label(tail)
			s.tail(2, false)
		})
	})

	define(file, "reduceRows", []string{"columns", "cells", "inverse", "blocks", "sweeps", "finish"}, func(r *routine) {
		one := func(finishes bool) {
			r.Do("MOVD", r.Op("ADD", -1, r.take("blocks", 0)), "CTR")
			s := r.newSweep(sweep{columns: r.take("columns", Rows*columnSize), cells: r.take("cells", 0), digit: modulusDigit, finishes: finishes})
			s.reducingBlock()
			if !finishes {
				s.add([]summand{{"MOVD", []any{s.column(Rows)}}}, false, s.at(0))
				r.Do("MOVD", s.sum, s.column(Rows))
				s.carried = false
			}
			s.loop(1)
			s.tail(1, true)
		}
		r.unless("sweeps", func() {
			r.Label("next")
			r.countDown("sweeps")
			one(false)
			r.Do("BNE", "next")
		})
		r.unless("finish", func() { one(true) })
	})

	define(file, "windowShort", []string{"columns", "cells", "rows", "inverse", "squarings"}, windowShort)
}

// windowShort is for the primes of a 2048-bit key. Its sweeps have no inner
// loop, and it still fits an instruction cache of 32 KB.
func windowShort(r *routine) {
	columns, cells := r.take("columns", 0), r.take("cells", 0)
	rest := func(s *sweep, blocks int, hasOld bool) {
		for b := 1; b < blocks; b++ {
			s.block(b)
		}
		s.tail(blocks, hasOld)
	}
	nextColumns := func() { r.Set(columns, "ADD", Rows*columnSize, columns) }
	firstColumns := func() { r.Set(columns, "MOVD", r.slot("columns")) }

	r.Label("square")
	for i := range ShortBlocks {
		s := r.newSweep(sweep{columns: columns, cells: cells, digit: accumulatorDigit, skip: i * Rows, fresh: i == 0, squaring: true})
		s.block(0)
		rest(s, ShortBlocks-i, false)
	}

	reduce := func(finishes bool) {
		s := r.newSweep(sweep{columns: columns, cells: cells, digit: modulusDigit, finishes: finishes})
		s.reducingBlock()
		rest(s, ShortBlocks, true)
	}
	r.Label("reduce")
	r.Repeat(ShortBlocks-1, func() {
		reduce(false)
		nextColumns()
	})
	reduce(true)
	firstColumns()
	r.countDown("squarings")
	r.Do("BGT", "square")
	r.Do("BLT", "done")

	multiply := func(fresh bool) {
		s := r.newSweep(sweep{columns: columns, cells: cells, digit: accumulatorDigit, fresh: fresh})
		s.loadRows()
		s.block(0)
		rest(s, ShortBlocks, false)
		nextColumns()
	}
	multiply(true)
	r.Repeat(ShortBlocks-1, func() { multiply(false) })
	firstColumns()
	r.Do("JMP", "reduce")
	r.Label("done")
}
