// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"internal/testenv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// elfV1 has the macros that start and end a function with a descriptor.
const elfV1 = `
	.macro FUNC name
	.section .opd,"aw"
	.globl \name
	.type \name,@function
\name:	.quad .L\name, .TOC.@tocbase, 0
	.text
.L\name:
	.endm
	.macro END name
	.size \name, . - .L\name
	.endm
`

// cLike has what GCC and glibc put in an ELFv1 text section. Each piece of data
// would read as an illegal instruction, and each is followed by a real one.
const cLike = elfV1 + `
	FUNC _start
1:	li 0,0
	stdu 0,-32(1)
	mtlr 0
	bl 1b
	.long 0xeffffd74			# musl's distance to _DYNAMIC
	blr
	.long 0
	.byte 0,0,0,1, 0x10,1,0,0xc7		# a short traceback table
	END _start

	FUNC root
	fsqrt 1,1
	blr
2:	.long 0
	.byte 0,12,0x20,0x40, 0,0,0,0		# a full one, with a name
	.long 2b - .Lroot
	.short 9
	.ascii "ab\x10\x01\x14\xc7\xf0\xf0\xf0"
	.align 2
	END root

	FUNC choose
	fsqrt 1,1
	bctr
3:	.long 1b - 3b, 4f - 3b			# a jump table
4:	isel 3,3,4,0
	blr
	.long 0, 0				# padding
	END choose

	FUNC fast_ppcguarded
	vcipher 0,1,2
	blr
	END fast_ppcguarded

	.section .rodata
	.long 0x100114c7
`

