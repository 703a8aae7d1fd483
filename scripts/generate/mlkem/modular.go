package mlkem

import "math/bits"

// qInverse is the inverse of q modulo 2³², and so modulo 2¹⁶.
const qInverse = 0x6ba8f301

func mod(x int64) int64 { return (x%q + q) % q }

func power(base int64, exponent int) int64 {
	result := int64(1)
	for range exponent {
		result = mod(result * base)
	}
	return result
}

// zeta and gamma are the two tables of FIPS 203, appendix A.
func zeta(i int) int64  { return power(17, int(bits.Reverse8(uint8(i))>>1)) }
func gamma(i int) int64 { return mod(17 * zeta(i) * zeta(i)) }
