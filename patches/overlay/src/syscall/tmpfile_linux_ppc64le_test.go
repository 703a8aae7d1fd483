// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package syscall_test

import (
	"syscall"
	"testing"
)

// The kernel refuses the bit for a temporary file unless O_DIRECTORY comes with it.
func TestPPC64Tmpfile(t *testing.T) {
	if rest := syscall.O_TMPFILE ^ syscall.O_DIRECTORY; rest != 0x400000 {
		t.Errorf("O_TMPFILE = %#x, want 0x400000|O_DIRECTORY", syscall.O_TMPFILE)
	}
}
