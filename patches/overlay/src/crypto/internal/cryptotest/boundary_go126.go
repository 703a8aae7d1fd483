// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !go1.27 && ppc64.nopower8

package cryptotest

import (
	"syscall"
	"testing"
)

// BoundarySlices stands in for Go 1.27's function. It returns two slices of the
// given size: start follows an unmapped page, and end is followed by one.
func BoundarySlices(t *testing.T, size int) (start, end []byte) {
	guard := syscall.Getpagesize()
	usable := (2*size/guard + 1) * guard
	mem, err := syscall.Mmap(-1, 0, usable+2*guard, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { syscall.Munmap(mem) })
	inner := mem[guard : guard+usable : guard+usable]
	if err := syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner[:size:size], inner[usable-size:]
}
