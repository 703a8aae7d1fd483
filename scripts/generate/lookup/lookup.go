// Package lookup generates table look-ups that read every entry.
package lookup

import (
	"fmt"
	"math/bits"

	"goppc/scripts/generate/asm"
)

// A Method is a way to choose between two values without a branch.
type Method int

const (
	Masks Method = iota
	Isel
	AltiVec
)

// Routine adds a look-up among count entries to file. Count is 8, 16 or 32, and ends
// the routine's name. Its declaration, in package narrow, says what it does.
func Routine(file *asm.File, method Method, count int) {
	file.Func(fmt.Sprint("lookup", count), 4*8, func(f *asm.Func) {
		const group = 8 // entries that one base register reaches
		dst, table, size, index := f.Arg("dst", 0), f.Arg("table", 8), f.Arg("size", 16), f.Arg("index", 24)
		offsets := []any{"R0", size}
		for len(offsets) < min(count, group+1) {
			offsets = append(offsets, f.Var("ADD", offsets[len(offsets)-1], size))
		}
		choosers := make([]chooser, bits.Len(uint(count-1)))
		for bit := range choosers {
			choosers[bit] = newChooser(f, method, index, bit)
		}

		step, load, store := 8, func(m asm.Mem) *asm.Value { return f.Op("MOVD", m) }, "MOVD"
		if method == AltiVec {
			step, load, store = 16, func(m asm.Mem) *asm.Value { return f.Vec("LVX", m) }, "STVX"
		}
		f.Repeat(f.Op("SRD", bits.TrailingZeros(uint(step)), size), func() {
			// Each bit of the index halves the candidates.
			base := table
			var candidates []*asm.Value
			for first := 0; first < count; first += group {
				if first > 0 {
					base = f.Op("ADD", offsets[group], base)
				}
				var entries []*asm.Value
				for _, offset := range offsets[:group] {
					entries = append(entries, load(asm.Indexed(base, offset)))
				}
				candidates = append(candidates, narrow(entries, choosers))
			}
			f.Do(store, narrow(candidates, choosers[bits.Len(group-1):]), asm.Indexed(dst, "R0"))
			f.Set(table, "ADD", step, table)
			f.Set(dst, "ADD", step, dst)
		})
	})
}

// A chooser returns x if one bit of the index is clear, and y if it is set.
type chooser func(x, y *asm.Value) *asm.Value

func newChooser(f *asm.Func, method Method, index *asm.Value, bit int) chooser {
	switch method {
	case Isel:
		field := fmt.Sprint("CR", bit)
		f.Do("CMP", f.Op("RLDICL", (64-bit)%64, index, 63), 0, field)
		return func(x, y *asm.Value) *asm.Value { return f.Op("ISEL", field+"EQ", x, y) }
	case AltiVec:
		// LVSL touches no memory. Its first byte is the low four bits of the address.
		first := f.Vec("LVSL", asm.Indexed(f.Op("RLDICL", (64-bit)%64, index, 63), "R0"))
		mask := f.VecVar("VCMPEQUB", f.Vec("VSPLTB", 0, first), f.Vec("VSPLTISB", 1))
		return func(x, y *asm.Value) *asm.Value { return f.Vec("VSEL", x, y, mask) }
	}
	mask := f.Var("SRAD", 63, f.Op("SLD", 63-bit, index))
	return func(x, y *asm.Value) *asm.Value { return f.Op("XOR", x, f.Op("AND", mask, f.Op("XOR", x, y))) }
}

// narrow chooses one of values, whose number is a power of two.
func narrow(values []*asm.Value, choosers []chooser) *asm.Value {
	for bit := 0; len(values) > 1; bit++ {
		var half []*asm.Value
		for i := 0; i < len(values); i += 2 {
			half = append(half, choosers[bit](values[i], values[i+1]))
		}
		values = half
	}
	return values[0]
}
