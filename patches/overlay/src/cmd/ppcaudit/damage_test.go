// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"internal/testenv"
	"io"
	"math/rand"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// goLike has as much of a Go program as ppcaudit reads.
const goLike = `
	.abiversion 2
	.globl _start
_start:	li 3,0
	blr
fast:	vcipher 0,1,2
	blr
end:
	.section .rodata
	.balign 8
table:	.quad 0xfffffff100000408, 2, 0, 0, names-table, 0, 0, 0, 1f-table
names:	.asciz "main.main"
name:	.asciz "main.f_ppcguarded"
	.balign 8
1:	.long 0, 2f-1b, fast-_start, 3f-1b, end-_start, 0
2:	.long 0, 0
3:	.long fast-_start, name-names
	.data
	.quad table, names
	.fill 15, 8, 0
	.quad 3, 0, 0, 0, 0, _start
	.ascii "\xff Go buildinf:\nbuild\tGOPPC64=e5500\n"
`

const (
	hugeFile    = 6 << 30
	limitedMode = "PPCAUDIT_TEST_BE_TOOL"
)

func TestMain(m *testing.M) {
	if os.Getenv(limitedMode) != "" {
		main()
	}
	m.Run()
}

// limited runs the tool with 3 GB of address space.
func limited(t *testing.T, file string) (output string, status int) {
	cmd := testenv.Command(t, "sh", "-c", `ulimit -v 3145728 && exec "$@"`, "sh", testenv.Executable(t), file)
	cmd.Env = append(cmd.Environ(), limitedMode+"=1")
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

// A specimen is an ELF file to damage.
type specimen struct {
	testing.TB
	*elf.File
	data []byte
}

func load(t testing.TB, file string) specimen {
	data := read(t, file)
	f, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return specimen{t, f, data}
}

// Offsets in the ELF header, a program header and a section header.
const (
	eType, eEntry, ePhoff, eShoff, ePhnum, eShnum = 16, 24, 32, 40, 56, 60
	pFilesz                                       = 32
	shFlags, shOffset, shSize, shLink             = 8, 24, 32, 40
)

func (s specimen) at(off uint64) uint64 { return binary.BigEndian.Uint64(s.data[off:]) }

// header returns the offset of the named section's header.
func (s specimen) header(name string) uint64 {
	for i, section := range s.Sections {
		if section.Name == name {
			return s.at(eShoff) + uint64(i)*64
		}
	}
	s.Fatal("no section", name)
	return 0
}

// with returns a copy that has the value, of a sized type, at off.
func (s specimen) with(off uint64, value any) specimen {
	s.data = bytes.Clone(s.data)
	if _, err := binary.Encode(s.data[off:], binary.BigEndian, value); err != nil {
		s.Fatal(err)
	}
	return s
}

// huge writes the file and pads it with a hole, so that false sizes fit within it.
func (s specimen) huge() string {
	file := write(s, s.TempDir(), "huge", s.data)
	if err := os.Truncate(file, hugeFile); err != nil {
		s.Fatal(err)
	}
	return file
}

// A meter counts the bytes read, and fails from a given offset on.
type meter struct {
	io.ReaderAt
	bytes    int
	failFrom int64
}

var errDisk = errors.New("the disk failed")

func (m *meter) ReadAt(b []byte, off int64) (int, error) {
	if m.failFrom > 0 && off >= m.failFrom {
		m.failFrom = 0
		return 0, errDisk
	}
	m.bytes += len(b)
	return m.ReaderAt.ReadAt(b, off)
}

// cost audits a file, and returns the bytes read and those allocated.
func cost(t *testing.T, file string) (read int, allocated uint64) {
	f, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	m := &meter{ReaderAt: f}
	runtime.ReadMemStats(&before)
	audit(m, uint64(size), nil)
	runtime.ReadMemStats(&after)
	return m.bytes, after.TotalAlloc - before.TotalAlloc
}

func TestPPCAuditBadFiles(t *testing.T) {
	dir := linkC(t, cLike)
	objcopy := func(from string, flags ...string) string {
		file := filepath.Join(t.TempDir(), "copy")
		command(t, dir, nil, "powerpc64-linux-gnu-objcopy", append(flags, from, file)...)
		return file
	}
	c, g := load(t, filepath.Join(dir, "c")), load(t, filepath.Join(linkC(t, goLike), "c.stripped"))
	text, symtab := c.header(".text"), c.header(".symtab")
	table, module := g.Section(".rodata").Offset, g.Section(".data").Offset
	entries := table + g.at(table+64)
	const many = 200 << 20

	for name, tt := range map[string]struct{ file, want string }{
		"debug file":            {objcopy("c", "--only-keep-debug"), "code that it does not hold"},
		"debug object":          {objcopy("c.o", "--only-keep-debug"), "code that it does not hold"},
		"bare debug file":       {withoutSections(t, objcopy("c", "--only-keep-debug")), "code that it does not hold"},
		"object without code":   {objcopy("c.o", "--only-section=.rodata"), "holds no code"},
		"zeroed code":           {c.with(c.Section(".text").Offset, make([]byte, c.Section(".text").Size)).huge(), "holds no code"},
		"compressed code":       {c.with(text+shFlags, uint64(elf.SHF_EXECINSTR|elf.SHF_COMPRESSED)).huge(), "compressed code"},
		"shortened code":        {c.with(text+shSize, uint64(16)).huge(), "no section holds the code"},
		"misplaced code":        {c.with(text+shOffset, uint64(1<<30)).huge(), "not what is loaded there"},
		"entry elsewhere":       {c.with(eEntry, c.Section(".rodata").Addr).huge(), "entry point"},
		"core file":             {c.with(eType, elf.ET_CORE).huge(), "ET_CORE"},
		"not ELF":               {c.with(0, uint32(0)).huge(), "not an ELF file"},
		"device":                {"/dev/zero", "not a regular file"},
		"segment count":         {c.with(ePhnum, uint16(60000)).huge(), "60000 program headers"},
		"segment size":          {c.with(c.at(ePhoff)+pFilesz, uint64(5<<30)).huge(), "larger in the file"},
		"both segment sizes":    {c.with(c.at(ePhoff)+pFilesz, [2]uint64{5 << 30, 5 << 30}).huge(), "segments overlap"},
		"section count":         {c.with(eShnum, uint16(0)).with(c.at(eShoff)+shSize, uint64(80<<20)).huge(), "section headers"},
		"code size":             {c.with(text+shSize, uint64(5<<30)).huge(), "sections overlap"},
		"symbol count":          {c.with(symtab+shSize, uint64(many*elf.Sym64Size)).huge(), "sections overlap"},
		"size of the names":     {c.with(c.header(".shstrtab")+shSize, uint64(5<<30)).huge(), "sections overlap"},
		"symbols without names": {c.with(symtab+shLink, uint32(99)).huge(), "symbol table"},
		"function count":        {g.with(table+8, uint64(1<<31-1)).huge(), "false count"},
		"low function count":    {g.with(table+8, uint64(1)).huge(), "false count"},
		"both function counts":  {g.with(table+8, uint64(many)).with(module+136, uint64(many+1)).huge(), "false count"},
		"function entry":        {g.with(entries+4, uint32(1<<31)).huge(), "entry 0 of Go's function table"},
	} {
		t.Run(name, func(t *testing.T) {
			if out, status := limited(t, tt.file); status != exitUnreadable || !strings.Contains(out, tt.want) || strings.Count(out, "\n") != 1 {
				t.Fatalf("want status 2 and one line with %q; got %d and\n%.300s", tt.want, status, out)
			}
			if read, allocated := cost(t, tt.file); read > 1<<20 || allocated > 1<<20 {
				t.Errorf("read %d bytes and allocated %d", read, allocated)
			}
		})
	}
}

func TestPPCAuditLargeFile(t *testing.T) {
	// Constants, variables and debugging information are no code.
	const filler = 32 << 20
	g := load(t, filepath.Join(linkC(t, goLike+fmt.Sprintf(`
	.skip %d
	.section .rodata
	.skip %[1]d
	.section .extra
	.byte 1
`, filler)), "c.stripped"))
	file := g.with(g.header(".extra")+shOffset, uint64(1<<30)).with(g.header(".extra")+shSize, uint64(4<<30)).huge()
	if out, status := limited(t, file); status != exitLegal || !strings.Contains(out, "legal on e5500 (build info)") || !strings.Contains(out, "main.f_ppcguarded") {
		t.Fatalf("status %d\n%.300s", status, out)
	}
	if _, allocated := cost(t, file); allocated > 1<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestPPCAuditReadError(t *testing.T) {
	data := read(t, filepath.Join(linkC(t, strings.Replace(goLike, "fast:", ".skip 1<<20\nfast:", 1)), "c"))
	for off := 1; off < len(data)-pageSize; off += 1 << 17 {
		m := &meter{ReaderAt: bytes.NewReader(data), failFrom: int64(off)}
		if _, err := audit(m, uint64(len(data)), nil); err != errDisk {
			t.Errorf("with a failure from %d on: %v", off, err)
		}
	}
}

// Without padding to a page, a change is likely to matter.
const unpadded = "-zmax-page-size=16"

// withGuards returns a file that reaches the search for guards.
func withGuards(t testing.TB) []byte {
	dir := linkC(t, guardsSource)
	command(t, dir, nil, "powerpc64-linux-gnu-ld", unpadded, "-o", "c", "c.o")
	return read(t, filepath.Join(dir, "c"))
}

// seeds returns small files that between them reach every parser.
func seeds(t testing.TB) (files [][]byte) {
	for _, source := range []string{cLike, goLike} {
		dir := linkC(t, source)
		command(t, dir, nil, "powerpc64-linux-gnu-ld", unpadded, "-o", "c", "c.o")
		command(t, dir, nil, "powerpc64-linux-gnu-ld", unpadded, "-s", "-o", "c.stripped", "c.o")
		c := filepath.Join(dir, "c")
		files = append(files, read(t, c), read(t, c+".o"), read(t, c+".stripped"), read(t, withoutSections(t, c)))
	}
	return files
}

// survive audits data, which may get any verdict but must cause no panic and no
// endless loop. It reports whether there was a verdict.
func survive(t *testing.T, data []byte) bool {
	r, err := audit(bytes.NewReader(data), uint64(len(data)), nil)
	if (r == nil) == (err == nil) {
		t.Fatalf("report %v with error %v", r, err)
	}
	return err == nil
}

func FuzzPPCAudit(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data)
	}
	f.Add(withGuards(f))
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, data) })
}

