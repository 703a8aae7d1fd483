package mlkem

import (
	"fmt"
	"slices"

	"goppc/scripts/generate/asm"
)

// A value is a register with a coefficient in each lane.
type value struct {
	reg *asm.Value
	span
}

// A constant gives a residue for each round of a loop and each lane.
type constant func(round, lane int) int64

func always(w int64) constant { return func(int, int) int64 { return w } }

// A unit computes modulo q in one kind of register.
type unit interface {
	// shape gives the lanes of a register, the coefficients that the short
	// layers of a transform keep in registers, and the range of a lane.
	shape() (lanes, block int, limit span)
	// load and store count the offset in coefficients.
	load(base *asm.Value, offset int, in span) value
	store(x value, base *asm.Value, offset int)
	add(x, y value) value
	sub(x, y value) value
	// times loads w from t, and returns a function that multiplies by it.
	times(t *table, w constant) func(value) value
	// normalize takes a product to the range from 0 to q-1.
	normalize(x value) value
	// prepare and dot are the bodies of those routines.
	prepare(in span) span
	dot(rank int, factors span) span
}

// An arithmetic is a file of routines for one unit.
type arithmetic struct {
	file  *asm.File
	start func(*routine) unit
}

func (a arithmetic) prepare(in span) (out span) {
	define(a.file, "prepare", 2, func(r *routine) { out = a.start(r).prepare(in) })
	return out
}

func (a arithmetic) dot(rank int, factors span) (out span) {
	define(a.file, fmt.Sprint("dot", rank), 4, func(r *routine) { out = a.start(r).dot(rank, factors) })
	return out
}

// dotTerms returns the address of each of dot's polynomials from the key.
func (r *routine) dotTerms(rank int) []*asm.Value {
	terms, stride := []*asm.Value{r.Arg("a", 8)}, r.Arg("stride", 16)
	for len(terms) < rank {
		terms = append(terms, r.Var("ADD", stride, terms[len(terms)-1]))
	}
	return terms
}

func (a arithmetic) reduce(in span) {
	define(a.file, "reduce", 1, func(r *routine) {
		u, p := a.start(r), r.Arg("p", 0)
		lanes, block, _ := u.shape()
		r.sweep(n/block, block, []*asm.Value{p}, func(t *table) {
			var xs []value
			for i := 0; i < block; i += lanes {
				xs = append(xs, u.load(p, i, in))
			}
			once := u.times(t, always(1))
			for i, x := range xs {
				xs[i] = u.normalize(once(x))
				xs[i].Checked(reduced)
			}
			for i, x := range xs {
				u.store(x, p, i*lanes)
			}
		})
	})
}

// forward is algorithm 9 of FIPS 203. It reduces nothing but the products.
func (a arithmetic) forward(in span) (out span) {
	define(a.file, "forward", 1, func(r *routine) {
		u := a.start(r)
		lengths := []int{128, 64, 32, 16, 8, 4, 2}
		out = transform(r, u, in, lengths, func(t *table, length int, group constant) butterfly {
			twiddle := u.times(t, func(round, lane int) int64 { return zeta(n/2/length + int(group(round, lane))) })
			return func(x, y value) (value, value) {
				if s, ok := u.(*scalar); ok && length == lengths[0] {
					// Every later value descends from these, so none will be negative.
					x = s.raise(x, int64(len(lengths))*reduced.Hi.Int64())
				}
				y = twiddle(y)
				return u.add(x, y), u.sub(x, y)
			}
		})
	})
	return out
}

// inverse is algorithm 10. It reduces a sum only where the next would overflow.
func (a arithmetic) inverse(in span) (out span) {
	define(a.file, "inverse", 1, func(r *routine) {
		u := a.start(r)
		_, _, limit := u.shape()
		out = transform(r, u, in, []int{2, 4, 8, 16, 32, 64, 128}, func(t *table, length int, group constant) butterfly {
			last, scale := length == n/2, int64(1)
			var scaled func(value) value
			if last {
				scale = power(n/2, q-2)
				scaled = u.times(t, always(scale))
			}
			twiddle := u.times(t, func(round, lane int) int64 { return scale * zeta(n/length-1-int(group(round, lane))) })
			return func(x, y value) (value, value) {
				if !x.Plus(y.span).Or(y.Minus(x.span)).Within(limit) {
					once := u.times(t, always(1))
					x, y = once(x), once(y)
				}
				x, y = u.add(x, y), twiddle(u.sub(y, x))
				if last {
					return u.normalize(scaled(x)), u.normalize(y)
				}
				return x, y
			}
		})
	})
	return out
}

type butterfly func(x, y value) (value, value)

// A layer returns the butterfly for coefficients that are length apart, in the
// given group of 2×length.
type layer func(t *table, length int, group constant) butterfly

// A placed value knows which coefficient each lane holds in the first round of a loop.
type placed struct {
	value
	places []int
}

// transform applies the layers in two passes over memory: one for those that
// stay within a block, and one for those that cross blocks.
func transform(r *routine, u unit, in span, lengths []int, l layer) span {
	lanes, block, _ := u.shape()
	short := func(length int) bool { return length < block }
	split := slices.IndexFunc(lengths, func(length int) bool { return short(length) != short(lengths[0]) })
	for _, lengths := range [][]int{lengths[:split], lengths[split:]} {
		// A round takes a register from each stride of the extent.
		stride, extent, rounds, step := block, n, block/lanes, lanes
		if short(lengths[0]) {
			stride, extent, rounds, step = lanes, block, n/block, block
		}
		p := r.Arg("p", 0)
		r.sweep(rounds, step, []*asm.Value{p}, func(t *table) {
			var xs []placed
			for offset := 0; offset < extent; offset += stride {
				x := placed{value: u.load(p, offset, in)}
				for lane := range lanes {
					x.places = append(x.places, offset+lane)
				}
				xs = append(xs, x)
			}
			for _, length := range lengths {
				pairUp(u, t, xs, length)
				applyLayer(t, xs, step, length, l)
			}
			pairUp(u, t, xs, lanes)
			in = xs[0].span
			for _, x := range xs {
				u.store(x.value, p, x.places[0])
				in = in.Or(x.span)
			}
		})
	}
	return in
}

// pairUp brings coefficients that are length apart into the same lane of two registers.
func pairUp(u unit, t *table, xs []placed, length int) {
	if v, ok := u.(*vector); ok {
		for i := 0; i < len(xs); i += 2 {
			xs[i], xs[i+1] = v.pairUp(t, xs[i], xs[i+1], length)
		}
	}
}

func applyLayer(t *table, xs []placed, step, length int, l layer) {
	butterflies := map[int]butterfly{}
	for i, x := range xs {
		if x.places[0]&length != 0 {
			continue
		}
		group := x.places[0] / (2 * length)
		if butterflies[group] == nil {
			butterflies[group] = l(t, length, func(round, lane int) int64 { return int64((round*step + x.places[lane]) / (2 * length)) })
		}
		j := slices.IndexFunc(xs, func(y placed) bool { return y.places[0] == x.places[0]+length })
		xs[i].value, xs[j].value = butterflies[group](x.value, xs[j].value)
	}
}
