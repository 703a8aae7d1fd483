// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// The meanings of the ops that have to do with addresses and memory, generic or not.

import (
	"cmd/compile/internal/ir"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/types"
	"cmd/internal/obj"
	"cmd/internal/src"
	"fmt"
	"internal/buildcfg"
	"math"
	"math/bits"
	"strings"
)

// offsetsWithin returns the domain of an offset: short, or from POWER10 on any of 32 bits.
func offsetsWithin(short *domain) *domain {
	return &domain{
		has:  func(aux int64) bool { return short.has(aux) || buildcfg.GOPPC64 >= 10 && aux == int64(int32(aux)) },
		draw: func(s *source) int64 { return int64(s.constant() &^ pick[uint64](s, 0, 7)) },
	}
}

var (
	offsets        = offsetsWithin(int16s)                                       // of a load or store
	addressOffsets = offsetsWithin(between(math.MinInt32, math.MaxInt32-0x8000)) // what addis and addi reach
)

// prefetchHints is the domain of dcbt. Its streaming hint means another thing on the embedded cores.
var prefetchHints = &domain{
	has:  func(aux int64) bool { return aux == 0 || aux == 16 && buildcfg.PPC == nil },
	draw: only(0, 16).draw,
}

var (
	global  = &obj.LSym{Name: "global"}
	memmove = &ssa.AuxCall{Fn: &obj.LSym{Name: "runtime.memmove"}}
	callee  = &ssa.AuxCall{Fn: &obj.LSym{Name: "callee"}}
)

func anySymbol(p *program) ssa.Aux {
	return pick[ssa.Aux](p.source, nil, nil, global, pick(p.source, locals...))
}

// locals has a variable of each alignment.
var locals []*ir.Name

// symbolAddress returns where a symbol lies, which is no better aligned than it must be.
func symbolAddress(sym ssa.Aux) uint64 {
	switch sym := sym.(type) {
	case *obj.LSym:
		return 0x10_0001
	case *ir.Name:
		return 0x1000 + uint64(sym.Type().Alignment())
	}
	return 0
}

func (c call) address() uint64 { return c.u(0) + c.aux() + symbolAddress(c.v.Aux) }

func defineMemory() {
	for _, t := range typesOf[address] {
		locals = append(locals, ir.NewNameAt(src.NoXPos, &types.Sym{Name: "local"}, t.Elem()))
	}
	def("SP", ">p", none, func(call) value { return word(0x7fff_0000) })
	def("InitMem", ">m", none, func(call) value { return value{} })
	def("SPanchored", "pm>p", none, func(c call) value { return word(c.u(0)) })
	def("MOVDaddr", "p>p", addressOffsets, func(c call) value { return word(c.address()) }).with(anySymbol)
	def("Addr", "p>p", none, func(c call) value { return word(c.address()) }).with(anySymbol)
	def("LocalAddr", "pm>p", none, func(c call) value { return word(c.address()) }).with(anySymbol)

	defineLoadsAndStores()
	defineBlocks()
	defineAtomics()
	defineCalls()
}

func (c call) loadFloat(addr uint64, size int64) value {
	c.viaFloatUnit(addr)
	if size == 8 {
		return word(c.load(addr, 8))
	}
	x := float64(math.Float32frombits(uint32(c.load(addr, 4))))
	c.madeNaN = c.madeNaN || math.IsNaN(x)
	return float(x)
}

func (c call) storeFloat(addr uint64, size int64, x value) *store {
	c.viaFloatUnit(addr)
	if size == 4 {
		c.require(!math.IsNaN(x.float()))
		x.bits = uint64(math.Float32bits(float32(x.float())))
	}
	return c.store(addr, size, x.bits)
}