func TestPPCAuditDamage(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for i, whole := range seeds(t) {
		if len(whole) > 4<<10 || !survive(t, whole) {
			t.Fatalf("seed %d, of %d bytes, is padded or refused", i, len(whole))
		}
		if hasSections := binary.BigEndian.Uint64(whole[eShoff:]) != 0; hasSections {
			for n := 0; n < len(whole); n += 7 {
				if survive(t, whole[:n]) {
					t.Fatalf("seed %d: the first %d bytes of %d passed for a whole file", i, n, len(whole))
				}
			}
		}
		damage(t, rng, whole, 4000)
	}
	damage(t, rng, withGuards(t), 1000)
}

// damage audits copies of a file with a few bytes changed.
func damage(t *testing.T, rng *rand.Rand, whole []byte, copies int) {
	audited := 0
	for range copies {
		data := bytes.Clone(whole)
		for range 1 + rng.Intn(3) {
			size := 1 << rng.Intn(4)
			value := []uint64{0, ^uint64(rng.Intn(16)), uint64(rng.Intn(len(data))), 1 << rng.Intn(64), rng.Uint64()}[rng.Intn(5)]
			copy(data[rng.Intn(len(data))&-size:], binary.BigEndian.AppendUint64(nil, value)[8-size:])
		}
		if survive(t, data) {
			audited++
		}
	}
	if audited == 0 {
		t.Errorf("no damaged copy of a file of %d bytes got as far as a verdict", len(whole))
	}
}
