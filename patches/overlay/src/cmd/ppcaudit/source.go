// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"iter"
)

const pageSize = 16 << 10

// A source reads a file of any size through a cache of a fixed size. What lies
// beyond the end, or cannot be read, counts as zeros; err tells of the latter.
type source struct {
	r     io.ReaderAt
	size  uint64
	err   error // the first failure to read
	pages [256]struct {
		start uint64
		data  []byte
	}
}

// holds reports whether the file has size bytes at off.
func (s *source) holds(off, size uint64) bool {
	return size == 0 || off <= s.size && size <= s.size-off
}

// from returns the rest of the page that holds off. It is valid until the next read.
func (s *source) from(off uint64) []byte {
	if off >= s.size {
		return nil
	}
	p, start := &s.pages[off/pageSize%uint64(len(s.pages))], off&^(pageSize-1)
	if p.data == nil || p.start != start {
		p.start, p.data = start, append(p.data[:0], make([]byte, min(pageSize, s.size-start))...)
		if n, err := s.r.ReadAt(p.data, int64(start)); n < len(p.data) {
			s.err = cmp.Or(s.err, err)
		}
	}
	return p.data[off-start:]
}

// read returns n bytes at off. They are valid until the next read.
func (s *source) read(off uint64, n int) []byte {
	if page := s.from(off); len(page) >= n {
		return page[:n]
	}
	b := make([]byte, n)
	for done := 0; done < n && s.holds(off, uint64(done)+1); {
		done += copy(b[done:], s.from(off+uint64(done)))
	}
	return b
}

func (s *source) word(off uint64) uint32 { return binary.BigEndian.Uint32(s.read(off, 4)) }

func (s *source) doubleword(off uint64) uint64 { return binary.BigEndian.Uint64(s.read(off, 8)) }

// record returns the ELF structure at off.
func record[T any](s *source, off uint64) (v T) {
	binary.Decode(s.read(off, binary.Size(v)), binary.BigEndian, &v) // it has all the bytes
	return v
}

// text returns the string that starts e, up to the byte that ends it. One too
// long to be of use is cut short and ends in dots.
func (s *source) text(e extent, end byte) string {
	const longest = 2 << 10
	b, _, whole := bytes.Cut(s.read(e.start, int(min(e.size(), longest))), []byte{end})
	if !whole {
		return string(b) + "..."
	}
	return string(b)
}

// after returns what follows the first occurrence of pattern in e, or nothing.
func (s *source) after(e extent, pattern string) extent {
	for off := e.start; off < e.end; off += pageSize {
		window := s.read(off, int(min(e.end-off, pageSize+uint64(len(pattern)))))
		if i := bytes.Index(window, []byte(pattern)); i >= 0 {
			return e.from(off - e.start + uint64(i+len(pattern)))
		}
	}
	return extent{}
}

// An extent is a range of the file, and the address that it is loaded at.
type extent struct {
	start, end uint64
	addr       uint64
}

func (e extent) size() uint64 { return e.end - e.start }

func (e extent) contains(off uint64) bool { return e.start <= off && off < e.end }

// from returns e without its first n bytes.
func (e extent) from(n uint64) extent {
	n = min(n, e.size())
	return extent{e.start + n, e.end, e.addr + n}
}

// records yields the offset of each whole record of the given size in e.
func (e extent) records(size uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for off := e.start; off+size <= e.end && yield(off); off += size {
		}
	}
}
