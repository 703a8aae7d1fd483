// Package codegen holds functions whose instructions ci/codegen_test.go checks.
//
// A line "want FEATURE: REGEXP" applies to the function below it on each CPU
// that has FEATURE, or lacks it if that is spelled noFEATURE. REGEXP must match
// the function's mnemonics, joined by spaces. With "deny" it must not.
package codegen

import (
	"crypto/subtle"
	"encoding/binary"
	"math"
	"math/bits"
	"sync/atomic"
)

// want fround: ^FRIM FRIP FRIZ FRIN RET$
// deny nopower8: CALL|\bB[A-Z]+
func Rounding(a, b, c, d float64) (_, _, _, _ float64) {
	return math.Floor(a), math.Ceil(b), math.Trunc(c), math.Round(d)
}

// want fsqrt: FSQRT RET$
// want nofsqrt: ^(\w+ ){20,36}RET$
// deny nopower8: CALL|FDIV|\bB[A-Z]+
func Sqrt(x float64) float64 { return math.Sqrt(x) }

// The cores with fixedmul are those that dispatch in groups.
//
// want nofixedmul: FMOVD MOVD RET$
// want fixedmul: FMOVD (OR )+MOVD RET$
func Bits(x float64) uint64 { return math.Float64bits(x) }

// A value in memory needs no trip through the stack.
//
// want nopower8: ^FMOVD FCFID FMOVD RET$
func ConvertInPlace(from *int64, to *float64) { *to = float64(*from) }

// deny nopower8: CALL|\bB[A-Z]+
func ToFloat32(x int64) float32 { return float32(x) }

// want nopower8: ^MOVD RET$
func StoreZero(p *float64) { *p = 0 }

// want popcnt: POPCNTD
// want nopopcnt: ^ADD ANDN CNTLZD SUBC RET$
func TrailingZeros(x uint64) int { return bits.TrailingZeros64(x) }

// want ldbrx: MOVDBR
// want noldbrx: MOVWBR (MOVD )?MOVWBR RLDIMI
func LittleEndian(b *[8]byte) uint64 { return binary.LittleEndian.Uint64(b[:]) }

// want isel: ISEL
// deny nopower8: CALL|\bB[A-Z]+
func ConstantTime(v, x, y int, a, b byte) (_, _, _ int) {
	return subtle.ConstantTimeSelect(v, x, y), subtle.ConstantTimeByteEq(a, b), subtle.ConstantTimeLessOrEq(x, y)
}

// deny nopower8: \bB[A-Z]+
func Shift(x uint64, n uint) uint64 { return x << n }

// A select has no branch, whatever the package is called.
//
// deny nopower8: \bB[A-Z]+
func Select(swap bool, x, y uint64) uint64 {
	if swap {
		x = y
	}
	return x
}

// deny nopower8: CALL|\bB[A-Z]+
func Copysign(x, sign float64) float64 { return math.Copysign(x, sign) }

// An rlwinm with this mask would fill the high word.
//
// deny nopower8: RLWNM
func ClearBit(p *uint32) uint64 { return uint64(*p &^ 4) }

// Bytes may lie anywhere, so the floating-point unit must not store to them.
//
// want nopower8: FMOVD (OR )*MOVD MOVD RET$
func PutFloat(b *[8]byte, x float64) { binary.BigEndian.PutUint64(b[:], math.Float64bits(x)) }

// deny nopower8: XV
func CopyBytes(p *struct{ to, from [300]byte }) { p.to, p.from = p.from, [300]byte{} }

// want novsx: ^(MOVD ){12,13}RET$
func CopySmall(p *struct{ to, from [6]uint64 }) { p.to = p.from }

// want novsx: MOVDU BC
// want vsx: LXVD2X
func CopyLarge(p *struct{ to, from [100]uint64 }) { p.to = p.from }

// want nopower8: ^MULLW RET$
func SignedProduct(x, y int32) int64 { return int64(x) * int64(y) }

// want nopower8: ^MOVW MOVH MULLW RET$
func LoadedProduct(x *int32, y *int16) int64 { return int64(*x) * int64(*y) }

// want nopower8: ^MOVD MULLW RET$
func ProductByConstant(x int32) int64 { return int64(x) * 121665 }

// want fixedmul: MULLD
// want nofixedmul: ^(MUL(LW|HWU) ){2}RLDIMI
func UnsignedProduct(x, y uint32) uint64 { return uint64(x) * uint64(y) }

// Only cryptography pays for a fixed time.
//
// want nopower8: ^MULLD RET$
func Product(x, y uint64) uint64 { return x * y }

// The loop has no move and no jump, and its counter sets the flags.
//
// want nopower8: BLE FADD ADDCCC BGT
// deny nopower8: JMP
func Sum(x float64, n int) (sum float64) {
	for ; n > 0; n-- {
		sum += x
	}
	return sum
}

// The constant is made before the loop.
//
// want nopower8: MOVD CMP B\w+ MULLD ADD ADD CMP B\w+
func Congruence(x uint64, n int) uint64 {
	for i := 0; i < n; i++ {
		x = x*6364136223846793005 + uint64(i)
	}
	return x
}

// Only the way to the panic has a frame.
//
// want nopower8: ^(MOVD )?CMPU B\w+ MOVBZ JMP MOVD MOVDU CALL
func Index(b []byte, i int) byte { return b[i] }

// want nopower8: ^(MOVD )?CMPU B\w+ MOVWZ JMP
func Word(b []byte) uint32 {
	return uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3])
}

// want nopower8: ^LWSYNC LDAR ADD STDCCC BNE LWSYNC
func Increment(n *int64) int64 { return atomic.AddInt64(n, 1) }

// want nopower8: ^LWSYNC LWAR CMPW BNE STWCCC BNE LWSYNC B(NE|EQ)
func Claim(owner *int32, id int32, taken *int32) {
	if atomic.CompareAndSwapInt32(owner, 0, id) {
		*taken = id
	}
}

// deny nopower8: CMP
func ShiftOut(x uint64, n uint) uint64 { return x >> (n & 127) }

// want nopower8: ^(\w+ ){8,9}RET$
func Reverse(x uint64) uint64 { return bits.ReverseBytes64(x) }

// want isel: ISEL
// want noisel: SRAD
func Tail(b []byte, i int) []byte { return b[i:] }

func twice(x int) int { return x + x }

func mix(x, y int) int { return twice(x ^ y*5 + 1) }

// An inlined call needs no nop to stand for it.
//
// deny nopower8: \bOR\b
func Inlined(x, y *int) int {
	*x = 1
	return mix(*x, *y)
}
