// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file says what is known of the registers after an instruction. It follows
// the few that carry addresses and test bits, and forgets whatever others write.

import (
	"cmd/internal/obj/ppc64"
	"internal/buildcfg"
	"math/bits"
)

// A base is what an address is counted from.
type base uint8

const (
	number   base = iota // not an address, or nothing known
	inFile               // the addresses of this file
	inThread             // the thread pointer
	inLoader             // glibc's _rtld_global_ro, where another file defines it
)

// A value is an address, or a number with some bits known. The zero value says nothing.
type value struct {
	base        base
	fromHWCAP   bool
	isLoaded    bool   // it is a doubleword from outside the stack, unchanged
	zeros, ones uint64 // for an address, ones is its distance from the base
}

func constant(n uint64) value        { return value{zeros: ^n, ones: n} }
func address(b base, n uint64) value { return value{base: b, ones: n} }

func (v value) isConstant() bool { return v.base == number && v.zeros == ^v.ones }

// bits returns v as a number. Where an address lies is the loader's choice.
func (v value) bits() value {
	if v.base != number {
		return value{}
	}
	return v
}

func (v value) plus(n int64) value {
	switch {
	case v.base != number:
		return address(v.base, v.ones+uint64(n))
	case v.isConstant():
		return constant(v.ones + uint64(n))
	}
	return value{}
}

func (v value) not() value {
	v = v.bits()
	return value{fromHWCAP: v.fromHWCAP, zeros: v.ones, ones: v.zeros}
}

func (v value) and(w value) value {
	v, w = v.bits(), w.bits()
	return value{fromHWCAP: v.fromHWCAP || w.fromHWCAP, zeros: v.zeros | w.zeros, ones: v.ones & w.ones}
}

func (v value) or(w value) value { return v.not().and(w.not()).not() }

func (v value) xor(w value) value { return v.and(w.not()).or(v.not().and(w)) }

func (v value) rotate(n uint32) value {
	v = v.bits()
	return value{fromHWCAP: v.fromHWCAP, zeros: bits.RotateLeft64(v.zeros, int(n)), ones: bits.RotateLeft64(v.ones, int(n))}
}

const lowWord = 1<<32 - 1

// either returns what holds of both v and w.
func (v value) either(w value) value {
	if v == w {
		return v
	}
	v, w = v.bits(), w.bits()
	return value{fromHWCAP: v.fromHWCAP || w.fromHWCAP, zeros: v.zeros & w.zeros, ones: v.ones & w.ones}
}

// mask has ones from bit first to bit last, counted from the top and wrapping round.
func mask(first, last uint32) value {
	from, upTo := ^uint64(0)>>first, ^uint64(0)<<(63-last)
	if first > last {
		return constant(from | upTo)
	}
	return constant(from & upTo)
}

// A machine is what is known at one place in the code.
type machine struct {
	gpr        [32]value
	ctr        value
	clear, set uint32 // the bits of the condition register that HWCAP has decided
	onOnePath  bool   // so any constant may decide them
}

// The ABI fixes these.
const stackPointer, tocPointer, threadPointer = 1, 2, 13

// merge makes m hold for other too, and reports whether that changed it.
func (m *machine) merge(other *machine) bool {
	old := *m
	for i, v := range other.gpr {
		m.gpr[i] = m.gpr[i].either(v)
	}
	m.ctr = m.ctr.either(other.ctr)
	m.clear &= other.clear
	m.set &= other.set
	return *m != old
}

func (m *machine) write(r uint32, v value) {
	if r != tocPointer && r != threadPointer {
		m.gpr[r] = v
	}
}

// forgetFrom forgets the registers from r up.
func (m *machine) forgetFrom(r uint32) {
	for ; r < 32; r++ {
		m.write(r, value{})
	}
}

func crField(n uint32) uint32 { return 0xf << (28 - 4*n) }

func (m *machine) forgetCR(bits uint32) { m.clear, m.set = m.clear&^bits, m.set&^bits }

// compare sets a field of the condition register, given the bits in which the operands differ.
func (m *machine) compare(field uint32, difference value) {
	const less, greater, equal = 8, 4, 2
	m.forgetCR(crField(field))
	switch shift, d := 28-4*field, difference.bits(); {
	case !d.fromHWCAP && !m.onOnePath:
	case d.ones != 0:
		m.clear |= equal << shift
	case d.isConstant():
		m.clear, m.set = m.clear|(less|greater)<<shift, m.set|equal<<shift
	}
}

