// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/ssa"
	"math"
	"math/rand/v2"
	"slices"
)

// A source draws constants and operands, among which the edges are common.
type source struct {
	*rand.Rand
	known []uint64 // the numbers in the rule at hand, and those drawn for it so far
}

func newSource(seed, stream uint64) *source {
	return &source{Rand: rand.New(rand.NewPCG(seed, stream))}
}

func pick[T any](s *source, from ...T) T { return from[s.IntN(len(from))] }

func (s *source) oneIn(n int) bool { return s.IntN(n) == 0 }

// position returns a count of bits, up to limit.
func (s *source) position(limit int64) int64 {
	if s.oneIn(3) {
		return s.Int64N(limit + 1)
	}
	return min(max(pick[int64](s, 0, 0, 8, 16, 24, 32, limit-16, limit-8, limit, limit)+pick[int64](s, -1, 0, 0, 1), 0), limit)
}

// run returns a run of ones within the low width bits. It may be empty.
func (s *source) run(width int64) uint64 {
	from, to := s.position(width), s.position(width)
	return (1<<from - 1) ^ (1<<to - 1)
}

func (s *source) constant() uint64 {
	var x uint64
	switch s.IntN(10) {
	case 0, 1:
		if len(s.known) > 0 {
			return pick(s, s.known...) + uint64(pick(s, -1, 0, 0, 1))
		}
	case 2:
		x = uint64(s.position(64) + pick[int64](s, 0, 0, 0, 64))
	case 3:
		x = s.run(64)
	case 4:
		x = s.run(pick[int64](s, 16, 32))
	case 5:
		x = uint64(^uint32(s.run(32)))
	case 6:
		x = 1<<s.position(64) - 1
	case 7:
		x = 1<<s.position(64) + pick[uint64](s, 0, 1, 1<<s.position(64), s.run(64))
	default:
		x = s.Uint64() >> s.position(63)
	}
	switch s.IntN(10) {
	case 0:
		return ^x
	case 1:
		return -x
	case 2:
		return uint64(signExtend(x, pick[int64](s, 1, 2, 4, 4)))
	}
	return x
}

func (s *source) float() float64 {
	whole := float64(int64(s.constant()))
	x := pick(s, math.Float64frombits(s.Uint64()), whole, whole, whole/2, whole*whole, math.Nextafter(whole/2, 0), s.NormFloat64(), s.NormFloat64(),
		pick(s, 0, 0x1p-1074, 0.5, 0x1p52, math.MaxFloat64, math.Inf(1), math.NaN()))
	return pick(s, x, -x)
}

// operand returns a value of kind k.
func (s *source) operand(k kind) uint64 {
	switch k {
	case boolean, zeroOne, carry:
		return s.Uint64N(2)
	case flags:
		return pick[uint64](s, less, greater, equal)
	case single:
		return float(float64(float32(s.float()))).bits
	case double:
		return float(s.float()).bits
	case address:
		return s.Uint64() &^ pick[uint64](s, 0, 3, 7, 7)
	case memory:
		return 0
	}
	switch s.IntN(8) {
	case 0, 1:
		return s.Uint64()
	case 2:
		// Halfway between two floats, or one bit past that.
		top := uint64(1) << s.position(63)
		return top | top>>pick(s, 24, 53) | 1<<s.position(16)>>1
	}
	return s.constant()
}

// A domain holds the values of AuxInt that an op may have.
type domain struct {
	has  func(aux int64) bool
	draw func(s *source) int64 // may stray outside
	late *domain               // what takes its place once late lowering has begun
}

func (d *domain) in(late bool) *domain {
	if late && d.late != nil {
		return d.late
	}
	return d
}

func (d *domain) pick(s *source) int64 {
	for {
		if aux := d.draw(s); d.has(aux) {
			return aux
		}
	}
}

func (d domain) then(late *domain) *domain {
	d.late = late
	return &d
}

func between(low, high int64) *domain {
	return &domain{
		has: func(aux int64) bool { return low <= aux && aux <= high },
		draw: func(s *source) int64 {
			if 0 <= low && high < 64 {
				return s.position(high)
			}
			return int64(s.constant())
		},
	}
}

func signed(bits int) *domain { return between(-1<<(bits-1), 1<<(bits-1)-1) }

// rotateMask is the domain of encodePPC64RotateMask for the masks that fit allows.
func rotateMask(width int64, fit func(mb, me int64) bool) *domain {
	return &domain{
		has: func(aux int64) bool {
			rotate, mb, me, _ := ssa.DecodePPC64RotateMask(aux)
			return aux>>24 == width && rotate < width && mb < width && aux&0xff <= width && fit(mb, me)
		},
		draw: func(s *source) int64 {
			return width<<24 | s.position(width-1)<<16 | s.position(width-1)<<8 | (s.position(width-1) + 1)
		},
	}
}

// clearAndShift is the domain of newPPC64ShiftAuxInt.
func clearAndShift(width int64) *domain {
	return &domain{
		has: func(aux int64) bool {
			return ssa.GetPPC64Shiftsh(aux) <= ssa.GetPPC64Shiftmb(aux) && ssa.GetPPC64Shiftmb(aux) < width
		},
		draw: func(s *source) int64 { return s.position(width-1)<<16 | s.position(width-1)<<8 | (width - 1) },
	}
}

func floats(k kind) *domain {
	return &domain{
		has: func(aux int64) bool {
			x := word(uint64(aux)).float()
			return x == x && (k == double || x == float64(float32(x)))
		},
		draw: func(s *source) int64 { return int64(s.operand(k)) },
	}
}

func only(values ...int64) *domain {
	return &domain{
		has:  func(aux int64) bool { return slices.Contains(values, aux) },
		draw: func(s *source) int64 { return pick(s, values...) },
	}
}

// sizes is the domain of the size of a block, up to limit. Those drawn reach each way to copy or clear.
func sizes(limit int64) *domain {
	d := between(0, limit)
	d.draw = func(s *source) int64 {
		return pick(s, s.Int64N(34), 8*s.Int64N(10), 64*s.Int64N(5)+s.Int64N(2), s.Int64N(maxBlock))
	}
	return d
}

// maxBlock is the size of the largest block that is tried.
const maxBlock = 520

var (
	none      = only(0)
	zeroOrOne = only(0, 1)
	anyWord   = signed(64)
	// A mask that wraps fills the high word too, which only late lowering may ignore.
	wordMask = rotateMask(32, func(mb, me int64) bool { return mb <= me }).then(rotateMask(32, func(mb, me int64) bool { return mb != me+1 }))
)
