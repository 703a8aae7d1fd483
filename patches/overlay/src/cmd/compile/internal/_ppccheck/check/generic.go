// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// The meanings of the generic ops that work on registers, as genericOps.go gives
// them. Where an op of PPC64 has the very same meaning, it is defined here too.

import (
	"cmd/compile/internal/ssa"
	"fmt"
	"math"
	"math/bits"
	"strings"
)

var integerSizes = []int64{1, 2, 4, 8}

func defineGeneric() {
	for _, size := range integerSizes {
		defineIntegers(size)
	}
	defineWideIntegers()
	defineFloats()

	def("ConstBool", ">b", zeroOrOne, func(c call) value { return word(c.aux()) })
	def("ConstNil", ">p", none, func(c call) value { return word(0) })
	integer("AndB", "bb>b", none, func(x, y uint64) uint64 { return x & y })
	integer("OrB", "bb>b", none, func(x, y uint64) uint64 { return x | y })
	integer("NeqB", "bb>b", none, func(x, y uint64) uint64 { return x ^ y })
	integer("EqB", "bb>b", none, func(x, y uint64) uint64 { return x ^ y ^ 1 })
	integer("Not", "b>b", none, func(x, _ uint64) uint64 { return x ^ 1 })
	integer("CvtBoolToUint8", "b>1", none, func(x, _ uint64) uint64 { return x })
	def("CondSelect", "ttb>t", none, func(c call) value { return c.args[1-c.u(2)&1] })

	// A program has no control flow, so a phi takes its first operand.
	def("Phi", "tt>t", none, func(c call) value { return c.args[0] })
	def("Copy", "r>r", none, func(c call) value { return c.args[0] })
	def("Select0 SelectN", "T>T", none, func(c call) value { return c.args[0] })
	def("Select1", "T>T", none, func(c call) value { return value{bits: c.args[0].second, mem: c.args[0].mem} })

	// An argument on the stack is loaded as its type.
	def("Arg", ">r", none, func(c call) value { return word(restore(c.inputs[c.v.ID], c.v.Type)) })
	def(ssa.OpArgIntReg.String(), ">t", anyWord, func(c call) value { return word(c.inputs[c.v.ID]) })
}

func defineIntegers(size int64) {
	n := 8 * size
	// In names and signatures, # stands for the size.
	name := strings.NewReplacer("#", fmt.Sprint(n)).Replace
	sig := strings.NewReplacer("#", fmt.Sprint(size)).Replace
	op := func(names, signature string, f func(x, y uint64) uint64) {
		integer(name(names), sig(signature), none, func(x, y uint64) uint64 { return f(zeroExtend(x, size), zeroExtend(y, size)) })
	}
	s := func(x uint64) int64 { return signExtend(x, size) }

	def(name("Const#"), sig(">#"), signed(int(n)), func(c call) value { return word(c.aux()) })
	op("Add#", "##>#", func(x, y uint64) uint64 { return x + y })
	op("Sub#", "##>#", func(x, y uint64) uint64 { return x - y })
	op("Mul#", "##>#", func(x, y uint64) uint64 { return x * y })
	op("And#", "##>#", func(x, y uint64) uint64 { return x & y })
	op("Or#", "##>#", func(x, y uint64) uint64 { return x | y })
	op("Xor#", "##>#", func(x, y uint64) uint64 { return x ^ y })
	op("Neg#", "#>#", func(x, _ uint64) uint64 { return -x })
	op("Com#", "#>#", func(x, _ uint64) uint64 { return ^x })
	op("Eq#", "##>b", func(x, y uint64) uint64 { return truth(x == y) })
	op("Neq#", "##>b", func(x, y uint64) uint64 { return truth(x != y) })
	op("Less#", "##>b", func(x, y uint64) uint64 { return truth(s(x) < s(y)) })
	op("Leq#", "##>b", func(x, y uint64) uint64 { return truth(s(x) <= s(y)) })
	op("Less#U", "##>b", func(x, y uint64) uint64 { return truth(x < y) })
	op("Leq#U", "##>b", func(x, y uint64) uint64 { return truth(x <= y) })
	op("BitLen#", "#>8", func(x, _ uint64) uint64 { return uint64(bits.Len64(x)) })
	op("PopCount#", "#>8", func(x, _ uint64) uint64 { return uint64(bits.OnesCount64(x)) })
	op("Ctz#", "#>8", func(x, _ uint64) uint64 { return uint64(bits.TrailingZeros64(x | 1<<n)) })
	op("RotateLeft#", "##>#", func(x, y uint64) uint64 { return x<<(y%uint64(n)) | x>>(-y%uint64(n)) })
	if size > 1 {
		op("Bswap#", "#>#", func(x, _ uint64) uint64 { return bits.ReverseBytes64(x) >> (64 - n) })
	}
	def(name("Ctz#NonZero"), sig("#>8"), none, func(c call) value {
		c.require(zeroExtend(c.u(0), size) != 0)
		return word(uint64(bits.TrailingZeros64(c.u(0))))
	})
	divide(name("Div#"), sig("##>#"), size, true, false)
	divide(name("Div#u"), sig("##>#"), size, false, false)
	divide(name("Mod#"), sig("##>#"), size, true, true)
	divide(name("Mod#u"), sig("##>#"), size, false, true)

	for _, other := range integerSizes {
		// The AuxInt of a shift promises that the count is below the width.
		shift := func(names string, f func(x, count uint64) uint64) {
			def(fmt.Sprint(name(names), 8*other), sig(fmt.Sprint("#", other, ">#")), zeroOrOne, func(c call) value {
				count := zeroExtend(c.u(1), other)
				c.require(c.aux() == 0 || count < uint64(n))
				return word(f(zeroExtend(c.u(0), size), count))
			})
		}
		shift("Lsh#x", func(x, count uint64) uint64 { return x << count })
		shift("Rsh#Ux", func(x, count uint64) uint64 { return x >> count })
		shift("Rsh#x", func(x, count uint64) uint64 { return uint64(s(x) >> count) })

		to, conversion := fmt.Sprint("#to", 8*other), fmt.Sprint("#>", other)
		if other < size {
			op("Trunc"+to, conversion, func(x, _ uint64) uint64 { return x })
		} else if other > size {
			op("ZeroExt"+to, conversion, func(x, _ uint64) uint64 { return x })
			op("SignExt"+to, conversion, func(x, _ uint64) uint64 { return uint64(s(x)) })
		}
	}
}