// call forgets what a function or the kernel may change.
func (m *machine) call() {
	for r := range uint32(threadPointer) {
		m.write(r, value{})
	}
	m.ctr = value{}
	m.forgetCR(^(crField(2) | crField(3) | crField(4)))
}

// An instruction has methods for the fields that Power ISA names.
type instruction uint32

func (i instruction) opcode() uint32   { return uint32(i) >> 26 }
func (i instruction) extended() uint32 { return uint32(i) >> 1 & 1023 }
func (i instruction) t() uint32        { return uint32(i) >> 21 & 31 }
func (i instruction) a() uint32        { return uint32(i) >> 16 & 31 }
func (i instruction) b() uint32        { return uint32(i) >> 11 & 31 }
func (i instruction) signed() int64    { return int64(int16(i)) }
func (i instruction) unsigned() uint64 { return uint64(uint16(i)) }
func (i instruction) records() bool    { return i&1 != 0 }

// Primary opcodes.
const (
	opAddi, opAddis                    = 14, 15
	opBranchIf, opSystemCall, opBranch = 16, 17, 18
	opCR                               = 19 // and the branches to LR and CTR
	opOri                              = 24
	opRegisters                        = 31
	opLwz, opLd                        = 32, 58
)

// baseOf returns the base of an effective address, for which register 0 stands for zero.
func (m *machine) baseOf(i instruction) value {
	if i.a() == 0 {
		return constant(0)
	}
	return m.gpr[i.a()]
}

// A memory returns what is known of the doubleword at an address.
type memory func(at value) value

// execute applies any instruction but a branch.
func (m *machine) execute(i instruction, load memory) {
	t, a, source := i.t(), i.a(), m.gpr[i.t()]
	logical := func(result value, record bool) {
		if m.write(a, result); record {
			m.compare(0, result)
		}
	}
	switch op := i.opcode(); op {
	case opAddi:
		m.write(t, m.baseOf(i).plus(i.signed()))
	case opAddis:
		m.write(t, m.baseOf(i).plus(i.signed()<<16))
	case opOri, 25: // and oris
		if i.unsigned() != 0 {
			source = source.or(constant(i.unsigned() << (op & 1 * 16)))
		}
		logical(source, false)
	case 26, 27: // xori, xoris
		logical(source.xor(constant(i.unsigned()<<(op&1*16))), false)
	case 28, 29: // andi., andis.
		logical(source.and(constant(i.unsigned()<<(op&1*16))), true)
	case 10, 11: // cmpli, cmpi
		other := constant(i.unsigned())
		if op == 11 {
			other = constant(uint64(i.signed()))
		}
		m.compareRegister(i, other)
	case 21: // rlwinm
		word := source.and(constant(lowWord))
		logical(word.or(word.rotate(32)).rotate(i.b()).and(mask(uint32(i)>>6&31+32, uint32(i)>>1&31+32)), i.records())
	case 30:
		shift, edge, result := i.b()|uint32(i)&2<<4, uint32(i)>>6&31|uint32(i)&32, value{}
		switch i >> 2 & 7 {
		case 0: // rldicl
			result = source.rotate(shift).and(mask(edge, 63))
		case 1: // rldicr
			result = source.rotate(shift).and(mask(0, edge))
		}
		logical(result, i.records())
	case 20, 23: // rlwimi, rlwnm
		logical(value{}, i.records())
	case opLd:
		var loaded value
		if i&3 == 0 {
			if loaded = load(m.baseOf(i).plus(i.signed())); loaded == (value{}) {
				loaded.isLoaded = a != stackPointer
			}
		} else if i&3 == 1 { // ldu
			m.write(a, value{})
		}
		m.write(t, loaded)
	case opLwz:
		loaded := constant(lowWord).and(value{})
		if at := m.baseOf(i).plus(i.signed()); at.base == inThread && at.ones%4 == 0 {
			loaded = load(address(inThread, at.ones&^4)).rotate(uint32(^at.ones & 4 * 8)).and(constant(lowWord))
		}
		m.write(t, loaded)
	case 7, 8, 12, 34, 40, 42: // mulli, subfic, addic and narrow loads
		m.write(t, value{})
	case 13: // addic.
		m.write(t, value{})
		m.forgetCR(crField(0))
	case 2, 3, 36, 38, 44, 47, 48, 50, 52, 54: // traps, stores and floating-point loads
	case 37, 39, 45, 49, 51, 53, 55: // those with update
		m.write(a, value{})
	case 62: // std, stdu
		if i&1 != 0 {
			m.write(a, value{})
		}
	case 33, 35, 41, 43: // loads with update
		m.write(t, value{})
		m.write(a, value{})
	case 59, 63: // floating-point, whose comparisons and tests lie in the first columns of the opcode map
		if m.forgetCR(crField(1)); i.extended()&31 <= 4 {
			m.forgetCR(crField(t >> 2))
		}
	case 4, 60: // vector
		m.forgetCR(crField(t>>2) | crField(6))
		if op == 4 && ppc64.Needs(uint32(i)) == buildcfg.PPCPower8 {
			m.write(t, value{})
		}
	case opSystemCall:
		m.call()
	case opCR:
		clear, set := m.clear&crField(a>>2), m.set&crField(a>>2)
		m.forgetCR(crField(t >> 2))
		if by := 4 * (int(a>>2) - int(t>>2)); i.extended() == 0 { // mcrf
			m.clear, m.set = m.clear|bits.RotateLeft32(clear, by), m.set|bits.RotateLeft32(set, by)
		} else if i.extended()&31 == 2 { // addpcis
			m.write(t, value{})
		}
	case opRegisters:
		m.executeOnRegisters(i, logical)
	default:
		m.forgetFrom(0)
		m.forgetCR(^uint32(0))
	}
}

