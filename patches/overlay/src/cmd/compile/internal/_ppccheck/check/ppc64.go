// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// The meanings of the ops of PPC64 that work on registers. They follow the ISA,
// and codegen.go confirms them against the instructions.

import (
	"cmd/compile/internal/ssa"
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

var (
	int16s  = signed(16)
	uint16s = between(0, math.MaxUint16)
	uint32s = between(0, math.MaxUint32)
	below32 = between(0, 31)
	below64 = between(0, 63)
)

func definePPC64() {
	defineArithmetic()
	defineShifts()
	defineConditions()
	defineFloatUnit()

	// A recording op also compares its result with zero.
	for _, name := range []string{"ADD", "SUB", "AND", "ANDN", "OR", "NOR", "XOR", "NEG", "MULHDU", "CNTLZD", "RLDICL"} {
		recording(name+"CC", named(name), named(name).aux)
	}
	recording("ADDCCconst", named("ADDconst"), int16s)
	recording("ANDCCconst", named("ANDconst"), uint16s)
}

func recording(name string, plain *meaning, aux *domain) {
	def(name, string(plain.args)+">rc", aux, func(c call) value {
		x := plain.eval(c).bits
		return pair(x, order(int64(x), 0))
	})
}

// withConstant defines an op on two registers, and its form with a constant.
func withConstant(name, result string, aux *domain, f func(x, y uint64) uint64) {
	integer(name, "rr>"+result, none, f)
	integer(name+"const", "r>"+result, aux, f)
}

func defineArithmetic() {
	def("MOVDconst", ">r", anyWord, func(c call) value { return word(c.aux()) })
	withConstant("ADD", "r", signed(32).then(signed(34)), func(x, y uint64) uint64 { return x + y })
	withConstant("AND", "r", uint16s.then(between(math.MinInt16, math.MaxUint16)), func(x, y uint64) uint64 { return x & y })
	withConstant("OR", "r", uint32s, func(x, y uint64) uint64 { return x | y })
	withConstant("XOR", "r", uint32s, func(x, y uint64) uint64 { return x ^ y })
	withConstant("MULLD", "r", int16s, func(x, y uint64) uint64 { return x * y })
	// mullw and mulli agree only in the low word.
	withConstant("MULLW", "w", int16s, func(x, y uint64) uint64 { return x * y })
	integer("SUB", "rr>r", none, func(x, y uint64) uint64 { return x - y })
	integer("SUBFCconst", "r>r", signed(32), func(x, y uint64) uint64 { return y - x })
	integer("NEG", "r>r", none, func(x, _ uint64) uint64 { return -x })
	integer("ANDN", "rr>r", none, func(x, y uint64) uint64 { return x &^ y })
	integer("ORN", "rr>r", none, func(x, y uint64) uint64 { return x | ^y })
	integer("NOR", "rr>r", none, func(x, y uint64) uint64 { return ^(x | y) })
	integer("EQV", "rr>r", none, func(x, y uint64) uint64 { return ^(x ^ y) })
	integer("MULLWD", "rr>r", none, func(x, y uint64) uint64 { return uint64(signExtend(x, 4) * signExtend(y, 4)) })
	integer("MULHD", "rr>r", none, mulHighSigned)
	integer("MULHDU", "rr>r", none, mulHigh)
	integer("MULHW", "rr>w", none, mulHighWord)
	integer("MULHWU", "rr>w", none, mulHighWordUnsigned)
	def("MADDLD", "rrr>r", none, func(c call) value { return word(c.u(0)*c.u(1) + c.u(2)) })
	divide("DIVD", "rr>r", 8, true, false)
	divide("DIVDU", "rr>r", 8, false, false)
	divide("DIVW", "rr>w", 4, true, false)
	divide("DIVWU", "rr>w", 4, false, false)
	divide("MODSD", "rr>r", 8, true, true)
	divide("MODUD", "rr>r", 8, false, true)
	divide("MODSW", "rr>w", 4, true, true)
	divide("MODUW", "rr>w", 4, false, true)

	def("ADDC", "rr>rk", none, func(c call) value { return pair(bits.Add64(c.u(0), c.u(1), 0)) })
	def("SUBC", "rr>rk", none, func(c call) value { return pair(bits.Add64(c.u(0), ^c.u(1), 1)) })
	def("ADDCconst", "r>rk", int16s, func(c call) value { return pair(bits.Add64(c.u(0), c.aux(), 0)) })
	def("SUBCconst", "r>rk", int16s, func(c call) value { return pair(bits.Add64(c.aux(), ^c.u(0), 1)) })
	def("ADDE", "rrk>rk", none, func(c call) value { return pair(bits.Add64(c.u(0), c.u(1), c.u(2))) })
	def("SUBE", "rrk>rk", none, func(c call) value { return pair(bits.Add64(c.u(0), ^c.u(1), c.u(2))) })
	def("ADDZE", "rk>rk", none, func(c call) value { return pair(bits.Add64(c.u(0), 0, c.u(1))) })
	integer("ADDZEzero", "k>r", none, func(x, _ uint64) uint64 { return x })
	integer("SUBZEzero", "k>r", none, func(x, _ uint64) uint64 { return x - 1 })

	integer("SWAPD", "r>r", none, func(x, _ uint64) uint64 { return bits.ReverseBytes64(x) })
	integer("SWAPW", "r>r", none, func(x, _ uint64) uint64 { return uint64(bits.ReverseBytes32(uint32(x))) })
	integer("CNTLZD", "r>r", none, func(x, _ uint64) uint64 { return uint64(bits.LeadingZeros64(x)) })
	integer("CNTLZW", "r>r", none, func(x, _ uint64) uint64 { return uint64(bits.LeadingZeros32(uint32(x))) })
	integer("CNTTZD", "r>r", none, func(x, _ uint64) uint64 { return uint64(bits.TrailingZeros64(x)) })
	integer("CNTTZW", "r>r", none, func(x, _ uint64) uint64 { return uint64(bits.TrailingZeros32(uint32(x))) })
	for i, letter := range []string{"B", "H", "W", "D"} {
		size := integerSizes[i]
		inEachField := func(name string, f func(field uint64) uint64) {
			integer(name+letter, "r>r", none, func(x, _ uint64) (result uint64) {
				for at := int64(0); at < 64; at += 8 * size {
					result |= f(zeroExtend(x>>at, size)) << at
				}
				return result
			})
		}
		if size != 2 {
			inEachField("POPCNT", func(x uint64) uint64 { return uint64(bits.OnesCount64(x)) })
		}
		if size != 1 {
			inEachField("BR", func(x uint64) uint64 { return bits.ReverseBytes64(x) >> (64 - 8*size) })
		}
		if size != 8 {
			integer("MOV"+letter+"reg", "r>r", none, func(x, _ uint64) uint64 { return uint64(signExtend(x, size)) })
			integer("MOV"+letter+"Zreg", "r>r", none, func(x, _ uint64) uint64 { return zeroExtend(x, size) })
		}
	}
}

// rotateWord is the ISA's ROTL32, which yields the rotated word twice.
func rotateWord(x, n uint64) uint64 { return bits.RotateLeft64(x<<32|zeroExtend(x, 4), int(n%32)) }

// mask is the ISA's MASK, which numbers the bits from the top, and may wrap.
func mask(first, last int64) uint64 {
	from, upTo := ^uint64(0)>>first, ^uint64(0)<<(63-last)
	if first > last {
		return from | upTo
	}
	return from & upTo
}

func defineShifts() {
	withConstant("SLD", "r", below64, func(x, n uint64) uint64 { return x << (n % 128) })
	withConstant("SRD", "r", below64, func(x, n uint64) uint64 { return x >> (n % 128) })
	withConstant("SRAD", "r", below64, func(x, n uint64) uint64 { return uint64(int64(x) >> (n % 128)) })
	withConstant("SLW", "r", below32, func(x, n uint64) uint64 { return uint64(uint32(x) << (n % 64)) })
	withConstant("SRW", "r", below32, func(x, n uint64) uint64 { return uint64(uint32(x) >> (n % 64)) })
	withConstant("SRAW", "r", below32, func(x, n uint64) uint64 { return uint64(int32(x) >> (n % 64)) })
	withConstant("ROTL", "r", below64, func(x, n uint64) uint64 { return bits.RotateLeft64(x, int(n%64)) })
	withConstant("ROTLW", "r", below32, func(x, n uint64) uint64 { return zeroExtend(rotateWord(x, n), 4) })
	integer("EXTSWSLconst", "r>r", below64, func(x, n uint64) uint64 { return uint64(signExtend(x, 4)) << n })
	integer("RLDIMI", "rr>r", none, func(x, y uint64) uint64 { return y<<32 | zeroExtend(x, 4) })

	def("RLWINM", "r>r", wordMask, func(c call) value {
		n, mb, me, _ := ssa.DecodePPC64RotateMask(c.v.AuxInt)
		return word(rotateWord(c.u(0), uint64(n)) & mask(32+mb, 32+me))
	})
	def("RLWNM", "rr>r", wordMask, func(c call) value {
		_, mb, me, _ := ssa.DecodePPC64RotateMask(c.v.AuxInt)
		return word(rotateWord(c.u(0), c.u(1)) & mask(32+mb, 32+me))
	})
	rotateAndClear := func(c call) value {
		n, mb, me, _ := ssa.DecodePPC64RotateMask(c.v.AuxInt)
		return word(bits.RotateLeft64(c.u(0), int(n)) & mask(mb, me))
	}
	def("RLDICL", "r>r", rotateMask(64, func(_, me int64) bool { return me == 63 }), rotateAndClear)
	def("RLDICR", "r>r", rotateMask(64, func(mb, _ int64) bool { return mb == 0 }), rotateAndClear)
	for name, width := range map[string]int64{"CLRLSLDI": 64, "CLRLSLWI": 32} {
		def(name, "r>r", clearAndShift(width), func(c call) value {
			return word(c.u(0) & mask(64-width+ssa.GetPPC64Shiftmb(c.v.AuxInt), 63) << ssa.GetPPC64Shiftsh(c.v.AuxInt))
		})
	}
}

// order returns the flags that compare x with y.
func order[T cmp.Ordered](x, y T) uint64 {
	return truth(x < y)*less | truth(x > y)*greater | truth(x == y)*equal | truth(x != x || y != y)*unordered
}

// conditions gives the flags under which each block takes its first successor.
// The op beside it yields the same as a bool.
var conditions = []struct {
	block ssa.BlockKind
	op    string
	holds uint64
}{
	{ssa.BlockPPC64EQ, "Equal", equal}, {ssa.BlockPPC64NE, "NotEqual", less | greater | unordered},
	{ssa.BlockPPC64LT, "LessThan", less}, {ssa.BlockPPC64GE, "GreaterEqual", greater | equal | unordered},
	{ssa.BlockPPC64GT, "GreaterThan", greater}, {ssa.BlockPPC64LE, "LessEqual", less | equal | unordered},
	{ssa.BlockPPC64FLT, "FLessThan", less}, {ssa.BlockPPC64FGE, "FGreaterEqual", greater | equal},
	{ssa.BlockPPC64FGT, "FGreaterThan", greater}, {ssa.BlockPPC64FLE, "FLessEqual", less | equal},
}

// takesFirst reports whether a block with this control goes to its first successor.
func takesFirst(kind ssa.BlockKind, control uint64) bool {
	for _, c := range conditions {
		if c.block == kind {
			return control&c.holds != 0
		}
	}
	return kind == ssa.BlockFirst || control&1 != 0
}

// selects reports whether a condition of isel holds: a bit of the flags, plus 4 for its opposite.
func selects(condition, flags uint64) bool {
	return (flags&(less>>(condition%4)) != 0) == (condition < 4)
}

func defineConditions() {
	withConstant("CMP", "c", int16s, func(x, y uint64) uint64 { return order(int64(x), int64(y)) })
	withConstant("CMPU", "c", uint16s, order[uint64])
	withConstant("CMPW", "c", int16s, func(x, y uint64) uint64 { return order(int32(x), int32(y)) })
	withConstant("CMPWU", "c", uint16s, func(x, y uint64) uint64 { return order(uint32(x), uint32(y)) })
	def("FCMPU", "dd>c", none, func(c call) value { return word(order(c.f(0), c.f(1))) })
	integer("InvertFlags", "c>c", none, func(x, _ uint64) uint64 { return x&(equal|unordered) | x&less>>1 | x&greater<<1 })
	for name, bit := range map[string]uint64{"FlagLT": less, "FlagGT": greater, "FlagEQ": equal} {
		def(name, ">c", none, func(call) value { return word(bit) })
	}
	for _, c := range conditions {
		integer(c.op, "c>r", none, func(x, _ uint64) uint64 { return truth(x&c.holds != 0) })
	}

	bit, condition := only(0, 1, 2), only(0, 1, 2, 4, 5, 6)
	integer("SETBC", "c>r", bit, func(x, n uint64) uint64 { return truth(selects(n, x)) })
	integer("SETBCR", "c>r", bit, func(x, n uint64) uint64 { return truth(!selects(n, x)) })
	def("ISEL", "rrc>r", condition, func(c call) value { return c.args[1-truth(selects(c.aux(), c.u(2)))] })
	def("ISELZ", "rc>r", condition, func(c call) value { return word(c.u(0) * truth(selects(c.aux(), c.u(1)))) })
}

// fma returns x*y+z, rounded once to a k.
func fma(k kind, x, y, z float64) float64 {
	result := math.FMA(x, y, z)
	if k == single && result != 0 && result-result == 0 {
		exact := new(big.Float).SetPrec(1000).SetFloat64(x * y)
		rounded, _ := exact.Add(exact, big.NewFloat(z)).Float32()
		return float64(rounded)
	}
	return result
}

// estimateError bounds the relative error of frsqrte on silicon.
const estimateError = 1.0 / 32

func defineFloatUnit() {
	def("FMOVDconst", ">d", floats(double), func(c call) value { return word(c.aux()) })
	def("FMOVSconst", ">f", floats(single), func(c call) value { return word(c.aux()) })
	integer("MFVSRD", "d>r", none, func(x, _ uint64) uint64 { return x })
	integer("MTVSRD", "r>d", none, func(x, _ uint64) uint64 { return x })
	integer("FNEG", "d>d", none, func(x, _ uint64) uint64 { return x ^ signBit })
	integer("FNABS", "d>d", none, func(x, _ uint64) uint64 { return x | signBit })
	integer("FCPSGN", "dd>d", none, func(x, y uint64) uint64 { return x&signBit | y&^signBit })
	def("FSEL", "ddd>d", none, func(c call) value { return c.args[2-truth(c.f(0) >= 0)] })
	arithmetic("XSMINJDP", "dd>d", func(c call) float64 { return min(c.f(0), c.f(1)) })
	arithmetic("XSMAXJDP", "dd>d", func(c call) float64 { return max(c.f(0), c.f(1)) })
	arithmetic("FCFID", "d>d", func(c call) float64 { return float64(int64(c.u(0))) })
	arithmetic("FCFIDS", "d>f", func(c call) float64 { return float64(float32(int64(c.u(0)))) })
	arithmetic("FRSQRTE", "d>d", func(c call) float64 {
		return (1 + estimateError*pick(c.source, -1, 1, 2*c.Float64()-1)) / math.Sqrt(c.f(0))
	})

	// A conversion saturates, and takes a NaN to the least integer.
	saturate := func(size int64) func(c call) value {
		return func(c call) value {
			switch limit := math.Ldexp(1, int(8*size-1)); {
			case c.f(0) >= limit:
				return word(1<<(8*size-1) - 1)
			case c.f(0) > -limit:
				return word(uint64(int64(c.f(0))))
			}
			return word(1 << (8*size - 1))
		}
	}
	def("FCTIDZ", "d>d", none, saturate(8))
	def("FCTIWZ", "d>y", none, saturate(4))
}
