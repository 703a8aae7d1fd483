// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build linux && (ppc64 || ppc64le)

package syscall_test

import (
	"os"
	"syscall"
	"testing"
	"unsafe"
)

func TestPPC64TermiosSize(t *testing.T) {
	// The number of an ioctl holds the size of its argument.
	const want = syscall.TCGETS >> 16 & (1<<13 - 1)
	if got := unsafe.Sizeof(syscall.Termios{}); got != want {
		t.Errorf("Termios has %d bytes, but TCGETS fills %d", got, want)
	}
}

func TestPPC64TermiosOfNewTerminal(t *testing.T) {
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminals: %v", err)
	}
	defer pty.Close()

	var termios syscall.Termios
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, pty.Fd(), syscall.TCGETS, uintptr(unsafe.Pointer(&termios))); errno != 0 {
		t.Fatalf("TCGETS: %v", errno)
	}
	for index, key := range map[int]byte{syscall.VINTR: 'C', syscall.VEOF: 'D', syscall.VSUSP: 'Z', syscall.VDISCARD: 'O'} {
		if got, want := termios.Cc[index], key&0x1f; got != want {
			t.Errorf("Cc[%d] = %d, want %d (^%c)", index, got, want, key)
		}
	}
	if termios.Line != 0 {
		t.Errorf("Line = %d, want 0 (N_TTY)", termios.Line)
	}
}
