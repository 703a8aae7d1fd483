// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.noaltivec && !purego

package aes

func expandKey(c *blockExpanded, key []byte) {
	newBlockExpanded(c, key)
}
