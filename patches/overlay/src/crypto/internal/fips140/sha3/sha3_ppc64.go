// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package sha3

import "crypto/internal/impl"

// useAsm is false only in tests.
var useAsm = true

func init() { impl.Register("sha3", "GOPPC", &useAsm) }

//go:noescape
func keccakF1600PPC(a *[200]byte)

func keccakF1600(a *[200]byte) {
	if useAsm {
		keccakF1600PPC(a)
	} else {
		keccakF1600Generic(a)
	}
}

func (d *Digest) write(p []byte) (int, error)  { return d.writeGeneric(p) }
func (d *Digest) read(out []byte) (int, error) { return d.readGeneric(out) }
func (d *Digest) sum(b []byte) []byte          { return d.sumGeneric(b) }
