// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package subtle

import "unsafe"

// Assembly cannot be preempted, so xorBytes hands 1<<logLongInput bytes or more to xorInSteps.
const (
	logLongInput = 19
	step         = 1 << (logLongInput - 1)
)

// xorInSteps splits its input by recursion, since a call is where the goroutine yields.
//
//lint:ignore U1000 the assembly calls it
func xorInSteps(dst, a, b *byte, n int) {
	d, x, y := unsafe.Slice(dst, n), unsafe.Slice(a, n), unsafe.Slice(b, n)
	for ; len(d) > step; d, x, y = d[step:], x[step:], y[step:] {
		xorInSteps(&d[0], &x[0], &y[0], step)
	}
	xorBytes(&d[0], &x[0], &y[0], len(d))
}
