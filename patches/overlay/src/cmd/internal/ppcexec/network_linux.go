// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// In a user namespace, root has no privilege over the machine's network. This
// file gives back its low ports and raw sockets: seccomp shows each bind and
// socket call to a deputy that has stayed outside, which makes the call in the
// program's place if it needs privilege. The deputy ends with the last process
// that it serves.

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	detachRole = "go_linux_ppc64_exec (starting the deputy)"
	deputyRole = "go_linux_ppc64_exec (deputy)"

	listenerFD = 3 // in both
)

func init() { roles[detachRole], roles[deputyRole] = detachDeputy, serve }

// withRootsNetwork calls exec on a thread whose calls a deputy serves.
func withRootsNetwork(exec func() error) error {
	if _, err := os.Stat(settingFile); err == nil {
		return exec() // we descend from another run, whose deputy serves us
	}
	listeners, started, failed := make(chan *os.File), make(chan error), make(chan error)
	go func() {
		runtime.LockOSThread() // the filter is this thread's alone, and ends with it
		listener, err := listen()
		if err == nil {
			listeners <- listener
			err = <-started
		}
		if err != nil {
			failed <- fmt.Errorf("root would lose its low ports (%w)", err)
			return
		}
		failed <- exec()
	}()
	for {
		select {
		case listener := <-listeners:
			cmd := inRole(detachRole)
			cmd.ExtraFiles = []*os.File{listener}
			started <- cmp.Or(cmd.Run(), listener.Close())
		case err := <-failed:
			return err
		}
	}
}

// listen stops this thread and its descendants at bind and socket, and returns the file that tells of them.
func listen() (*os.File, error) {
	self, err := elf.Open("/proc/self/exe")
	if err != nil {
		return nil, err
	}
	defer self.Close()
	const (
		load, and   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_ALU | unix.BPF_AND
		ifEqual     = unix.BPF_JMP | unix.BPF_JEQ
		number, abi = 0, 4 // in struct seccomp_data
	)
	filter := []unix.SockFilter{
		{Code: load, K: abi},
		{Code: and, K: 0xffff},
		{Code: ifEqual, K: uint32(self.Machine), Jf: 4},
		{Code: load, K: number},
		{Code: ifEqual, K: unix.SYS_BIND, Jt: 1},
		{Code: ifEqual, K: unix.SYS_SOCKET, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_USER_NOTIF},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	// No signal may restart a call that the deputy has begun to make.
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return nil, os.NewSyscallError("seccomp", errno)
	}
	return os.NewFile(fd, "seccomp"), nil
}

// detachDeputy starts the deputy where the program cannot wait for it, and with none of the program's files.
func detachDeputy([]string) error {
	cmd := inRole(deputyRole)
	cmd.Dir, cmd.ExtraFiles = "/", []*os.File{os.NewFile(listenerFD, "seccomp")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := unix.CloseRange(listenerFD, ^uint(0)>>1, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return err
	}
	return cmd.Start()
}

// A call is the kernel's struct seccomp_notif.
type call struct {
	id        uint64
	thread, _ uint32
	number, _ uint32
	_         uint64
	a, b, c   uint64 // the arguments
	_, _, _   uint64
}

// An answer is the kernel's struct seccomp_notif_resp.
type answer struct {
	id    uint64
	value int64
	errno int32 // negated
	flags uint32
}

func ioctl[T any](request uintptr, arg *T) (int, syscall.Errno) {
	r, _, errno := unix.Syscall(unix.SYS_IOCTL, listenerFD, request, uintptr(unsafe.Pointer(arg)))
	return int(r), errno
}

func serve([]string) error {
	for {
		ready := []unix.PollFd{{Fd: listenerFD, Events: unix.POLLIN}}
		if _, err := unix.Poll(ready, -1); err == unix.EINTR {
			continue
		} else if ready[0].Revents&unix.POLLIN == 0 {
			return err
		}
		var c call
		if _, errno := ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, &c); errno != 0 {
			continue // the caller has died
		}
		perform := c.socket
		if c.number == unix.SYS_BIND {
			perform = c.bind
		}
		a := answer{id: c.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		if value, errno, done := perform(); done {
			a = answer{id: c.id, value: int64(value), errno: -int32(errno)}
		}
		ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, &a)
	}
}

func (c *call) file(name string) string { return fmt.Sprintf("/proc/%d/%s", c.thread, name) }

// entitled reports whether the caller is still root, with the capability, on our network. It also returns its process ID.
func (c *call) entitled(capability uint) (pid int, ok bool) {
	status, _ := os.ReadFile(c.file("status"))
	var realUser, user, capabilities uint64 = 1, 1, 0
	for line := range strings.Lines(string(status)) {
		fmt.Sscanf(line, "Tgid: %d", &pid)
		fmt.Sscanf(line, "Uid: %d %d", &realUser, &user)
		fmt.Sscanf(line, "CapEff: %x", &capabilities)
	}
	theirs, _ := os.Readlink(c.file("ns/net"))
	ours, _ := os.Readlink("/proc/self/ns/net")
	return pid, user == 0 && capabilities&(1<<capability) != 0 && theirs == ours
}

func (c *call) socket() (value int, errno syscall.Errno, done bool) {
	domain, kind := int32(c.a), c.b&^(unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
	if domain != unix.AF_PACKET && (kind != unix.SOCK_RAW || domain != unix.AF_INET && domain != unix.AF_INET6) {
		return 0, 0, false
	}
	if _, ok := c.entitled(unix.CAP_NET_RAW); !ok {
		return 0, 0, false
	}
	fd, _, errno := unix.Syscall(unix.SYS_SOCKET, uintptr(c.a), uintptr(c.b), uintptr(c.c))
	if errno != 0 {
		return 0, errno, true
	}
	defer unix.Close(int(fd))
	value, errno = ioctl(unix.SECCOMP_IOCTL_NOTIF_ADDFD, &struct {
		id                     uint64
		_, source, _, newFlags uint32
	}{id: c.id, source: uint32(fd), newFlags: uint32(c.b & unix.SOCK_CLOEXEC)})
	return value, errno, true
}

func (c *call) bind() (value int, errno syscall.Errno, done bool) {
	memory, err := os.Open(c.file("mem"))
	if err != nil {
		return 0, 0, false
	}
	defer memory.Close()
	address := make([]byte, min(uint32(c.c), unix.SizeofSockaddrAny))
	if _, err := memory.ReadAt(address, int64(c.b)); err != nil || len(address) < unix.SizeofSockaddrInet4 {
		return 0, 0, false
	}
	const firstFreePort = 1024
	family, port := binary.NativeEndian.Uint16(address), binary.BigEndian.Uint16(address[2:])
	if family != unix.AF_INET && family != unix.AF_INET6 || port == 0 || port >= firstFreePort {
		return 0, 0, false
	}
	pid, ok := c.entitled(unix.CAP_NET_BIND_SERVICE)
	if !ok {
		return 0, 0, false
	}
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return 0, 0, false
	}
	defer unix.Close(process)
	fd, err := unix.PidfdGetfd(process, int(int32(c.a)), 0)
	if err != nil {
		return 0, 0, false
	}
	defer unix.Close(fd)
	// If the caller has died meanwhile, its ID may be another's.
	if _, errno := ioctl(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, &c.id); errno != 0 {
		return 0, 0, false
	}
	_, _, errno = unix.Syscall(unix.SYS_BIND, uintptr(fd), uintptr(unsafe.Pointer(&address[0])), uintptr(len(address)))
	return 0, errno, true
}
