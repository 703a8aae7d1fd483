// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nopower8 || purego

package mlkem

// The compiler drops each hook, and with it every call of these functions.
const useGOPPC = false

func keyGenGOPPC(t, s, a []nttElement, h *[32]byte, ρ, σ []byte) { panic("unreachable") }

func encryptGOPPC(c []byte, t, a []nttElement, m *[messageSize]byte, rnd []byte) []byte {
	panic("unreachable")
}

func decryptGOPPC(s []nttElement, c []byte) []byte            { panic("unreachable") }
func sampleNTTGOPPC(rho []byte, ii, jj byte) nttElement       { panic("unreachable") }
func byteEncodeGOPPC(b []byte, f nttElement) []byte           { panic("unreachable") }
func byteDecodeGOPPC[T ~[n]fieldElement](b []byte) (T, error) { panic("unreachable") }
