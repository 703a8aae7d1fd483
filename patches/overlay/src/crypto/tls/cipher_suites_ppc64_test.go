// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package tls

import "testing"

// ppcPrefersAES is recorded before TestMain changes the preference.
var ppcPrefersAES bool

func init() { ppcPrefersAES = isAESGCMPreferred([]uint16{TLS_AES_128_GCM_SHA256}) }

func TestPPCPrefersChaCha(t *testing.T) {
	if ppcPrefersAES {
		t.Error("AES-GCM is preferred without hardware for it")
	}
}
