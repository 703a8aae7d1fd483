// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package bytealg

import "unsafe"

// Assembly cannot be preempted, so it hands an input of 1<<logLongInput bytes or
// more to these functions, which give it back in steps. They do so by recursion,
// since a call is where the goroutine yields. Nothing that the runtime scans
// while it must not be preempted is nearly so long.
const (
	logLongInput = 19
	step         = 1 << (logLongInput - 1)
)

// compareInSteps returns tie if the n bytes at a and b are equal, and otherwise their order, ANDed with mask.
//
//lint:ignore U1000 the assembly calls it
func compareInSteps(a, b *byte, n, tie, mask int) int {
	x, y := unsafe.Slice(a, n), unsafe.Slice(b, n)
	for ; len(x) > step; x, y = x[step:], y[step:] {
		if order := compareInSteps(&x[0], &y[0], step, 0, -1); order != 0 {
			return order & mask
		}
	}
	if order := Compare(x, y); order != 0 {
		return order & mask
	}
	return tie
}

//lint:ignore U1000 the assembly calls it
func countInSteps(s string, c byte) (n int) {
	for ; len(s) > step; s = s[step:] {
		n += countInSteps(s[:step], c)
	}
	return n + CountString(s, c)
}

//lint:ignore U1000 the assembly calls it
func indexByteInSteps(s string, c byte) int {
	return indexInSteps(s, unsafe.String(&c, 1))
}

//lint:ignore U1000 the assembly calls it
func indexInSteps(s, needle string) int {
	// A piece has all that a match at any of its step positions would cover.
	piece := step + len(needle) - 1
	if len(s) <= piece {
		if len(needle) == 1 {
			return IndexByteString(s, needle[0])
		}
		return IndexString(s, needle)
	}
	for done := 0; done < len(s); done += step {
		if i := indexInSteps(s[done:min(done+piece, len(s))], needle); i >= 0 {
			return done + i
		}
	}
	return -1
}
