package aes

import (
	"math/bits"
	"testing"
)

// product multiplies in GF(2⁸) modulo x⁸ + x⁴ + x³ + x + 1.
func product(a, b byte) (p byte) {
	for ; b != 0; a, b = a<<1^a>>7*0x1b, b>>1 {
		p ^= b & 1 * a
	}
	return p
}

// definition is the S-box of FIPS 197, section 5.1.1.
func definition(x byte) byte {
	inverse := byte(1)
	for range 254 {
		inverse = product(inverse, x)
	}
	s := byte(0x63)
	for i := range 5 {
		s ^= bits.RotateLeft8(inverse, i)
	}
	return s
}

func evaluate(box func(gate[bool], [8]bool) [8]bool, x byte) (y byte) {
	var in [8]bool
	for i := range in {
		in[i] = x>>i&1 == 1
	}
	out := box(func(_ string, op operator, a, b bool) bool {
		return map[operator]bool{and: a && b, xor: a != b, xnor: a == b}[op]
	}, in)
	for i, set := range out {
		if set {
			y |= 1 << i
		}
	}
	return y
}

func TestCircuitsMatchTheDefinition(t *testing.T) {
	for i := range 256 {
		x, s := byte(i), definition(byte(i))
		if got := evaluate(substitute, x); got != s {
			t.Errorf("the S-box takes %#x to %#x, want %#x", x, got, s)
		}
		if got := evaluate(unsubstitute, s); got != x {
			t.Errorf("the inverse takes %#x to %#x, want %#x", s, got, x)
		}
	}
}