func defineLoadsAndStores() {
	def("Load", "pm>t", none, func(c call) value {
		if t := c.v.Type; t.IsFloat() {
			return c.loadFloat(c.u(0), t.Size())
		}
		x := c.load(c.u(0), c.v.Type.Size())
		c.require(x <= 1 || !c.v.Type.IsBoolean())
		return word(x)
	})
	def("Store", "ptm>m", none, func(c call) value {
		if t := c.v.Aux.(*types.Type); t.IsFloat() {
			return value{mem: c.storeFloat(c.u(0), t.Size(), c.args[1])}
		} else {
			return value{mem: c.store(c.u(0), t.Size(), c.u(1))}
		}
	}).with(func(p *program) ssa.Aux { return p.scalar })

	// Each access has a form with an index, and one with an offset or, if it swaps bytes, with nothing.
	forms := func(name, signature string, eval func(c call, addr uint64) value) {
		def(name+"idx", "pr"+signature, none, func(c call) value { return eval(c, c.u(0)+c.u(1)) })
		if strings.Contains(name, "BR") {
			def(name, "p"+signature, none, func(c call) value { return eval(c, c.u(0)) })
		} else {
			def(name, "p"+signature, offsets, func(c call) value { return eval(c, c.address()) }).with(anySymbol)
		}
	}
	stored := func(c call) value { return c.args[len(c.args)-2] }
	for i, name := range []string{"MOVB", "MOVH", "MOVW", "MOVD"} {
		size := integerSizes[i]
		swap := func(x uint64) uint64 { return bits.ReverseBytes64(x) >> (64 - 8*size) }
		forms(name+"store", "rm>m", func(c call, addr uint64) value { return value{mem: c.store(addr, size, stored(c).bits)} })
		def(name+"storezero", "pm>m", offsets, func(c call) value { return value{mem: c.store(c.address(), size, 0)} }).with(anySymbol)
		if size < 8 {
			forms(name+"Zload", "m>r", func(c call, addr uint64) value { return word(c.load(addr, size)) })
		}
		if size > 1 {
			forms(name+"load", "m>r", func(c call, addr uint64) value { return word(uint64(signExtend(c.load(addr, size), size))) })
			forms(name+"BRload", "m>r", func(c call, addr uint64) value { return word(swap(c.load(addr, size))) })
			forms(name+"BRstore", "rm>m", func(c call, addr uint64) value { return value{mem: c.store(addr, size, swap(stored(c).bits))} })
		}
	}
	for size, name := range map[int64]string{4: "FMOVS", 8: "FMOVD"} {
		k := map[int64]string{4: "f", 8: "d"}[size]
		forms(name+"load", "m>"+k, func(c call, addr uint64) value { return c.loadFloat(addr, size) })
		forms(name+"store", k+"m>m", func(c call, addr uint64) value { return value{mem: c.storeFloat(addr, size, stored(c))} })
	}
}

func defineBlocks() {
	// A block is aligned as its type, if it has one.
	blockType := func(p *program) ssa.Aux {
		return pick[ssa.Aux](p.source, nil, pick(p.source, typesOf[address]...).Elem(), types.Types[types.TUINT64])
	}
	blocks := func(zero, move string, aux *domain, vsx bool) defined {
		places := func(c call) {
			for _, a := range c.args[:len(c.args)-1] {
				if t, ok := c.v.Aux.(*types.Type); ok {
					c.require(int64(a.bits)%t.Alignment() == 0)
				}
				if vsx {
					c.viaFloatUnit(a.bits)
				}
			}
		}
		return append(
			def(zero, "pm>m", aux, func(c call) value {
				places(c)
				return value{mem: c.write(c.u(0), make([]byte, c.aux()))}
			}),
			def(move, "ppm>m", aux, func(c call) value {
				places(c)
				return value{mem: c.write(c.u(0), c.read(c.u(1), c.v.AuxInt))}
			})...)
	}
	blocks("Zero", "Move", sizes(math.MaxInt32), false).with(blockType)
	blocks("LoweredZero LoweredQuadZero", "LoweredMove LoweredQuadMove", sizes(math.MaxInt32), true)
	blocks("LoweredZeroShort", "", sizes(63), false)
	blocks("", "LoweredMoveShort", sizes(63), true)
	blocks("LoweredQuadZeroShort", "LoweredQuadMoveShort", sizes(127), true)
	blocks("LoweredScalarZero", "LoweredScalarMove", sizes(math.MaxInt32), false)
	blocks("LoweredScalarZeroShort", "", sizes(ssa.PPC64MaxUnrolled), false)
	blocks("", "LoweredScalarMoveShort", sizes(ssa.PPC64MaxUnrolled/2), false)
}

