// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nofixedmul || purego

package bigmod

const hasNarrow = false

type oddForm struct{ odd bool }

func (*Nat) narrowRR(*Modulus) bool                          { return false }
func (*Nat) narrowMontgomeryMul(*Nat, *Nat, *Modulus) bool   { return false }
func (*Nat) narrowMod(*Nat, *Modulus) bool                   { return false }
func (*Nat) narrowExp(*Nat, []byte, *Modulus) bool           { return false }
func (*Nat) narrowExpShortVarTime(*Nat, uint, *Modulus) bool { return false }
