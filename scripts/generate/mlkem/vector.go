package mlkem

import (
	"encoding/binary"
	"slices"

	"goppc/scripts/generate/asm"
)

// A vector keeps eight signed coefficients in an AltiVec register.
type vector struct {
	*routine
	zero, q *asm.Value
	offsets map[int]*asm.Value
	// The patterns of pairUp, by their bytes.
	patterns map[string]*asm.Value
}

const (
	vectorLanes = 8
	vectorRadix = 1 << 16 % q // what dot's reduction divides by
)

func newVector(r *routine) unit {
	v := &vector{routine: r, offsets: map[int]*asm.Value{}, patterns: map[string]*asm.Value{}}
	v.zero, v.q = v.VecVar("VSPLTISH", 0), v.fixed(splat(q))
	return v
}

func halfwords(lane func(int) int64) (b []byte) {
	for i := range vectorLanes {
		b = binary.BigEndian.AppendUint16(b, uint16(lane(i)))
	}
	return b
}

func splat(x int64) []byte { return halfwords(func(int) int64 { return x }) }

// selecting returns the pattern with which vperm fills each lane from the given one of sixteen.
func selecting(source func(lane int) int) []byte {
	return halfwords(func(lane int) int64 { return int64(source(lane))*0x0202 + 1 })
}

// fixed returns a variable that holds the given bytes.
func (v *vector) fixed(b []byte) *asm.Value {
	t := v.newTable(1)
	t.column(func(int) []byte { return b })
	v.endRound(t)
	return v.VecVar("LVX", v.at(t.row, 0))
}

func (v *vector) at(base *asm.Value, bytes int) asm.Mem {
	if bytes == 0 {
		return asm.Indexed(base, "R0")
	}
	if v.offsets[bytes] == nil {
		v.offsets[bytes] = v.Load("MOVD", bytes)
	}
	return asm.Indexed(base, v.offsets[bytes])
}

func (v *vector) shape() (lanes, block int, limit span) { return vectorLanes, 32, int16s }

func (v *vector) load(base *asm.Value, offset int, in span) value {
	return value{v.Vec("LVX", v.at(base, 2*offset)), in.Checked(int16s)}
}

func (v *vector) store(x value, base *asm.Value, offset int) {
	v.Do("STVX", x.reg, v.at(base, 2*offset))
}

func (v *vector) add(x, y value) value {
	return value{v.Vec("VADDUHM", x.reg, y.reg), x.Plus(y.span).Checked(int16s)}
}

func (v *vector) sub(x, y value) value {
	return value{v.Vec("VSUBUHM", x.reg, y.reg), x.Minus(y.span).Checked(int16s)}
}

// times is Barrett's multiplication. With r the integer nearest to -2¹⁵w/q,
// the result is xw + q×round(xr/2¹⁵). It is within q/2 of x(2¹⁵w + qr)/2¹⁵, which
// is small, so the low halves of the two products are enough.
func (v *vector) times(t *table, w constant) func(value) value {
	centered := func(round, lane int) int64 { return mod(w(round, lane)+q/2) - q/2 }
	slack := only(0)
	ratio := func(round, lane int) int64 {
		scaled := centered(round, lane) << 15
		remainder := mod(scaled+q/2) - q/2
		slack = slack.Or(only(remainder))
		return (remainder - scaled) / q
	}
	column := func(c constant) *asm.Value {
		return v.Vec("LVX", v.at(t.row, t.column(func(round int) []byte {
			return halfwords(func(lane int) int64 { return c(round, lane) })
		})))
	}
	ratios, factors := column(ratio), column(centered)
	return func(x value) value {
		quotient := v.Vec("VMHRADDSHS", x.reg, ratios, v.zero)
		product := v.Vec("VMLADDUHM", x.reg, factors, v.zero)
		bound := (x.Times(slack).Magnitude() + q<<14) >> 15
		return value{v.Vec("VMLADDUHM", quotient, v.q, product), between(-bound, bound).Checked(int16s)}
	}
}

// normalize takes the lesser of x and x+q as unsigned numbers.
func (v *vector) normalize(x value) value {
	x.Checked(between(-q, q-1))
	return value{v.Vec("VMINUH", x.reg, v.Vec("VADDUHM", x.reg, v.q)), reduced}
}

