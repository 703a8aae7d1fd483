// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build !ppc64.nofixedmul || purego

package ecdh

const useNarrow = false

func narrowX25519(dst []byte, scalar *[32]byte, point []byte) {}
