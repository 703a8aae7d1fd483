// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package runtime

// fault does not read the DAR register, which qemu-user leaves unset.
// Linux gives the same address in both places.
func (c *sigctxt) fault() uintptr { return uintptr(c.sigaddr()) }
