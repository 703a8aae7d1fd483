// Package lookup generates a table look-up that reads every entry.
package lookup

import "goppc/scripts/generate/asm"

// A Method is a way to choose between two values without a branch.
type Method int

const (
	Masks Method = iota
	Isel
	AltiVec
)

// group is how many entries are taken together: CR has that many fields.
const group = 8

// Routine adds lookup(dst, table, size, groups, index) to file. Its
// declaration, in package narrow, says what it does.
func Routine(file *asm.File, method Method) {
	file.Func("lookup", 5*8, func(f *asm.Func) {
		dst, table, size, groups, index := f.Arg("dst", 0), f.Arg("table", 8), f.Arg("size", 16), f.Arg("groups", 24), f.Arg("index", 32)
		offsets := []any{"R0"} // of the entries of a group, and of the next group
		for i := range group {
			offsets = append(offsets, f.Var("ADD", offsets[i], size))
		}
		step, shift := 8, 3
		var indexes, one *asm.Value // index in each byte, and 1
		if method == AltiVec {
			step, shift = 16, 4
			// The first byte that LVSL gives is the low four bits of an address.
			nibble := func(x *asm.Value) *asm.Value { return f.Vec("VSPLTB", 0, f.Vec("LVSL", asm.Indexed(x, "R0"))) }
			high := f.Vec("VSLB", nibble(f.Op("SRD", 4, index)), f.Vec("VSPLTISB", 4))
			indexes, one = f.VecVar("VOR", high, nibble(index)), f.VecVar("VSPLTISB", 1)
		}
		steps := f.Var("SRD", shift, size)

		f.Label("group")
		var masks [group]*asm.Value
		for i := range masks {
			switch method {
			case Masks:
				masks[i] = f.Var("SRAD", 63, f.Op("ADD", -1, f.Op("XOR", i, index)))
			case Isel:
				f.Do("CMP", index, i, conditionField(i))
			case AltiVec:
				f.Set(indexes, "VSUBUBM", indexes, one)
				masks[i] = f.VecVar("VCMPEQUB", indexes, f.Vec("VSPLTISB", -1))
			}
		}
		from, to := f.Var("MOVD", table), f.Var("MOVD", dst)
		f.Repeat(steps, func() {
			if method == AltiVec {
				x := f.Vec("LVX", asm.Indexed(to, "R0"))
				for i, mask := range masks {
					x = f.Vec("VSEL", x, f.Vec("LVX", asm.Indexed(from, offsets[i])), mask)
				}
				f.Do("STVX", x, asm.Indexed(to, "R0"))
			} else {
				x := f.Op("MOVD", asm.At(to, 0))
				var entries [group]*asm.Value
				for i := range entries {
					entries[i] = f.Op("MOVD", asm.Indexed(from, offsets[i]))
				}
				for i, entry := range entries {
					if method == Isel {
						x = f.Op("ISEL", conditionField(i)+"EQ", entry, x)
					} else {
						x = f.Op("OR", f.Op("AND", masks[i], entry), x)
					}
				}
				f.Do("MOVD", x, asm.At(to, 0))
			}
			f.Set(from, "ADD", step, from)
			f.Set(to, "ADD", step, to)
		})
		f.Set(table, "ADD", offsets[group], table)
		f.Set(index, "ADD", -group, index)
		f.Set(index, "RLDICL", 0, index, 1) // Masks needs it positive
		f.Set(groups, "ADDCCC", -1, groups)
		f.Do("BNE", "group")
	})
}

func conditionField(i int) string { return "CR" + string(rune('0'+i)) }
