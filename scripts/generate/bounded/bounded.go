// Package bounded generates integer arithmetic while it tracks the range of each
// value. An operation that might overflow panics. Every instruction that it
// uses takes a fixed time on all GOPPC CPUs.
package bounded

import (
	"math/bits"

	"goppc/scripts/generate/asm"
)

// An Int is a signed 64-bit value in a register. The zero Int is the number
// zero, but only for Add.
type Int struct {
	Range
	Value *asm.Value
	f     *asm.Func
}

// New returns the value v of f, which the caller knows to be within r.
func New(f *asm.Func, v *asm.Value, r Range) Int {
	r.Require(Signed(64), "an accumulator")
	return Int{r, v, f}
}

// Const returns the constant k.
func Const(f *asm.Func, k int64) Int { return New(f, f.Const(k), Between(k, k)) }

func (x Int) op(r Range, op string, operands ...any) Int { return New(x.f, x.f.Op(op, operands...), r) }

// Add returns x + y.
func (x Int) Add(y Int) Int {
	if x.Value == nil {
		return y
	} else if y.Value == nil {
		return x
	}
	return x.op(x.Plus(y.Range), "ADD", y.Value, x.Value)
}

// Sub returns x - y. Here too x may be the zero Int.
func (x Int) Sub(y Int) Int {
	if x.Value == nil {
		return y.op(y.Scaled(-1), "NEG", y.Value)
	}
	return x.op(x.Minus(y.Range), "SUB", y.Value, x.Value)
}

// Mul returns x * y. Both must fit a signed word.
func (x Int) Mul(y Int) Int {
	x.Require(Signed(32), "a factor")
	y.Require(Signed(32), "a factor")
	return x.op(x.Times(y.Range), "MULLW", x.Value, y.Value)
}

// AddScaled returns x + k*y. Here too x may be the zero Int.
func (x Int) AddScaled(k int64, y Int) Int {
	if k < 0 {
		return x.Sub(y.Scale(-k))
	}
	return x.Add(y.Scale(k))
}

// Scale returns k*x, for a positive k.
func (x Int) Scale(k int64) Int {
	switch shift := bits.Len64(uint64(k)) - 1; {
	case k == 1:
		return x
	case k == 1<<shift:
		return x.op(x.Scaled(k), "SLD", shift, x.Value)
	case x.Within(Signed(32)) && k < 1<<31:
		return x.Mul(Const(x.f, k))
	default:
		return x.Scale(1 << shift).Add(x.Scale(k - 1<<shift))
	}
}

// High returns x without its low n bits, rounded down. It changes the carry flag.
func (x Int) High(n int) Int { return x.op(x.Shifted(n), "SRAD", n, x.Value) }

// Low returns the low n bits of x.
func (x Int) Low(n int) Int { return x.op(Unsigned(n), "RLDICL", 0, x.Value, 64-n) }

// LowShifted returns the low n bits of x, shifted left.
func (x Int) LowShifted(n, shift int) Int {
	return x.op(Unsigned(n).Scaled(1<<shift), "RLDIC", shift, x.Value, 64-n-shift)
}

// Select returns y if mask is all ones, and x if it is zero.
func (x Int) Select(y Int, mask *asm.Value) Int {
	difference := x.f.Op("AND", mask, x.f.Op("XOR", x.Value, y.Value))
	return x.op(x.Or(y.Range), "XOR", x.Value, difference)
}

// Negate returns -x if mask is all ones, and x if it is zero.
func (x Int) Negate(mask *asm.Value) Int {
	return x.op(x.Or(x.Scaled(-1)), "SUB", mask, x.f.Op("XOR", x.Value, mask))
}