// atomically has update give the next contents of the place at addr, and the result.
// The whole word counts as touched, as a reservation covers it. What the op does
// and how it is ordered is an event, so that no rule can weaken it.
func (c call) atomically(event string, strong bool, addr uint64, size int64, update func(old uint64) (next, result uint64)) value {
	c.require(addr%uint64(size) == 0)
	c.touched = append(c.touched, span{addr &^ 3, 4})
	next, result := update(c.load(addr, size))
	return value{bits: result, mem: c.store(addr, size, next).with(event, strong)}
}

func defineAtomics() {
	for _, size := range []int64{1, 4, 8} {
		// An op of PPC64 that has an AuxInt is sequentially consistent if that is 1.
		// The generic op named weak is as the other with 0.
		atomic := func(generic, weak, lowered, signature string, update func(c call, old uint64) (next, result uint64)) {
			define := func(name, signature string, aux *domain, strong func(call) bool) {
				def(fmt.Sprint(name, 8*size, "?"), signature, aux, func(c call) value {
					return c.atomically(generic, strong(c), c.u(0), size, func(old uint64) (_, _ uint64) { return update(c, old) })
				})
			}
			always := func(call) bool { return true }
			typed, untyped := strings.ReplaceAll(signature, "#", fmt.Sprint(size)), strings.ReplaceAll(signature, "#", "r")
			define("Atomic"+generic, typed, none, always)
			if weak == "" {
				define("LoweredAtomic"+lowered, untyped, none, always)
				return
			}
			define("Atomic"+weak, typed, none, func(call) bool { return false })
			define("LoweredAtomic"+lowered, untyped, zeroOrOne, func(c call) bool { return c.aux() == 1 })
		}
		atomic("Load", "LoadAcq", "Load", "pm>#m", func(_ call, old uint64) (_, _ uint64) { return old, old })
		atomic("Store", "StoreRel", "Store", "p#m>m", func(c call, _ uint64) (_, _ uint64) { return c.u(1), 0 })
		atomic("Exchange", "", "Exchange", "p#m>#m", func(c call, old uint64) (_, _ uint64) { return c.u(1), old })
		atomic("And", "", "And", "p#m>m", func(c call, old uint64) (_, _ uint64) { return old & c.u(1), 0 })
		atomic("Or", "", "Or", "p#m>m", func(c call, old uint64) (_, _ uint64) { return old | c.u(1), 0 })
		atomic("Add", "", "Add", "p#m>#m", func(c call, old uint64) (_, _ uint64) { return old + c.u(1), zeroExtend(old+c.u(1), size) })
		atomic("CompareAndSwap", "CompareAndSwapRel", "Cas", "p##m>bm", func(c call, old uint64) (_, _ uint64) {
			if old == zeroExtend(c.u(1), size) {
				return c.u(2), 1
			}
			return old, 0
		})
	}
	for _, name := range []string{"AtomicLoad", "LoweredAtomicLoad"} {
		like := named(name + "64")
		def(name+"Ptr", "pm>8m", like.aux, like.eval)
	}
	for size, result := range map[int64]string{4: "w", 8: "r"} {
		def(fmt.Sprint("LoweredAtomicAddconst", 8*size), "pm>"+result+"m", int16s, func(c call) value {
			return c.atomically("Add", true, c.u(0), size, func(old uint64) (_, _ uint64) { return old + c.aux(), old + c.aux() })
		})
		def(fmt.Sprint("LoweredAtomicCasFlags", 8*size), "prrm>cm", zeroOrOne, func(c call) value {
			return c.atomically("CompareAndSwap", c.aux() == 1, c.u(0), size, func(old uint64) (_, _ uint64) {
				if flags := order(signExtend(c.u(1), size), signExtend(old, size)); flags != equal {
					return old, flags
				}
				return c.u(2), equal
			})
		})
	}
	def("LoweredAtomicExchangeByteInWord", "prrm>rm", none, func(c call) value {
		c.require(c.u(0)%4 == 0 && c.u(1)&^24 == 0)
		return c.atomically("Exchange", true, c.u(0)+3-c.u(1)/8, 1, func(old uint64) (_, _ uint64) { return c.u(2), old })
	})
}

