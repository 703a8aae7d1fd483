package target

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// The references here use integer arithmetic only, so they share nothing with
// the sequences under test. Out of range they give what POWER8 gives.

const (
	signBit    = 1 << 63
	quietBit   = 1 << 51
	mantissa   = 1<<52 - 1
	defaultNaN = 0x7ff8 << 48
)

// floatCases calls check with each edge value and n seeded ones, in both signs.
func floatCases(n int, check func(x float64)) {
	both := func(b uint64) {
		check(math.Float64frombits(b))
		check(math.Float64frombits(b ^ signBit))
	}
	for exp := range uint64(2048) {
		for _, m := range []uint64{0, 1, 2, quietBit - 1, quietBit, quietBit + 1, mantissa - 1, mantissa} {
			both(exp<<52 | m)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range n {
		both(r.Uint64())
		both(r.Uint64() >> (12 + r.UintN(52))) // denormal
		// Near a whole number or a half, at any magnitude up to past the integers' range.
		exp := 1021 + r.Uint64N(68)
		both(exp<<52 | r.Uint64()&mantissa&(mantissa<<r.UintN(53)) + r.Uint64N(3) - 1)
	}
}

func isNaN(b uint64) bool { return b&^signBit > 0x7ff<<52 }

// refRound drops the fraction of b, after asking away whether to round away from zero.
func refRound(b uint64, away func(negative, atLeastHalf bool) bool) uint64 {
	exp, negative := int(b>>52&0x7ff)-1023, b&signBit != 0
	switch {
	case isNaN(b):
		return b | quietBit
	case exp >= 52 || b&^signBit == 0:
		return b
	case exp < 0 && away(negative, exp == -1):
		return b&signBit | 1023<<52
	case exp < 0:
		return b & signBit
	}
	unit := uint64(1) << (52 - exp)
	if fraction := b & (unit - 1); fraction != 0 && away(negative, fraction >= unit/2) {
		b += unit
	}
	return b &^ (unit - 1)
}

func sameBits(t *testing.T, name string, x, got float64, want uint64) {
	if math.Float64bits(got) != want {
		t.Helper()
		t.Fatalf("%s(%#016x) = %#016x, want %#016x", name, math.Float64bits(x), math.Float64bits(got), want)
	}
}

func checkRounding(t *testing.T) {
	floatCases(20000, func(x float64) {
		b := math.Float64bits(x)
		sameBits(t, "Floor", x, math.Floor(x), refRound(b, func(negative, _ bool) bool { return negative }))
		sameBits(t, "Ceil", x, math.Ceil(x), refRound(b, func(negative, _ bool) bool { return !negative }))
		sameBits(t, "Trunc", x, math.Trunc(x), refRound(b, func(_, _ bool) bool { return false }))
		sameBits(t, "Round", x, math.Round(x), refRound(b, func(_, half bool) bool { return half }))
		sameBits(t, "Copysign of 3 and", x, math.Copysign(3, x), b&signBit|0x4008<<48)
		sameBits(t, "Copysign to -0 of", x, math.Copysign(x, negativeZero), b|signBit)
	})
	// The product is just under 1 and rounds to it. Fused into Floor, it would give 0.
	sameBits(t, "Floor of 3 times", third, math.Floor(third*3), 1023<<52)
}

var (
	negativeZero = math.Float64frombits(signBit)
	third        = 1.0 / 3
)

// refSqrt rounds the integer square root of the mantissa. No root lies at a midpoint.
func refSqrt(b uint64) uint64 {
	switch {
	case isNaN(b):
		return b | quietBit
	case b&^signBit == 0 || b == 0x7ff<<52:
		return b
	case b&signBit != 0:
		return defaultNaN
	}
	m, exp := b&mantissa|1<<52, int(b>>52)
	if exp == 0 {
		shift := bits.LeadingZeros64(b) - 11
		m, exp = b<<shift, 1-shift
	}
	exp -= 1023
	var root big.Int
	root.Sqrt(root.Lsh(root.SetUint64(m), uint(54+exp&1)))
	return uint64(exp>>1+1022)<<52 + (root.Uint64()+1)>>1
}

func checkSqrt(t *testing.T) {
	check := func(x float64) {
		sameBits(t, "Sqrt", x, math.Sqrt(x), refSqrt(math.Float64bits(x)))
		if narrow := float32(x); narrow >= 0 {
			want := float32(math.Float64frombits(refSqrt(math.Float64bits(float64(narrow)))))
			sameBits(t, "float32 Sqrt", x, float64(float32(math.Sqrt(float64(narrow)))), math.Float64bits(float64(want)))
		}
	}
	floatCases(2000, check)

	// The hardest cases have a root next to a midpoint: n·n, for an odd n of 54
	// bits, is a tiny r away from a multiple of 2**54. Lift each root of r bit by bit.
	for r := int64(-4007); r < 4000; r += 8 {
		n := uint64(1)
		for bit := 3; bit < 55; bit++ {
			n |= (n*n - uint64(r)) >> bit & 1 << (bit - 1)
		}
		for _, n := range []uint64{n | 1<<53, -n&(1<<53-1) | 1<<53} {
			square, _ := new(big.Float).SetInt(new(big.Int).Exp(new(big.Int).SetUint64(n), big.NewInt(2), nil)).Float64()
			for _, scale := range []float64{1, 2, 0x1p-1000, 0x1p-1001, 0x1p900, 0x1p901} {
				check(square * scale)
			}
		}
	}
}

// refToInt truncates b to an integer of the given width, saturating.
func refToInt(b uint64, width int) int64 {
	exp, lowest := int(b>>52&0x7ff)-1023, int64(-1)<<(width-1)
	switch {
	case isNaN(b) || exp >= width-1 && b&signBit != 0:
		return lowest
	case exp >= width-1:
		return ^lowest
	case exp < 0:
		return 0
	}
	n := int64((b<<11 | signBit) >> (63 - exp))
	if b&signBit != 0 {
		return -n
	}
	return n
}

func checkConversions(t *testing.T) {
	floatCases(20000, func(x float64) {
		b, narrow := math.Float64bits(x), float32(x)
		wide := math.Float64bits(float64(narrow))
		got := [...]int64{int64(x), int64(int32(x)), int64(narrow), int64(int32(narrow))}
		if want := [...]int64{refToInt(b, 64), refToInt(b, 32), refToInt(wide, 64), refToInt(wide, 32)}; got != want {
			t.Fatalf("%#016x to int64 and int32, then the same from float32: %#x, want %#x", b, got, want)
		}
	})

	check := func(n int64) {
		var signed, word, unsigned big.Float
		signed.SetInt64(n)
		word.SetInt64(int64(int32(n)))
		unsigned.SetUint64(uint64(n))
		for i, c := range [...]struct {
			wide   float64
			narrow float32
			exact  *big.Float
		}{{float64(n), float32(n), &signed}, {float64(int32(n)), float32(int32(n)), &word}, {float64(uint64(n)), float32(uint64(n)), &unsigned}} {
			wide, _ := c.exact.Float64()
			narrow, _ := c.exact.Float32()
			if math.Float64bits(c.wide) != math.Float64bits(wide) || math.Float32bits(c.narrow) != math.Float32bits(narrow) {
				t.Fatalf("%#x as %s: %x and %x, want %x and %x", n, [...]string{"int64", "int32", "uint64"}[i], c.wide, c.narrow, wide, narrow)
			}
		}
	}
	// Two bits and a nudge make every tie and near tie, 1<<60 + 1<<36 + 1 among them.
	for high := range 64 {
		for low := range high + 1 {
			for nudge := range int64(3) {
				check(1<<high + 1<<low + nudge - 1)
				check(-(1<<high + 1<<low + nudge - 1))
			}
		}
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		check(int64(r.Uint64()) >> r.UintN(64))
	}
}