func (m *machine) compareRegister(i instruction, other value) {
	difference := m.gpr[i.a()].xor(other)
	if i.t()&1 == 0 {
		difference = difference.and(constant(lowWord))
	}
	m.compare(i.t()>>2, difference)
}

func (m *machine) executeOnRegisters(i instruction, logical func(result value, record bool)) {
	s, b := m.gpr[i.t()], m.gpr[i.b()]
	switch i.extended() {
	case 0, 32: // cmp, cmpl
		m.compareRegister(i, b)
	case 28: // and
		logical(s.and(b), i.records())
	case 60: // andc
		logical(s.and(b.not()), i.records())
	case 124: // nor
		logical(s.or(b).not(), i.records())
	case 444: // or, mr
		if i.t() != i.b() {
			s = s.or(b)
		}
		logical(s, i.records())
	case 24, 26, 27, 58, 284, 316, 412, 476, 536, 539, 792, 794, 824, 826, 827, 922, 954, 986: // other logic, and shifts
		logical(value{}, i.records())
	case 8, 10, 40, 104, 136, 138, 200, 202, 233, 235, 266, 457, 459, 489, 491, 9, 11, 73, 75, // arithmetic
		19, 20, 21, 23, 84, 87, 279, 339, 341, 343: // mfcr, loads and mfspr
		if m.write(i.t(), value{}); i.records() {
			m.forgetCR(crField(0))
		}
	case 149, 151, 215, 407, 246, 278, 598, 599, 727, 6, 38, 103, 231: // stores, hints, sync, and loads of other registers
	case 467: // mtspr
		if i.a() == 9 && i.b() == 0 {
			m.ctr = s
		}
	case 150, 214: // stwcx., stdcx.
		m.forgetCR(crField(0))
	case 533, 597: // lswx, lswi
		m.forgetFrom(0)
	default:
		m.write(i.t(), value{})
		m.write(i.t()|1, value{})
		m.write(i.a(), value{})
		m.forgetCR(^uint32(0))
	}
}

// outcomes reports which ways a conditional branch may go.
func (m *machine) outcomes(i instruction) (taken, passed bool) {
	const ignoresCR, ifSet, ignoresCTR = 16, 8, 4
	options, bit := i.t(), uint32(1)<<(31-i.a())
	holds, fails := m.set&bit != 0, m.clear&bit != 0
	if options&ifSet == 0 {
		holds, fails = fails, holds
	}
	if options&ignoresCR != 0 {
		holds, fails = true, false
	}
	return !fails, !holds || options&ignoresCTR == 0
}
