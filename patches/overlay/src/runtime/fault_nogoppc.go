// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build linux && (ppc64 || ppc64le) && !ppc64.nopower8

package runtime

func (c *sigctxt) faultAddr() uintptr { return uintptr(c.regs().dar) }
