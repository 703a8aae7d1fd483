// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package narrow

import "crypto/internal/impl"

// Curves says whether packages nistec, fiat and ecdsa use this one. Only tests clear it.
var Curves = true

func init() { impl.Register("ecdsa", "narrow", &Curves) }