func command(t testing.TB, dir string, env []string, name string, args ...string) {
	t.Helper()
	testenv.MustHaveExecPath(t, name)
	cmd := testenv.Command(t, name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
}

func write(t testing.TB, dir, name string, data []byte) string {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func read(t testing.TB, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// linkC returns a directory that holds source as c.o, c, and c.stripped.
func linkC(t testing.TB, source string) string {
	dir := t.TempDir()
	write(t, dir, "c.s", []byte(source))
	command(t, dir, nil, "powerpc64-linux-gnu-as", "-a64", "-mpower10", "-o", "c.o", "c.s")
	command(t, dir, nil, "powerpc64-linux-gnu-ld", "-o", "c", "c.o")
	command(t, dir, nil, "powerpc64-linux-gnu-ld", "-s", "-o", "c.stripped", "c.o")
	return dir
}

// withoutSections returns a copy of file whose ELF header lists no section.
func withoutSections(t testing.TB, file string) string {
	data := read(t, file)
	clear(data[40:48]) // e_shoff
	clear(data[60:64]) // e_shnum, e_shstrndx
	return write(t, t.TempDir(), "bare", data)
}

// check audits with args, and compares the exit status and the JSON report with want.
func check(t *testing.T, want string, args ...string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(append([]string{"-json"}, args...), &stdout, &stderr)
	var r report
	if err := json.Unmarshal(stdout.Bytes(), &r); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	got := fmt.Sprintf("%d %s %v", status, r.CPU, r.RunsOn)
	for _, list := range [][]*finding{r.Illegal, r.Guarded} {
		got += " |"
		for _, f := range list {
			got += fmt.Sprintf(" %d %s", f.Count, f.Name)
			for _, u := range f.Functions {
				got += "@" + u.Name
			}
		}
	}
	if got != want {
		t.Errorf("%v:\n got %s\nwant %s", args, got, want)
	}
}

func TestPPCAuditC(t *testing.T) {
	c := filepath.Join(linkC(t, cLike), "c")
	check(t, "1 generic [power7] | 2 fsqrt@root@choose 1 isel@choose | 1 vcipher@fast_ppcguarded", c)
	check(t, "1 ppc970 [power7] | 1 isel@choose | 1 vcipher@fast_ppcguarded", "-cpu", "ppc970", c)
	check(t, "0 power7 [power7] | | 1 vcipher@fast_ppcguarded", "-cpu", "power7", c)
	// Without names, nothing vouches for the guarded function.
	for _, file := range []string{c + ".o", c + ".stripped", withoutSections(t, c)} {
		check(t, "1 generic [] | 2 fsqrt@ 1 isel@ 1 vcipher@ |", file)
	}

	var text bytes.Buffer
	run([]string{"-cpu", "e6500", c}, &text, &text)
	want := c + ": ILLEGAL on e6500 (-cpu); runs on: power7\n" +
		"  illegal  fsqrt    2  needs fsqrt   root, choose\n" +
		"  guarded  vcipher  1  needs power8  fast_ppcguarded\n"
	if text.String() != want {
		t.Errorf("got\n%swant\n%s", &text, want)
	}
}

func TestPPCAuditELFv2(t *testing.T) {
	c := filepath.Join(linkC(t, `
	.abiversion 2
	.globl _start
	.type _start,@function
_start:	pld 3,8(4)
	modsd 3,3,4
	blr
	.size _start, . - _start
	.type table,@object
table:	.long 0x100114c7
	.size table, 4
	.quad 0x12345678	# the distance to the PLT
	mflr 0
	bcl 20,31,.+4
	.quad _start		# a descriptor
	blr
`), "c")
	check(t, "1 generic [] | 1 modsd@_start 1 pld@_start |", c)
}

func TestPPCAuditGo(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "go.mod", []byte("module p\ngo 1.25\n"))
	write(t, dir, "p.go", []byte("package main\nfunc f_ppcguarded()\nfunc main() { f_ppcguarded() }\n"))
	write(t, dir, "p.s", []byte("TEXT ·f_ppcguarded(SB),0,$0\n\tVCIPHER V0, V1, V2\n\tRET\n"))
	env := []string{"GOPPC=e6500", "GOOS=linux", "GOARCH=ppc64", "CGO_ENABLED=0"}
	command(t, dir, env, testenv.GoToolPath(t), "build", "-o", "p")
	command(t, dir, env, testenv.GoToolPath(t), "build", "-o", "stripped", "-ldflags=-s")
	stripped := filepath.Join(dir, "stripped")
	for _, file := range []string{filepath.Join(dir, "p"), stripped, withoutSections(t, stripped)} {
		check(t, "0 e6500 [e6500] | | 1 vcipher@main.f_ppcguarded", file)
		if status := run([]string{"-cpu", "e5500", file}, new(bytes.Buffer), os.Stderr); status != exitIllegal {
			t.Errorf("%s for e5500: status %d", file, status)
		}
	}
}

func TestPPCAuditRefusals(t *testing.T) {
	dir := linkC(t, cLike)
	c := filepath.Join(dir, "c")
	command(t, dir, nil, "powerpc64-linux-gnu-as", "-a64", "-mlittle", "-o", "le.o", os.DevNull)
	command(t, dir, nil, "powerpc64-linux-gnu-as", "-a32", "-o", "32.o", os.DevNull)
	for _, tt := range []struct {
		want string
		args []string
	}{
		{"usage:", nil},
		{"usage:", []string{"-list", c}},
		{"must be one of e6500, e5500", []string{"-cpu", "e500", c}},
		{"no such file", []string{c + ".missing", c}},
		{"not an ELF file", []string{c + ".s"}},
		{"not for big-endian ppc64", []string{filepath.Join(dir, "le.o")}},
		{"not for big-endian ppc64", []string{filepath.Join(dir, "32.o")}},
		{"truncated", []string{write(t, dir, "half", read(t, c)[:200])}},
	} {
		var stderr bytes.Buffer
		if status := run(tt.args, new(bytes.Buffer), &stderr); status != exitUnreadable || !strings.Contains(stderr.String(), tt.want) {
			t.Errorf("%v: status %d and %q, want 2 and %q", tt.args, status, &stderr, tt.want)
		}
	}
}

func TestPPCAuditList(t *testing.T) {
	var out bytes.Buffer
	const last = `{"name":"generic","features":[],"gcc":"powerpc64","qemu":["power5+","e5500","970"]}` + "\n"
	if status := run([]string{"-list", "-json"}, &out, &out); status != exitLegal || !strings.HasSuffix(out.String(), last) {
		t.Errorf("status %d, output\n%s", status, &out)
	}
}
