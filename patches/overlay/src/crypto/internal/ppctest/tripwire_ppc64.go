// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package ppctest

// Window is how much protected memory one fault opens. It is a multiple of any page size.
const Window = 64 << 10

// Trips is what the Tripwire has seen.
var Trips struct {
	Run     int     // faults since the goroutine last yielded
	Longest int     // the highest Run
	PC      uintptr // of the last fault
}

// Tripwire returns a SIGSEGV handler, for the kernel. It makes the aligned
// Window around the faulting address accessible, and asks the goroutine to yield
// just as the collector would. So Trips measures, without a clock, how much
// memory a routine gets through while it keeps the world waiting.
func Tripwire() uintptr
