// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// These passes spare checks that cannot fail.

import (
	"cmd/compile/internal/typecheck"
	"cmd/internal/src"
	"slices"
)

// trustDictionaries removes the nil checks of the dictionaries that inlined generic functions get.
func trustDictionaries(f *Func) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == OpNilCheck && isDictionary(v.Args[0]) {
				v.copyOf(v.Args[0])
			}
		}
	}
}

// isDictionary reports whether v is the function's own dictionary, or an entry
// of one that is used as another. The compiler fills in each such entry.
func isDictionary(v *Value) bool {
	switch v.Op {
	case OpArgIntReg:
		return v.Aux.(*AuxNameOffset).Name.Sym().Name == typecheck.LocalDictName
	case OpCopy, OpNilCheck:
		return isDictionary(v.Args[0])
	case OpConvert:
		entry := v.Args[0]
		return v.Type.IsPtr() && v.Type.Elem().IsArray() && v.Type.Elem().Elem().IsUintptr() &&
			entry.Op == OpLoad && entry.Args[0].Op == OpOffPtr && isDictionary(entry.Args[0].Args[0])
	}
	return false
}

// lengthCheck returns b's comparison, if b stops the program unless a length is above a constant.
func lengthCheck(b *Block) *Value {
	if b.Kind != BlockPPC64GT || b.Succs[1].b.Kind != BlockExit {
		return nil
	}
	if test := b.Controls[0]; test.Op == OpPPC64CMPUconst && test.Block == b && test.Uses == 1 {
		return test
	}
	return nil
}

// checkLargestIndexFirst finds runs of bounds checks with nothing between them,
// as of b[0], b[1] and b[2]. If the last one passes, all do. So it goes first,
// and the others run only to find which panic is due.
func checkLargestIndexFirst(f *Func) {
	for _, first := range slices.Backward(f.postorder()) {
		test := lengthCheck(first)
		if test == nil {
			continue
		}
		run := []*Block{first}
		for b := first.Succs[0].b; len(b.Preds) == 1 && len(b.Values) == 1; b = b.Succs[0].b {
			next := lengthCheck(b)
			if next == nil || next.Args[0] != test.Args[0] || next.AuxInt <= run[len(run)-1].Controls[0].AuxInt ||
				next.Pos.IsStmt() == src.PosIsStmt && !next.Pos.SameFileAndLine(test.Pos) {
				break
			}
			run = append(run, b)
		}
		if len(run) == 1 {
			continue
		}

		// Each block takes over the check of the one before it, and the first that of the last.
		last := run[len(run)-1]
		largest, passed, lastPanic, second := last.Controls[0].AuxInt, last.Succs[0], last.Succs[1], first.Succs[0]
		for i := len(run) - 1; i > 0; i-- {
			run[i].Controls[0].AuxInt = run[i-1].Controls[0].AuxInt
			run[i].takeEdge(1, run[i-1].Succs[1])
		}
		test.AuxInt = largest
		last.takeEdge(0, lastPanic)
		first.takeEdge(0, passed)
		first.takeEdge(1, second)
		f.invalidateCFG()
	}
}

// takeEdge makes b's successor i the block that e leads to, in the place of e among its predecessors.
func (b *Block) takeEdge(i int, e Edge) {
	b.Succs[i], e.b.Preds[e.i] = e, Edge{b, i}
}
