package mlkem

import (
	"bytes"
	"fmt"
	"slices"

	"goppc/scripts/generate/asm"
)

// A routine is a function under construction.
type routine struct {
	*asm.Func
	file   *asm.File
	name   string
	tables int
}

// define adds a routine whose arguments and results are so many doublewords.
func define(file *asm.File, name string, doublewords int, body func(*routine)) {
	file.Func(name, 8*doublewords, func(f *asm.Func) { body(&routine{Func: f, file: file, name: name}) })
}

// A table has a row of constants for each round of a loop.
type table struct {
	row  *asm.Value // the address of this round's
	name string
	rows [][]byte
}

func (r *routine) newTable(rounds int) *table {
	r.tables++
	name := fmt.Sprint(r.name, "Table", r.tables)
	return &table{r.Var("MOVD", "$"+name+"<>(SB)"), name, make([][]byte, rounds)}
}

// column adds an entry to each row, and returns its offset there.
func (t *table) column(entry func(round int) []byte) int {
	offset := len(t.rows[0])
	for round := range t.rows {
		t.rows[round] = append(t.rows[round], entry(round)...)
	}
	return offset
}

// endRound writes t out, and moves on to its next row if the rows differ.
func (r *routine) endRound(t *table) {
	rows := t.rows[:1]
	if slices.ContainsFunc(t.rows, func(row []byte) bool { return !bytes.Equal(row, rows[0]) }) {
		rows = t.rows
		r.Set(t.row, "ADD", len(rows[0]))
	}
	r.file.Data(t.name, slices.Concat(rows...))
}

// sweep runs body for so many rounds. After each, the pointers advance by step coefficients.
func (r *routine) sweep(rounds, step int, pointers []*asm.Value, body func(*table)) {
	t := r.newTable(rounds)
	r.Repeat(rounds, func() {
		body(t)
		for _, p := range pointers {
			r.Set(p, "ADD", 2*step)
		}
		r.endRound(t)
	})
}