func mulHigh(x, y uint64) uint64 {
	hi, _ := bits.Mul64(x, y)
	return hi
}

func mulHighSigned(x, y uint64) uint64 { return mulHigh(x, y) - x>>63*y - y>>63*x }

func defineWideIntegers() {
	integer("AddPtr", "p8>p", none, func(x, y uint64) uint64 { return x + y })
	integer("OffPtr", "p>p", anyWord, func(x, y uint64) uint64 { return x + y })
	integer("SubPtr", "pp>8", none, func(x, y uint64) uint64 { return x - y })
	integer("EqPtr", "88>b", none, func(x, y uint64) uint64 { return truth(x == y) })
	integer("NeqPtr", "88>b", none, func(x, y uint64) uint64 { return truth(x != y) })
	integer("IsNonNil", "8>b", none, func(x, _ uint64) uint64 { return truth(x != 0) })
	integer("IsInBounds", "88>b", none, func(x, y uint64) uint64 { return truth(x < y) })
	integer("IsSliceInBounds", "88>b", none, func(x, y uint64) uint64 { return truth(x <= y) })
	integer("Hmul64", "88>8", none, mulHighSigned)
	integer("Hmul64u", "88>8", none, mulHigh)
	integer("Hmul32", "44>4", none, mulHighWord)
	integer("Hmul32u", "44>4", none, mulHighWordUnsigned)
	def("Avg64u", "88>8", none, func(c call) value {
		c.require(c.u(0) >= c.u(1))
		sum, out := bits.Add64(c.u(0), c.u(1), 0)
		return word(out<<63 | sum>>1)
	})
	def("Slicemask", "8>8", none, func(c call) value {
		c.require(int64(c.u(0)) >= 0)
		return word(-truth(c.u(0) != 0))
	})
	def("Mul64uhilo", "88>88", none, func(c call) value { return pair(bits.Mul64(c.u(0), c.u(1))) })
	def("Mul64uover", "88>8b", none, func(c call) value { return pair(c.u(0)*c.u(1), truth(mulHigh(c.u(0), c.u(1)) != 0)) })
	def("Add64carry", "88o>8o", none, func(c call) value { return pair(bits.Add64(c.u(0), c.u(1), c.u(2))) })
	def("Sub64borrow", "88o>8o", none, func(c call) value { return pair(bits.Sub64(c.u(0), c.u(1), c.u(2))) })
}

func pair(first, second uint64) value { return value{bits: first, second: second} }

