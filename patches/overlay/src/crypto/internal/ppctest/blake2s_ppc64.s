// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

// The build cache does not see the included file. In a work tree, run the tests
// with -a after changing it.
#include "../_xcrypto/blake2s.s"
