package mlkem

import (
	"encoding/binary"

	"goppc/scripts/generate/asm"
)

// A scalar keeps one coefficient in the low word of a general register. The
// high word is undefined, as mulhwu leaves it. In memory none is negative.
//
// For x from 0 to 2³²-1, let m be x/q modulo 2³². Then the low word of m×q is x,
// so its high word is -x/2³² modulo q, and below q. A constant factor of x
// brings the -2³² and the 1/q with it, so a reduced product takes two instructions.
type scalar struct {
	*routine
	q *asm.Value
}

// scalarRadix is what the reduction divides by.
const scalarRadix = -(1 << 32) % q

func newScalar(r *routine) unit { return &scalar{r, r.Var("MOVD", q)} }

func (s *scalar) shape() (lanes, block int, limit span) { return 1, 16, int32s }

func (s *scalar) load(base *asm.Value, offset int, in span) value {
	return value{s.Op("MOVHZ", asm.At(base, 2*offset)), in.Checked(uint16s)}
}

func (s *scalar) store(x value, base *asm.Value, offset int) {
	x.Checked(uint16s)
	s.Do("MOVH", x.reg, asm.At(base, 2*offset))
}

func (s *scalar) add(x, y value) value {
	return value{s.Op("ADD", y.reg, x.reg), x.Plus(y.span).Checked(int32s)}
}

func (s *scalar) sub(x, y value) value {
	return value{s.Op("SUB", y.reg, x.reg), x.Minus(y.span).Checked(int32s)}
}

func (s *scalar) mul(x, y value) value {
	return value{s.Op("MULLW", y.reg, x.reg), x.Times(y.span).Checked(int32s)}
}

// raise adds the multiple of q that makes x at least floor.
func (s *scalar) raise(x value, floor int64) value {
	if x.Lo.Int64() >= floor {
		return x
	}
	bias := (floor - x.Lo.Int64() + q - 1) / q * q
	return value{s.Op("ADD", bias, x.reg), x.Plus(only(bias)).Checked(int32s)}
}

// divide returns x×w/scalarRadix, given w/q modulo 2³² and the range of w.
func (s *scalar) divide(x value, wOverQ *asm.Value, w span) value {
	x = s.raise(x, 0)
	x.Times(w).Checked(uint32s)
	return value{s.Op("MULHWU", s.q, s.Op("MULLW", wOverQ, x.reg)), reduced}
}

func (s *scalar) times(t *table, w constant) func(value) value {
	wOverQ := s.Op("MOVWZ", asm.At(t.row, t.column(func(round int) []byte {
		return binary.BigEndian.AppendUint32(nil, uint32(mod(w(round, 0)*scalarRadix)*qInverse))
	})))
	return func(x value) value { return s.divide(x, wOverQ, reduced) }
}

func (s *scalar) normalize(x value) value { return x }

// A scalar factor has b₀, b₁ and b₁γ for each pair b₀, b₁, each times
// scalarRadix. They start at twice the pair's offset.
const scalarFactorStep = 4

func (s *scalar) prepare(in span) span {
	const pairs = 4
	f, p := s.Arg("f", 0), s.Arg("p", 8)
	s.sweep(n/2/pairs, 2*pairs, []*asm.Value{p}, func(t *table) {
		scaled := s.times(t, always(scalarRadix))
		var products [pairs][3]value
		for i := range products {
			b0, b1 := s.load(p, 2*i, in), s.load(p, 2*i+1, in)
			twisted := s.times(t, func(round, _ int) int64 { return scalarRadix * gamma(round*pairs+i) })
			products[i] = [3]value{scaled(b0), scaled(b1), twisted(b1)}
		}
		for i := range products {
			for j, x := range products[i] {
				s.store(x, f, scalarFactorStep*i+j)
			}
		}
		s.Set(f, "ADD", 2*scalarFactorStep*pairs)
	})
	return reduced
}

func (s *scalar) dot(rank int, factors span) span {
	const pairs = 2
	p, terms, f := s.Arg("p", 0), s.dotTerms(rank), s.Arg("f", 24)
	oneOverQ := s.Var("MOVD", qInverse)
	s.Repeat(n/2/pairs, func() {
		var sums []value
		for i := range pairs {
			var even, odd value
			for j, a := range terms {
				a0, a1 := s.load(a, 2*i, reduced), s.load(a, 2*i+1, reduced)
				at := 2*n*j + scalarFactorStep*i
				b0, b1, b1γ := s.load(f, at, factors), s.load(f, at+1, factors), s.load(f, at+2, factors)
				h0, h1 := s.add(s.mul(a0, b0), s.mul(a1, b1γ)), s.add(s.mul(a0, b1), s.mul(a1, b0))
				if j > 0 {
					h0, h1 = s.add(even, h0), s.add(odd, h1)
				}
				even, odd = h0, h1
			}
			sums = append(sums, s.divide(even, oneOverQ, only(1)), s.divide(odd, oneOverQ, only(1)))
		}
		for i, x := range sums {
			s.store(x, p, i)
		}
		for _, pointer := range append(terms, p) {
			s.Set(pointer, "ADD", 2*2*pairs)
		}
		s.Set(f, "ADD", 2*scalarFactorStep*pairs)
	})
	return reduced
}
