// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package tls

// Without POWER8's instructions AES-GCM is software, and ChaCha20-Poly1305 is
// the faster cipher with and without AltiVec.
func init() { hasAESGCMHardwareSupport = false }
