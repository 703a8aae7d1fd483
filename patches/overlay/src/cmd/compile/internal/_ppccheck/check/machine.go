// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This runs pieces of machine code under QEMU, each from a state of its own.

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"unsafe"
)

// A state is all that a piece of code can change, but for the link and vector
// registers, in which the compiler keeps nothing. R1 points to it.
type state struct {
	Frame    [4]uint64
	GPR, FPR [32]uint64
	CR, XER  uint64
	CTR      uint64 // at first, the address of the code
	_        uint64
	Memory   [2 * region]byte
}

const (
	region    = maxBlock + 56 // the share of Memory for one address operand
	stateSize = uint64(unsafe.Sizeof(state{}))
	carryBit  = 1 << 29 // of XER

	statesAt = 0x1000_0000
	codeAt   = 0x4000_0000
)

// A machine is a program that runs pieces of code in turn.
type machine struct {
	code   []byte
	states []state
}

// nextMemory returns the address of Memory in the next state to be added.
func (m *machine) nextMemory() uint64 {
	return statesAt + uint64(len(m.states))*stateSize + uint64(unsafe.Offsetof(state{}.Memory))
}

// place adds code or data, and returns its address.
func (m *machine) place(data []byte) uint64 {
	m.code = append(m.code, make([]byte, -len(m.code)&63)...)
	addr := codeAt + uint64(len(m.code))
	m.code = append(m.code, data...)
	return addr
}

// driver returns the loop that loads each state, calls its code and stores it
// back. It ends by writing all the states to standard output.
func (m *machine) driver() []byte {
	const ld, std, lfd, stfd, addi, addis, ori = 58, 62, 50, 54, 14, 15, 24
	const mtcr, mfcr, mtxer, mfxer, mtctr, mfctr = 0x7c6ff120, 0x7c600026, 0x7c6103a6, 0x7c6102a6, 0x7c6903a6, 0x7c6902a6 // with R3
	const cmpdR1R3, blt, bctrl, sc = 0x7c211800, 0x41800000, 0x4e800421, 0x44000002
	var words []uint32
	emit := func(op, rt, ra uint32, d uintptr) { words = append(words, op<<26|rt<<21|ra<<16|uint32(uint16(d))) }
	constant := func(r uint32, x uint64) {
		emit(addis, r, 0, uintptr(x>>16))
		emit(ori, r, r, uintptr(x))
	}
	var s state
	registers := func(integer, float uint32) {
		for r := range uint32(32) {
			if r != 1 {
				emit(integer, r, 1, unsafe.Offsetof(s.GPR)+8*uintptr(r))
			}
			emit(float, r, 1, unsafe.Offsetof(s.FPR)+8*uintptr(r))
		}
	}
	size := uint64(len(m.states)) * stateSize

	constant(1, statesAt)
	top := len(words)
	for i, move := range []uint32{mtcr, mtxer, mtctr} {
		emit(ld, 3, 1, unsafe.Offsetof(s.CR)+8*uintptr(i))
		words = append(words, move)
	}
	registers(ld, lfd)
	words = append(words, bctrl)
	registers(std, stfd)
	for i, move := range []uint32{mfcr, mfxer, mfctr} {
		words = append(words, move)
		emit(std, 3, 1, unsafe.Offsetof(s.CR)+8*uintptr(i))
	}
	emit(addi, 1, 1, uintptr(stateSize))
	constant(3, statesAt+size)
	words = append(words, cmpdR1R3)
	words = append(words, blt|uint32(uint16(4*(top-len(words)))))

	const sysExit, sysWrite = 1, 4
	for _, registers := range [][4]uint64{{sysWrite, 1, statesAt, size}, {sysExit}} {
		for i, r := range []uint32{0, 3, 4, 5} {
			constant(r, registers[i])
		}
		words = append(words, sc)
	}
	code, _ := binary.Append(nil, binary.BigEndian, words)
	return code
}

// swapped returns the bytes of the states after reversing those of each register,
// which takes them from this machine's byte order to the target's, or back.
func swapped(states []state) []byte {
	data := unsafe.Slice((*byte)(unsafe.Pointer(&states[0])), uint64(len(states))*stateSize)
	for i := 0; i < len(data); i += int(stateSize) {
		for at := i; at < i+int(unsafe.Offsetof(state{}.Memory)); at += 8 {
			binary.BigEndian.PutUint64(data[at:], binary.NativeEndian.Uint64(data[at:]))
		}
	}
	return data
}

// run returns each state as its code leaves it on a model of QEMU.
func (m *machine) run(model string) ([]state, error) {
	const page = 1 << 16
	entry := m.place(m.driver())
	states := slices.Clone(m.states)
	data := swapped(states)

	header := elf.Header64{Type: uint16(elf.ET_EXEC), Machine: uint16(elf.EM_PPC64), Version: 1, Entry: entry, Phoff: 64,
		Flags: 2, Ehsize: 64, Phentsize: 56, Phnum: 2}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x02\x01")
	file, _ := binary.Append(nil, binary.BigEndian, header)
	var segments []byte
	for i, content := range [][]byte{data, m.code} {
		size := uint64(len(content))
		file, _ = binary.Append(file, binary.BigEndian, elf.Prog64{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | []elf.ProgFlag{elf.PF_W, elf.PF_X}[i]),
			Off: page + uint64(len(segments)), Vaddr: []uint64{statesAt, codeAt}[i], Filesz: size, Memsz: size, Align: page})
		segments = slices.Concat(segments, content, make([]byte, -size%page))
	}

	dir, err := os.MkdirTemp("", "ppccheck")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	exe := filepath.Join(dir, "ops")
	if err := os.WriteFile(exe, slices.Concat(file, make([]byte, page-len(file)), segments), 0o777); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	cmd := exec.Command("qemu-ppc64", "-cpu", model, exe)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, os.Stderr
	if err := cmd.Run(); err != nil || out.Len() != len(data) {
		return nil, fmt.Errorf("qemu-ppc64 -cpu %s wrote %d bytes of %d: %v", model, out.Len(), len(data), err)
	}
	copy(data, out.Bytes())
	swapped(states)
	return states, nil
}
