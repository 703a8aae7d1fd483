// Package field generates the arithmetic of prime fields on signed limbs that
// fit a word, so that each product is one mullw. It knows the range of every
// limb and accumulator, and panics if one could overflow or if a result could
// leave the range that the next routine takes for granted.
package field

import (
	"math/big"

	"goppc/scripts/generate/bounded"
)

// A Field is a prime and a layout of limbs.
//
// If the limbs span exactly the bits of the prime, it must be a little less than
// a power of two, and a product's high half is folded into the low one.
// Otherwise the limbs must have one width, the prime must be 1 or -1 modulo
// their radix, and each product is divided by 2^Bits, as Montgomery does.
type Field struct {
	Name  string // starts the names of routines
	Prime *big.Int
	Limbs int
	Bits  int // of all limbs together, spread evenly

	// Paired elements hold two limbs in each doubleword of memory, as one
	// number under 2^52, which is upstream's form for 25519. Others hold a
	// limb in each word.
	Paired bool

	// Compact formulas call Name+"Mul" and Name+"Square", which keeps large fields
	// in the instruction cache. Others have all their products in line, where
	// a sum of them needs only one reduction.
	Compact bool
}

// offset is the place of the lowest bit of limb i, which may be past the last.
func (fd *Field) offset(i int) int { return (i*fd.Bits + fd.Limbs - 1) / fd.Limbs }

func (fd *Field) width(i int) int { return fd.offset(i+1) - fd.offset(i) }

// topWidth is how many of the prime's bits are in the last limb.
func (fd *Field) topWidth() int { return fd.Prime.BitLen() - fd.offset(fd.Limbs-1) }

// excess is what 2^(bits of the prime) comes to in the field.
func (fd *Field) excess() *big.Int {
	return new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), uint(fd.Prime.BitLen())), fd.Prime)
}

func (fd *Field) folds() bool { return fd.Bits == fd.Prime.BitLen() && fd.excess().BitLen() < 8 }

// A contract is the range of each limb of an element in memory.
type contract []bounded.Range

// tight is what every routine takes and gives, for elements that are not paired.
// The value is between -2p and 2p.
func (fd *Field) tight() contract {
	var c contract
	for i := range fd.Limbs - 1 {
		slack := int64(1) << (fd.width(i) - 4)
		c = append(c, bounded.Between(-slack, 1<<fd.width(i)+slack))
	}
	top := int64(7) << (fd.topWidth() - 2)
	return append(c, bounded.Between(-top, top))
}

// loose is what a compact field's products take: a sum or a difference of two tight elements.
func (fd *Field) loose() contract {
	c := fd.tight()
	for i, r := range c {
		c[i] = bounded.Between(-2*r.Hi.Int64(), 2*r.Hi.Int64())
	}
	return c
}

// paired is the range of each doubleword of a paired element, as upstream states it.
var paired = bounded.Unsigned(52)

func (c contract) holds(limbs []bounded.Int) bool {
	for i, limb := range limbs {
		if !limb.Within(c[i]) {
			return false
		}
	}
	return true
}

// A power is sign * 2^shift in a limb.
type power struct {
	limb, shift int
	sign        int64
}

// powers writes x with the fewest powers of two, for limbs of one width.
func (fd *Field) powers(x *big.Int) []power {
	var powers []power
	x = new(big.Int).Set(x)
	for bit := 0; x.Sign() != 0; bit++ {
		if x.Bit(0) == 1 {
			sign := 1 - 2*int64(x.Bit(1))
			powers = append(powers, power{bit / fd.width(0), bit % fd.width(0), sign})
			x.Sub(x, big.NewInt(sign))
		}
		x.Rsh(x, 1)
	}
	return powers
}