func mulHighWord(x, y uint64) uint64         { return uint64(signExtend(x, 4)*signExtend(y, 4)) >> 32 }
func mulHighWordUnsigned(x, y uint64) uint64 { return zeroExtend(x, 4) * zeroExtend(y, 4) >> 32 }

const signBit = 1 << 63

func defineFloats() {
	for _, k := range []kind{single, double} {
		// In names, # is the width, and @ is the suffix of an instruction of that width.
		name := strings.NewReplacer("#", "64", "@", "").Replace
		if k == single {
			name = strings.NewReplacer("#", "32", "@", "S").Replace
		}
		sig := strings.NewReplacer("#", string(k)).Replace
		op := func(names, signature string, f func(c call) float64) { arithmetic(name(names), sig(signature), f) }
		op("Add#F FADD@", "##>#", func(c call) float64 { return c.sum(1) })
		op("Sub#F FSUB@", "##>#", func(c call) float64 { return c.sum(-1) })
		op("Mul#F FMUL@", "##>#", func(c call) float64 { return c.f(0) * c.f(1) })
		op("Div#F FDIV@", "##>#", func(c call) float64 { return c.f(0) / c.f(1) })
		op("Min#F", "##>#", func(c call) float64 { return min(c.f(0), c.f(1)) })
		op("Max#F", "##>#", func(c call) float64 { return max(c.f(0), c.f(1)) })
		op("FMADD@", "###>#", func(c call) float64 { return fma(k, c.f(0), c.f(1), c.f(2)) })
		op("FMSUB@", "###>#", func(c call) float64 { return fma(k, c.f(0), c.f(1), -c.f(2)) })
		op("Round#F LoweredRound#F", "#>#", func(c call) float64 { return c.f(0) })
		op("FSQRT@", "#>#", func(c call) float64 { return math.Sqrt(c.f(0)) })
		op("Cvt32to#F", "4>#", func(c call) float64 { return float64(int32(c.u(0))) })
		integer(name("Neg#F"), sig("#>#"), none, func(x, _ uint64) uint64 { return x ^ signBit })
		def(name("Const#F"), sig(">#"), floats(k), func(c call) value { return word(c.aux()) })

		compare := func(names string, holds uint64) {
			def(name(names), sig("##>b"), none, func(c call) value { return word(truth(order(c.f(0), c.f(1))&holds != 0)) })
		}
		compare("Eq#F", equal)
		compare("Neq#F", less|greater|unordered)
		compare("Less#F", less)
		compare("Leq#F", less|equal)
		for _, size := range []int64{4, 8} {
			def(fmt.Sprint(name("Cvt#Fto"), 8*size), sig(fmt.Sprint("#>", size)), none, func(c call) value {
				limit := math.Ldexp(1, int(8*size-1))
				c.require(-limit <= c.f(0) && c.f(0) < limit)
				return word(uint64(int64(c.f(0))))
			})
		}
	}
	arithmetic("Cvt64to32F", "8>f", func(c call) float64 { return float64(float32(int64(c.u(0)))) })
	arithmetic("Cvt64to64F", "8>d", func(c call) float64 { return float64(int64(c.u(0))) })
	arithmetic("Cvt32Fto64F", "f>d", func(c call) float64 { return c.f(0) })
	arithmetic("Cvt64Fto32F FRSP", "d>f", func(c call) float64 { return c.f(0) })
	arithmetic("Sqrt", "d>d", func(c call) float64 { return math.Sqrt(c.f(0)) })
	arithmetic("Sqrt32", "f>f", func(c call) float64 { return math.Sqrt(c.f(0)) })
	arithmetic("Floor FFLOOR", "d>d", func(c call) float64 { return math.Floor(c.f(0)) })
	arithmetic("Ceil FCEIL", "d>d", func(c call) float64 { return math.Ceil(c.f(0)) })
	arithmetic("Trunc FTRUNC", "d>d", func(c call) float64 { return math.Trunc(c.f(0)) })
	arithmetic("Round FROUND", "d>d", func(c call) float64 { return math.Round(c.f(0)) })
	arithmetic("FMA", "ddd>d", func(c call) float64 { return fma(double, c.f(0), c.f(1), c.f(2)) })
	integer("Abs FABS", "d>d", none, func(x, _ uint64) uint64 { return x &^ signBit })
	integer("Copysign", "dd>d", none, func(x, y uint64) uint64 { return x&^signBit | y&signBit })
}
