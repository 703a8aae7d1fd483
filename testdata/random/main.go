// This is the fixed half of a random program. The test generates functions, and
// main prints a digest of what each computes from seeded inputs.
package main

//lint:file-ignore U1000 the generated half uses these

// A function is generated. On ppc64 the narrow parameters after uint64b are on the stack.
type function func(m *memory, trips int,
	int8a int8, int16a int16, int32a int32, int64a int64, uint8a uint8, uint16a uint16, uint32a uint32, uint64a uint64,
	int64b int64, uint64b uint64, int8b int8, int16b int16, int32b int32, uint8b uint8, uint16b uint16, uint32b uint32,
	float32a float32, float64a float64) (uint64, uint64, uint64)

var functions []function

func main() {
	var in source
	var inputs [48]struct{ args, cells cells }
	for i := range inputs {
		inputs[i].args.fill(&in)
		inputs[i].cells.fill(&in)
	}
	fresh := new(tables)
	fresh.fill(&in)

	m := &memory{tables: *fresh}
	for _, f := range functions {
		m.digest = 0
		for i := range inputs {
			m.cells = inputs[i].cells
			call(f, m, i%3, &inputs[i].args)
			m.cells.addTo(&m.digest)
		}
		if m.tablesWritten {
			m.tables.addTo(&m.digest)
			m.tables, m.tablesWritten = *fresh, false
		}
		println(m.digest)
	}
}

func call(f function, m *memory, trips int, a *cells) {
	defer func() {
		if recover() != nil {
			print("panic ")
		}
	}()
	x, y, z := f(m, trips,
		soil(a.int8[0]), soil(a.int16[0]), soil(a.int32[0]), a.int64[0], soil(a.uint8[0]), soil(a.uint16[0]), soil(a.uint32[0]), a.uint64[0],
		a.int64[1], a.uint64[1], a.int8[1], a.int16[1], a.int32[1], a.uint8[1], a.uint16[1], a.uint32[1],
		a.float32[0], a.float64[0])
	m.add(x)
	m.add(y)
	m.add(z)
}

// The product of these is 1.
var factor, inverse uint64 = golden, 0xf1de_83e1_9937_733d

// soil returns x, and leaves junk above it in its register.
func soil[T integer](x T) T { return x * T(factor) * T(inverse) }
