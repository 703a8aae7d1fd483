// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"fmt"
	"slices"
)

// A store is the last change to memory. The nil store is memory as it starts,
// when each byte is a hash of its address.
type store struct {
	before *store
	addr   uint64
	data   []byte
	event  string // an effect that is no write, such as a barrier or a call
}

func (s *store) byteAt(addr uint64) byte {
	for ; s != nil; s = s.before {
		if i := addr - s.addr; i < uint64(len(s.data)) {
			return s.data[i]
		}
	}
	addr = (addr + 1) * 0x9e3779b97f4a7c15
	return byte((addr ^ addr>>32) * 0x9e3779b97f4a7c15 >> 56)
}

func (s *store) with(event ...any) *store { return &store{before: s, event: fmt.Sprintln(event...)} }

func (s *store) events() (list []string) {
	for ; s != nil; s = s.before {
		if s.event != "" {
			list = append(list, s.event)
		}
	}
	return list
}

// same reports whether s and t have the same contents and events.
func (s *store) same(t *store) bool {
	for _, w := range [...]*store{s, t} {
		for ; w != nil; w = w.before {
			for i := range w.data {
				if addr := w.addr + uint64(i); s.byteAt(addr) != t.byteAt(addr) {
					return false
				}
			}
		}
	}
	return slices.Equal(s.events(), t.events())
}

// A span is a run of addresses.
type span struct{ addr, size uint64 }

// within reports whether each address of s lies in one of the spans.
func (s span) within(spans []span) bool {
	for s.size > 0 {
		i := slices.IndexFunc(spans, func(t span) bool { return s.addr-t.addr < t.size })
		if i < 0 {
			return false
		}
		n := min(s.size, spans[i].size-(s.addr-spans[i].addr))
		s = span{s.addr + n, s.size - n}
	}
	return true
}

// mem returns the op's memory operand, which comes last.
func (c call) mem() *store { return c.args[len(c.args)-1].mem }

func (c call) read(addr uint64, size int64) []byte {
	c.touched = append(c.touched, span{addr, uint64(size)})
	data := make([]byte, size)
	for i := range data {
		data[i] = c.mem().byteAt(addr + uint64(i))
	}
	return data
}

func (c call) write(addr uint64, data []byte) *store {
	c.touched = append(c.touched, span{addr, uint64(len(data))})
	return &store{before: c.mem(), addr: addr, data: data}
}

// load and store are big-endian.

func (c call) load(addr uint64, size int64) (x uint64) {
	for _, b := range c.read(addr, size) {
		x = x<<8 | uint64(b)
	}
	return x
}

func (c call) store(addr uint64, size int64, x uint64) *store {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(x >> (8 * (len(data) - 1 - i)))
	}
	return c.write(addr, data)
}

// viaFloatUnit notes an access that a real core traps on if it is off a word boundary.
func (c call) viaFloatUnit(addr uint64) { c.trapped = c.trapped || addr%4 != 0 }
