// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package bytealg_test

import (
	"bytes"
	"internal/bytealg"
	"testing"
)

// TestPPCLongInputs puts the byte that decides on each side of each seam between steps.
func TestPPCLongInputs(t *testing.T) {
	const step = 1 << 18
	needle := []byte("xyz")
	for _, n := range []int{2*step - 1, 2 * step, 3*step + 45} {
		for _, skew := range []int{0, 5} {
			a, b := bytes.Repeat([]byte("a"), n), bytes.Repeat([]byte("a"), n+skew)[skew:]
			if !bytes.Equal(a, b) || bytealg.Compare(a, b) != 0 || bytealg.Compare(a[:n-1], b) != -1 || bytealg.Compare(a, b[:n-1]) != +1 ||
				bytealg.Count(b, 'a') != n || bytealg.IndexByte(b, 'x') != -1 || bytealg.Index(b, needle) != -1 {
				t.Fatalf("%d bytes at +%d, all alike: a wrong result", n, skew)
			}
			for _, at := range []int{40, step - 2, step - 1, step, step + 15, step + 16, 2*step - 4, n - len(needle)} {
				copy(b[at:], needle)
				if bytes.Equal(a, b) || bytealg.Compare(a, b[:n-1]) != -1 || bytealg.Compare(b[:n-1], a) != +1 ||
					bytealg.Count(b, 'a') != n-len(needle) || bytealg.IndexByte(b, 'z') != at+2 || bytealg.Index(b, needle) != at {
					t.Fatalf("%d bytes at +%d, with a difference at %d: a wrong result", n, skew, at)
				}
				copy(b[at:], "aaa")
			}
		}
	}

	// A comparison of this type goes through memequal_varlen.
	x, y := new([3*step + 1]byte), new([3*step + 1]byte)
	boxedX := any(*x)
	if !equalBoxes(boxedX, *y) {
		t.Error("equal arrays differ")
	}
	if y[2*step] = 1; equalBoxes(boxedX, *y) {
		t.Error("different arrays are equal")
	}
}

//go:noinline
func equalBoxes(a, b any) bool { return a == b }
