// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file tells a private binfmt_misc how to start ppc64 programs.

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
)

const (
	// binfmtDir is where the machine lists its handlers. In our namespace a
	// small file system covers it, with copies of that list and the files below.
	binfmtDir = "/proc/sys/fs/binfmt_misc"

	settingFile = binfmtDir + "/goppc.json"
	qemuLink    = binfmtDir + "/goppc.qemu"
	dynamicRole = binfmtDir + "/goppc.dynamic" // a link to this program
)

func init() { roles[dynamicRole] = startDynamic }

// A binfmt is a private binfmt_misc.
type binfmt struct {
	control   *os.File
	inherited map[string][]byte // the descriptions of the machine's handlers, which it hides
}

func mountBinfmt() (*binfmt, error) {
	b := &binfmt{inherited: map[string][]byte{}}
	entries, _ := os.ReadDir(binfmtDir)
	for _, e := range entries {
		if !e.Type().IsRegular() {
			continue
		}
		if text, _ := os.ReadFile(binfmtDir + "/" + e.Name()); handler.Match(text) {
			b.inherited[e.Name()] = text
		}
	}
	err := syscall.Mount("none", binfmtDir, "binfmt_misc", 0, "")
	if err != nil {
		return nil, fmt.Errorf("mounting binfmt_misc: %w", err)
	}
	if b.control, err = os.OpenFile(binfmtDir+"/register", os.O_WRONLY, 0); err != nil {
		return nil, err
	}
	return b, os.NewSyscallError("mounting tmpfs", syscall.Mount("none", binfmtDir, "tmpfs", 0, "mode=755"))
}

// handler matches the kernel's description of one.
var handler = regexp.MustCompile(`^enabled\ninterpreter (.*)\nflags: (.*)\n(?:extension \.(.*)|offset (.*)\nmagic (.*)(?:\nmask (.*))?)\n$`)

// escaped spells hexadecimal digits as binfmt_misc reads bytes.
func escaped(digits string) string {
	var b strings.Builder
	for ; len(digits) >= 2; digits = digits[2:] {
		b.WriteString(`\x` + digits[:2])
	}
	return b.String()
}

// add registers a handler, which takes precedence over the earlier ones.
func (b *binfmt) add(fields ...string) error {
	_, err := b.control.WriteString("|" + strings.Join(fields, "|"))
	return err
}

// register makes the kernel start ppc64 programs with s. It changes the working directory.
func (b *binfmt) register(s *setting) error {
	syscall.Umask(0) // a child may run as another user
	self, selfErr := os.Executable()
	config, err := json.Marshal(s)
	if err := cmp.Or(err, selfErr, os.Chdir(binfmtDir)); err != nil {
		return err
	}
	for name, text := range b.inherited {
		m := handler.FindStringSubmatch(string(text))
		kind, pattern := "M", escaped(m[5])
		if m[3] != "" {
			kind, pattern = "E", m[3]
		}
		// One whose interpreter lies outside this container cannot be carried over.
		if b.add(name, kind, m[4], pattern, escaped(m[6]), m[1], m[2]) == nil {
			os.WriteFile(name, text, 0o644)
		}
	}

	// A handler cannot have arguments, and a Go program in between would reset
	// the signals that a parent has ignored or blocked. But the kernel follows a
	// #! line with the script's name, so a script named after the model gives -cpu.
	qemu := s.QEMU
	if strings.ContainsAny(qemu, " \t\n") {
		qemu = qemuLink
	}
	magic, mask := elfPattern()
	if err := cmp.Or(
		os.WriteFile(s.Model, []byte("#!"+qemu+" -cpu\n"), 0o755), os.WriteFile(settingFile, config, 0o644),
		os.Symlink(s.QEMU, qemuLink), os.Symlink(self, dynamicRole), b.addELF("goppc", magic, mask, s.Model),
	); err != nil {
		return err
	}

	// That has no room for -L, so the programs that name a loader come back to
	// this one. Linkers say so in one of the first program headers.
	for i := range 3 {
		const first, size = 64, 56
		gap := make([]byte, first+i*size-len(magic))
		if err := b.addELF(fmt.Sprint("goppc-dynamic", i),
			binary.BigEndian.AppendUint32(append(magic, gap...), uint32(elf.PT_INTERP)),
			binary.BigEndian.AppendUint32(append(mask, gap...), ^uint32(0)), dynamicRole); err != nil {
			return err
		}
	}
	return nil
}

// elfPattern matches a 64-bit, big-endian executable or PIE for EM_PPC64.
func elfPattern() (magic, mask []byte) {
	return []byte("\x7fELF\x02\x02\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x15"),
		[]byte("\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xfe\xff\xff")
}

func (b *binfmt) addELF(name string, magic, mask []byte, interpreter string) error {
	// P keeps argv[0], and F opens the interpreter now.
	return b.add(name, "M", "", escaped(fmt.Sprintf("%x", magic)), escaped(fmt.Sprintf("%x", mask)), interpreter, "PF")
}

// startDynamic is the handler of dynamically linked programs. The kernel gives
// it the program, and then all of that one's arguments.
func startDynamic(args []string) error {
	config, err := os.ReadFile(settingFile)
	if err != nil {
		return err
	}
	var s setting
	if err := json.Unmarshal(config, &s); err != nil {
		return err
	}
	s.Libraries.UserPrefix = cmp.Or(os.Getenv("QEMU_LD_PREFIX"), s.Libraries.UserPrefix)
	argv, err := s.command(args[0], args[1:])
	if err != nil {
		return err
	}
	return become(argv)
}
