// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/compile/internal/types"
	"math"
)

// A kind says what an operand or a result is. Signatures spell them in a row.
type kind byte

const (
	// The digits 1, 2, 4 and 8 are the integers of generic ops, by size.
	boolean  kind = 'b'
	zeroOne  kind = 'o' // a uint64 that is 0 or 1
	register kind = 'r' // all 64 bits, whatever the type
	lowWord  kind = 'w' // a register whose high word nothing may rely on
	address  kind = 'p'
	single   kind = 'f' // a float32, which a register holds as a float64
	double   kind = 'd'
	fpWord   kind = 'y' // the low word of a floating-point register
	flags    kind = 'c'
	carry    kind = 'k'
	memory   kind = 'm'
	tuple    kind = 'T'
	scalar   kind = 't' // any type of Go that fits a register
)

// The bits of flags, as in a field of the condition register.
const (
	unordered = 1 << iota
	equal
	greater
	less
)

// size returns how many bytes of a k count.
func (k kind) size() int64 {
	switch k {
	case boolean, '1':
		return 1
	case '2':
		return 2
	case '4', lowWord, fpWord:
		return 4
	}
	return 8
}

func (k kind) isFloat() bool { return k == single || k == double }

func (k kind) isInteger() bool {
	return k == register || k == lowWord || k == boolean || '1' <= k && k <= '8'
}

// typesOf holds the types that a value of each kind can have.
var typesOf map[kind][]*types.Type

func initTypes() {
	of := func(kinds ...types.Kind) (list []*types.Type) {
		for _, k := range kinds {
			list = append(list, types.Types[k])
		}
		return list
	}
	integers := of(types.TINT8, types.TUINT8, types.TINT16, types.TUINT16, types.TINT32, types.TUINT32, types.TINT64, types.TUINT64, types.TBOOL)
	typesOf = map[kind][]*types.Type{
		'1': integers[0:2], '2': integers[2:4], '4': integers[4:6], '8': integers[6:8], boolean: integers[8:],
		register: integers, lowWord: integers[:6], zeroOne: of(types.TUINT64), carry: of(types.TUINT64),
		single: of(types.TFLOAT32), double: of(types.TFLOAT64), fpWord: of(types.TFLOAT64),
		flags: {types.TypeFlags}, memory: {types.TypeMem},
	}
	for _, t := range of(types.TUINT8, types.TUINT8, types.TUINT16, types.TUINT32, types.TUINT64, types.TUNSAFEPTR) {
		typesOf[address] = append(typesOf[address], types.NewPtr(t))
	}
}

// kindOf returns the kind that a generic op sees in a t.
func kindOf(t *types.Type) kind {
	switch {
	case t.IsBoolean():
		return boolean
	case t.IsPtr():
		return address
	case t.IsFloat() && t.Size() == 4:
		return single
	case t.IsFloat():
		return double
	}
	return kind('0' + t.Size())
}

func isNarrow(t *types.Type) bool { return (t.IsInteger() || t.IsBoolean()) && t.Size() < 8 }

// A value is what an op yields. A tuple has its second half in second, or in mem.
type value struct {
	bits, second uint64
	mem          *store
}

func word(x uint64) value   { return value{bits: x} }
func float(x float64) value { return word(math.Float64bits(x)) }

func (v value) float() float64 { return math.Float64frombits(v.bits) }

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func zeroExtend(x uint64, size int64) uint64 { return x << (64 - 8*size) >> (64 - 8*size) }
func signExtend(x uint64, size int64) int64  { return int64(x) << (64 - 8*size) >> (64 - 8*size) }

// restore returns x after a trip through memory as a t.
func restore(x uint64, t *types.Type) uint64 {
	switch {
	case isNarrow(t) && t.IsSigned():
		return uint64(signExtend(x, t.Size()))
	case isNarrow(t):
		return zeroExtend(x, t.Size())
	case t.IsFloat() && t.Size() == 4:
		return float(float64(float32(word(x).float()))).bits
	}
	return x
}
