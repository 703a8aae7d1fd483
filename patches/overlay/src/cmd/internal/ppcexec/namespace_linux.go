// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file moves the process into namespaces that have a binfmt_misc of their
// own, which takes no privilege and leaves the machine as it was.
//
// Only a user called root can register a handler, so there are two user
// namespaces: an outer one in which the user is root, and an inner one which
// gives the user's IDs back. Short-lived copies of this program make them. Linux
// lets no process with threads into a user namespace, and so no Go program:
// nsenter takes that step, and the process keeps its ID.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	outerRole = "go_linux_ppc64_exec (outer namespace)"
	innerRole = "go_linux_ppc64_exec (inner namespace)"
)

func init() {
	execInNamespace = join
	roles[outerRole], roles[innerRole], roles[joinedFlag] = makeNamespaces, awaitEOF, joined
}

// A plan is what the maker of the namespaces is told.
type plan struct {
	Setting *setting
	IDs     idMaps // of the outer namespace
}

type idMaps struct {
	Users, Groups []syscall.SysProcIDMap
	All           bool // every ID stands for itself, which only root may ask for
}

// ownIDs returns the widest maps that the kernel grants this process.
func ownIDs() (idMaps, error) {
	if os.Geteuid() != 0 {
		asRoot := func(id int) []syscall.SysProcIDMap { return []syscall.SysProcIDMap{{HostID: id, Size: 1}} }
		return idMaps{Users: asRoot(os.Geteuid()), Groups: asRoot(os.Getegid())}, nil
	}
	var failed error
	identity := func(file string) (list []syscall.SysProcIDMap) {
		text, err := os.ReadFile(file)
		failed = cmp.Or(failed, err)
		for line := range strings.Lines(string(text)) {
			var first, outside, size uint32
			fmt.Sscan(line, &first, &outside, &size)
			list = append(list, syscall.SysProcIDMap{ContainerID: int(first), HostID: int(first), Size: int(min(uint(size), ^uint(0)>>1))})
		}
		return list
	}
	ids := idMaps{identity("/proc/self/uid_map"), identity("/proc/self/gid_map"), true}
	return ids, failed
}

func (m idMaps) inverse() idMaps {
	invert := func(list []syscall.SysProcIDMap) []syscall.SysProcIDMap {
		list = slices.Clone(list)
		for i, e := range list {
			list[i].ContainerID, list[i].HostID = e.HostID, e.ContainerID
		}
		return list
	}
	return idMaps{invert(m.Users), invert(m.Groups), m.All}
}

// inNewNamespaces returns the attributes of a process that starts in namespaces with these IDs.
func (m idMaps) inNewNamespaces() *syscall.SysProcAttr {
	setgroups, _ := os.ReadFile("/proc/self/setgroups")
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: m.Users, GidMappings: m.Groups,
		GidMappingsEnableSetgroups: m.All && string(setgroups) == "allow\n",
	}
}

// inRole prepares a copy of this program, which no Go variable of the user's reaches.
func inRole(role string) *exec.Cmd {
	return &exec.Cmd{Path: "/proc/self/exe", Args: []string{role}, Env: []string{"GOMAXPROCS=1"}}
}

// join becomes argv in new namespaces. It returns only if it cannot, and has then changed nothing.
func join(s *setting, argv []string) error {
	nsenter, err := exec.LookPath("nsenter")
	if err != nil {
		return errors.New("that takes nsenter, from util-linux, on PATH")
	}
	self, selfErr := os.Executable()
	ids, err := ownIDs()
	if err := cmp.Or(err, selfErr); err != nil {
		return err
	}
	fds, err := openNamespaces(plan{s, ids})
	defer func() {
		for _, fd := range fds {
			unix.Close(fd)
		}
	}()
	if err != nil {
		return fmt.Errorf("that takes Linux 6.7 and permission to make user namespaces (%w)", err)
	}
	enter := func() error {
		return become(append([]string{
			nsenter, "--preserve-credentials", fmt.Sprint("--user=/proc/self/fd/", fds[0]), fmt.Sprint("--mount=/proc/self/fd/", fds[1]),
			"--", self, "-" + joinedFlag, fmt.Sprint(fds[0], fds[1], fds[2]), "--",
		}, argv...))
	}
	if ids.All {
		return withRootsNetwork(enter)
	}
	return enter()
}

// openNamespaces returns descriptors for the user namespace, the mount
// namespace and the working directory in it. They survive an exec.
func openNamespaces(p plan) (fds []int, err error) {
	cmd := inRole(outerRole)
	var stderr bytes.Buffer
	cmd.SysProcAttr, cmd.Stderr = p.IDs.inNewNamespaces(), &stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("clone: %w", errors.Unwrap(err))
	}
	defer func() {
		in.Close()
		if cmd.Wait() != nil && stderr.Len() > 0 {
			err = errors.New(strings.TrimSpace(strings.TrimPrefix(stderr.String(), "go_linux_ppc64_exec: ")))
		}
	}()
	if err := json.NewEncoder(in).Encode(p); err != nil {
		return nil, err
	}
	var pid int
	if _, err := fmt.Fscanln(out, &pid); err != nil {
		return nil, err
	}
	for _, name := range []string{"ns/user", "ns/mnt", "cwd/."} {
		fd, err := unix.Open(fmt.Sprintf("/proc/%d/%s", pid, name), unix.O_PATH, 0)
		if err != nil {
			return fds, fmt.Errorf("opening %s: %w", name, err)
		}
		fds = append(fds, fd)
	}
	return fds, nil
}

// makeNamespaces furnishes the outer namespaces, and prints the ID of a process
// that stays in the inner ones until standard input ends.
func makeNamespaces([]string) error {
	var p plan
	if err := json.NewDecoder(os.Stdin).Decode(&p); err != nil {
		return err
	}
	binfmt, err := mountBinfmt()
	if err != nil {
		return err
	}
	inner := inRole(innerRole)
	inner.Stdin, inner.SysProcAttr = os.Stdin, p.IDs.inverse().inNewNamespaces()
	if err := inner.Start(); err != nil {
		return err
	}
	if err := binfmt.register(p.Setting); err != nil {
		inner.Process.Kill()
		inner.Wait()
		return err
	}
	fmt.Println(inner.Process.Pid)
	return inner.Wait()
}

func awaitEOF([]string) error {
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}

// joined takes the descriptors of openNamespaces and a command. It undoes what
// nsenter has done to the working directory, and becomes the command.
func joined(args []string) error {
	var user, mount, dir int
	if _, err := fmt.Sscan(args[0], &user, &mount, &dir); err != nil {
		return err
	}
	if err := cmp.Or(unix.Fchdir(dir), unix.Close(user), unix.Close(mount), unix.Close(dir)); err != nil {
		return err
	}
	return become(args[1:])
}
