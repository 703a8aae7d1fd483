// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

package syscall

import "internal/stringslite"

// Where go_linux_ppc64_exec cannot have the kernel start ppc64 children, it
// leaves the cause in the environment. It has become QEMU by the time that one
// fails, so only the error itself can name the cause.
func init() {
	for _, entry := range envs {
		if cause, ok := stringslite.CutPrefix(entry, "GOPPC_ENOEXEC="); ok {
			errors[ENOEXEC] += "; " + cause
		}
	}
}