func defineCalls() {
	someCallee := func(*program) ssa.Aux { return callee }
	other := effect("StaticCall CALLstatic", "pp8m>m", none)[0].eval
	def("CALLstatic", "pp8m>m", none, func(c call) value {
		if c.v.Aux != memmove {
			return other(c)
		}
		c.require(c.u(2) <= maxBlock)
		return value{mem: c.write(c.u(0), c.read(c.u(1), int64(min(c.u(2), maxBlock))))}
	}).with(func(p *program) ssa.Aux { return pick(p.source, callee, memmove) })
	defined{named("StaticCall")}.with(someCallee)
	effect("ClosureCall CALLclosure", "ppm>m", none).with(someCallee)
	effect("InterCall CALLinter", "pm>m", none).with(someCallee)
	effect("TailCall CALLtail", "m>m", none).with(someCallee)
	effect("TailCallInter? CALLtailinter?", "pm>m", none).with(someCallee)
	effect("GetClosurePtr LoweredGetClosurePtr", ">8", none)
	effect("GetCallerPC LoweredGetCallerPC", ">8", none)
	effect("GetCallerSP LoweredGetCallerSP", "m>8", none)
	effect("WB LoweredWB", "m>8m", between(1, 8))
	effect("PubBarrier LoweredPubBarrier", "m>m", none)
	def("NilCheck LoweredNilCheck", "pm>m", none, func(c call) value { return value{mem: c.mem().with("nil check", c.load(c.u(0), 1))} })
	for name, hint := range map[string]*domain{"PrefetchCache PrefetchCacheStreamed": none, "DCBT": prefetchHints} {
		def(name, "pm>m", hint, func(c call) value { return value{mem: c.mem().with("prefetch", c.u(0))} })
	}

	panicBounds := func(names, signature string, operands func(c call) (x, y int64)) defined {
		return def(names, signature, between(0, 8), func(c call) value {
			x, y := operands(c)
			return value{mem: c.mem().with("bounds", c.aux(), x, y)}
		})
	}
	constant := func(p *program) ssa.Aux { return ssa.PanicBoundsC{C: int64(p.constant())} }
	panicBounds("PanicBounds LoweredPanicBoundsRR", "88m>m", func(c call) (_, _ int64) { return int64(c.u(0)), int64(c.u(1)) })
	panicBounds("LoweredPanicBoundsRC", "8m>m", func(c call) (_, _ int64) { return int64(c.u(0)), c.v.Aux.(ssa.PanicBoundsC).C }).with(constant)
	panicBounds("LoweredPanicBoundsCR", "8m>m", func(c call) (_, _ int64) { return c.v.Aux.(ssa.PanicBoundsC).C, int64(c.u(0)) }).with(constant)
	panicBounds("LoweredPanicBoundsCC", "m>m", func(c call) (_, _ int64) {
		both := c.v.Aux.(ssa.PanicBoundsCC)
		return both.Cx, both.Cy
	})
}
