// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package ecdsa

import (
	"crypto/internal/fips140"
	"crypto/internal/fips140/narrow"
)

// An hmacDRBG updates its state after each request, for a tenth of the cost of a
// P-256 signature, which nearly always makes one request and then drops the state.
// So, as in RFC 6979, the update waits for the next request. The output is the same.

// An owedUpdate says that the update after the last request has not been done.
type owedUpdate bool

// postponeUpdate reports whether the update after a request for out is to wait.
// In FIPS 140 mode it is not, since SP 800-90A gives it its place.
func (d *hmacDRBG) postponeUpdate(out []byte) bool {
	d.owed = owedUpdate(narrow.Curves && !fips140.Enabled && len(out) > 0)
	return bool(d.owed)
}

// catchUp does the update that is owed, which is all that an empty request does.
func (d *hmacDRBG) catchUp() {
	if d.owed {
		d.owed = false
		d.Generate(nil)
	}
}
