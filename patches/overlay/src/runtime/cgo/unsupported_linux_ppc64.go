// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !go1.27

package cgo

// #error "Go 1.26 has no cgo on linux/ppc64: use Go 1.27 with GOPPC, or set CGO_ENABLED=0"
import "C"
