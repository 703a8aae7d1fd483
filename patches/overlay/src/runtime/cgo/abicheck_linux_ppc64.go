// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && go1.27

package cgo

/*
#if defined(__powerpc64__) && _CALL_ELF != 2
#error "cgo with GOPPC needs an ELFv2 C toolchain, and this one is ELFv1: set CC to one for musl, or set CGO_ENABLED=0"
#endif
*/
import "C"
