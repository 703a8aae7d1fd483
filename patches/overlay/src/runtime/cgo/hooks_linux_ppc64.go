// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package cgo

import _ "unsafe" // for go:linkname

//go:cgo_import_static x_cgo_lib_args
//go:linkname x_cgo_lib_args x_cgo_lib_args
//go:linkname _cgo_lib_args _cgo_lib_args
var x_cgo_lib_args byte
var _cgo_lib_args = &x_cgo_lib_args

//go:cgo_import_static x_cgo_call
//go:linkname x_cgo_call x_cgo_call
//go:linkname _cgo_call _cgo_call
var x_cgo_call byte
var _cgo_call = &x_cgo_call
