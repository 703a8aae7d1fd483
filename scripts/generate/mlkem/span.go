package mlkem

import (
	"fmt"
	"math"
)

// A span is the integers from lo to hi, both included.
type span struct{ lo, hi int64 }

var (
	reduced = span{0, q - 1}
	int16s  = span{math.MinInt16, math.MaxInt16}
	uint16s = span{0, math.MaxUint16}
	int32s  = span{math.MinInt32, math.MaxInt32}
	uint32s = span{0, math.MaxUint32}
)

func only(x int64) span { return span{x, x} }

func (s span) or(t span) span      { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }
func (s span) plus(t span) span    { return span{s.lo + t.lo, s.hi + t.hi} }
func (s span) minus(t span) span   { return span{s.lo - t.hi, s.hi - t.lo} }
func (s span) shifted(by int) span { return span{s.lo >> by, s.hi >> by} }

func (s span) times(t span) span {
	return only(s.lo * t.lo).or(only(s.lo * t.hi)).or(only(s.hi * t.lo)).or(only(s.hi * t.hi))
}

func (s span) magnitude() int64     { return max(-s.lo, s.hi) }
func (s span) fits(limit span) bool { return s.or(limit) == limit }

// within returns s, and panics unless it fits limit.
func (s span) within(limit span) span {
	if !s.fits(limit) {
		panic(fmt.Sprintf("mlkem: a value from %d to %d overflows the range from %d to %d", s.lo, s.hi, limit.lo, limit.hi))
	}
	return s
}
