// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package runtime

import "unsafe"

// _cgo_call is filled in by runtime/cgo. See BY_C_ABI in goppc_ppc64x.h.
//
//go:linkname _cgo_call _cgo_call
var _cgo_call unsafe.Pointer
