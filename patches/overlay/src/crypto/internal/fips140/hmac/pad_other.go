// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nopower8 || purego

package hmac

const hasWidePads = false

func (*HMAC) xorPads() bool { return false }
