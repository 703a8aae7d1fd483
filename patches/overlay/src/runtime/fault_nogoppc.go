// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build linux && (ppc64 || ppc64le) && !ppc64.nopower8

package runtime

// fault is as upstream has it in signal_linux_ppc64x.go.
func (c *sigctxt) fault() uintptr { return uintptr(c.regs().dar) }
