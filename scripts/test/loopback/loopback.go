// Package loopback sets up the only network interface that tests get.
package loopback

import (
	"fmt"
	"syscall"
	"unsafe"
)

// Raise brings up lo, which starts down in a new machine or network namespace.
func Raise() error {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	request := struct {
		name  [16]byte
		flags [12]uint16
	}{[16]byte{'l', 'o'}, [12]uint16{syscall.IFF_UP}}
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(fd), syscall.SIOCSIFFLAGS, uintptr(unsafe.Pointer(&request))); errno != 0 {
		return fmt.Errorf("raising lo: %w", errno)
	}
	return nil
}