// pairUp returns the coefficients of x and y, ordered so that the second
// register has those that are length after the first's. For a length of a
// whole register or more, that is their order in memory.
func (v *vector) pairUp(t *table, x, y placed, length int) (placed, placed) {
	places := slices.Concat(x.places, y.places)
	want := slices.Sorted(slices.Values(places))
	if length < vectorLanes {
		slices.SortStableFunc(want, func(a, b int) int { return a&length - b&length })
	}
	if slices.Equal(want, places) {
		return x, y
	}
	gather := func(want []int) placed {
		pattern := selecting(func(lane int) int { return slices.Index(places, want[lane]) })
		if v.patterns[string(pattern)] == nil {
			v.patterns[string(pattern)] = v.Vec("LVX", v.at(t.row, t.column(func(int) []byte { return pattern })))
		}
		return placed{value{v.Vec("VPERM", x.reg, y.reg, v.patterns[string(pattern)]), x.Or(y.span)}, want}
	}
	return gather(want[:vectorLanes]), gather(want[vectorLanes:])
}

// A vector factor has b₀, b₁γ for each pair b₀, b₁, and after all those b₁, b₀,
// each times vectorRadix. So one vmsumshm yields a coefficient of four products.
func (v *vector) prepare(in span) (out span) {
	const step = 2 * vectorLanes
	out = only(0)
	f, p := v.Arg("f", 0), v.Arg("p", 8)
	swap := v.fixed(selecting(func(lane int) int { return lane ^ 1 }))
	v.sweep(n/step, step, []*asm.Value{f, p}, func(t *table) {
		scaled := v.times(t, always(vectorRadix))
		var products [][2]value
		for offset := 0; offset < step; offset += vectorLanes {
			b := v.load(p, offset, in)
			twisted := v.times(t, func(round, lane int) int64 {
				return vectorRadix * power(gamma((round*step+offset+lane)/2), lane%2)
			})
			swapped := scaled(value{v.Vec("VPERM", b.reg, b.reg, swap), in})
			products = append(products, [2]value{twisted(b), swapped})
		}
		for i := range products {
			for half, x := range products[i] {
				v.store(x, f, half*n+i*vectorLanes)
				out = out.Or(x.span)
			}
		}
	})
	return out
}

func (v *vector) dot(rank int, factors span) span {
	p, terms, f := v.Arg("p", 0), v.dotTerms(rank), v.Arg("f", 24)
	// A key may have any alignment. The blocks of a vector's first and last
	// byte are loaded, so no block lies wholly outside the key.
	align := v.VecVar("LVSL", v.at(terms[0], 0))
	var ends, evens, odds []*asm.Value
	for j, a := range terms {
		ends = append(ends, v.Var("ADD", 15, a))
		evens = append(evens, v.Var("ADD", 2*j*polySize, f))
		odds = append(odds, v.Var("ADD", (2*j+1)*polySize, f))
	}
	highHalves := v.fixed(selecting(func(lane int) int { return lane&^1 + lane%2*vectorLanes }))
	lowHalves := v.fixed(selecting(func(lane int) int { return lane | 1 + lane%2*vectorLanes }))
	oneOverQ, one := v.fixed(splat(qInverse)), v.VecVar("VSPLTISH", 1)
	offset := v.Var("MOVD", 0)
	v.Repeat(n/vectorLanes, func() {
		load := func(base *asm.Value) *asm.Value { return v.Vec("LVX", asm.Indexed(base, offset)) }
		even, odd, sum := v.zero, v.zero, only(0)
		for j := range terms {
			a := v.Vec("VPERM", load(terms[j]), load(ends[j]), align)
			even, odd = v.Vec("VMSUMSHM", a, load(evens[j]), even), v.Vec("VMSUMSHM", a, load(odds[j]), odd)
			sum = sum.Plus(reduced.Times(factors).Times(only(2))).Checked(int32s)
		}
		// Montgomery's reduction: m×q has the sum's low half, so the high halves
		// differ by sum/2¹⁶ modulo q. vmhaddshs shifts by only 15.
		m := v.Vec("VMLADDUHM", v.Vec("VPERM", even, odd, lowHalves), oneOverQ, v.zero)
		mq := value{v.Vec("VSRAH", v.Vec("VMHADDSHS", m, v.q, v.zero), one), int16s.Times(only(q)).Shifted(16)}
		high := value{v.Vec("VPERM", even, odd, highHalves), sum.Shifted(16)}
		v.Do("STVX", v.normalize(v.sub(high, mq)).reg, asm.Indexed(p, offset))
		v.Set(offset, "ADD", 2*vectorLanes)
	})
	return reduced
}
