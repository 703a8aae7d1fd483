package bounded

import (
	"fmt"
	"math/big"
	"slices"
)

// A Range is the integers from Lo to Hi, both included.
type Range struct{ Lo, Hi *big.Int }

// Between returns the range from lo to hi.
func Between(lo, hi int64) Range { return Range{big.NewInt(lo), big.NewInt(hi)} }

// Unsigned returns the range of unsigned numbers with so many bits, up to 63.
func Unsigned(bits int) Range { return Between(0, 1<<bits-1) }

// Signed returns the range of signed numbers with so many bits.
func Signed(bits int) Range { return Between(-1<<(bits-1), 1<<(bits-1)-1) }

func spanning(values ...*big.Int) Range {
	return Range{slices.MinFunc(values, (*big.Int).Cmp), slices.MaxFunc(values, (*big.Int).Cmp)}
}

// Within reports whether s holds all of r.
func (r Range) Within(s Range) bool { return r.Lo.Cmp(s.Lo) >= 0 && r.Hi.Cmp(s.Hi) <= 0 }

// Require panics unless s holds all of r.
func (r Range) Require(s Range, what string) {
	if !r.Within(s) {
		panic(fmt.Sprintf("%s may overflow: %v is not within %v", what, r, s))
	}
}

// Checked is Require for a value that needs no name, and returns r.
func (r Range) Checked(s Range) Range {
	r.Require(s, "a value")
	return r
}

// Or returns the least range that holds r and s.
func (r Range) Or(s Range) Range { return spanning(r.Lo, r.Hi, s.Lo, s.Hi) }

// Magnitude returns the largest size of a number in r, which must fit 63 bits.
func (r Range) Magnitude() int64 { return r.Or(r.Scaled(-1)).Checked(Signed(64)).Hi.Int64() }

// Shifted returns the range without the low n bits, rounded down.
func (r Range) Shifted(n int) Range {
	return Range{new(big.Int).Rsh(r.Lo, uint(n)), new(big.Int).Rsh(r.Hi, uint(n))}
}

// Minus returns the range of differences.
func (r Range) Minus(s Range) Range { return r.Plus(s.Scaled(-1)) }

// Plus returns the range of sums.
func (r Range) Plus(s Range) Range {
	return Range{new(big.Int).Add(r.Lo, s.Lo), new(big.Int).Add(r.Hi, s.Hi)}
}

// Times returns the range of products.
func (r Range) Times(s Range) Range {
	mul := func(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
	return spanning(mul(r.Lo, s.Lo), mul(r.Lo, s.Hi), mul(r.Hi, s.Lo), mul(r.Hi, s.Hi))
}

// Scaled returns the range of multiples by k.
func (r Range) Scaled(k int64) Range { return r.Times(Between(k, k)) }

func (r Range) String() string { return fmt.Sprintf("[%#x, %#x]", r.Lo, r.Hi) }
