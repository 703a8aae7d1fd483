// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package narrow is public-key arithmetic for GOPPC CPUs, on signed digits that
// fit a word. A product of two is one mullw, which is fast and takes a fixed time.
//
// Numbers are passed as 64-bit words, the lowest first. No branch or address
// depends on a value, except on that of a modulus where a comment says so.
package narrow

import _ "crypto/internal/fips140/check"
