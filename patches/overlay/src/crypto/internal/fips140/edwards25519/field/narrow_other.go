// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nofixedmul || purego

package field

const hasNarrow = false

func useNarrow() bool                             { return false }
func narrowMul(out, x, y *Element)                {}
func (*Element) narrowSquareN(*Element, int) bool { return false }
func (*Element) narrowInvert(*Element) *Element   { return nil }
func narrowSquare(out, x *Element)                {}
