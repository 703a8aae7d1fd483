package ci

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/muslcc"
)

var muslGCC = flag.String("cc", "", "the compiler from scripts/cc.sh, for the cgo tests")

const crossCC = muslcc.GCC

// A libc is a C library, and the compiler for it.
type libc struct{ name, cc string }

// glibc is ELFv1, and musl ELFv2.
var glibc = libc{"glibc", crossCC}

func musl() libc { return libc{"musl", *muslGCC} }

func forEachLibc(t *testing.T, test func(*testing.T, libc)) {
	for _, c := range []libc{musl(), glibc} {
		t.Run(c.name, func(t *testing.T) { test(t, c) })
	}
}

// shell returns one in testdata/cgo whose CC has these flags.
func (c libc) shell(t *testing.T, flags ...string) shell {
	return inTestdata(t, "cgo").withCC(c.cc, flags...)
}

// withCC makes s build cgo for the CPU under test with the compiler at path.
func (s shell) withCC(path string, flags ...string) shell {
	return s.with("GOPPC="+testCPU, "CGO_ENABLED=1", "CC="+s.quoted(append([]string{path}, flags...)...))
}

// quoted returns a command as a value for CC.
func (s shell) quoted(command ...string) string {
	words := make([]string, len(command))
	for i, word := range command {
		var err error
		words[i], err = muslcc.Quote(word)
		s.check(err)
	}
	return strings.Join(words, " ")
}

func TestCgoKeepsTheUsersCPU(t *testing.T) {
	for _, s := range []shell{glibc.shell(t, "-mcpu=powerpc64"), glibc.shell(t).with("CGO_CFLAGS=-O2 -mcpu=powerpc64")} {
		s.expect(s.run("go", "run", "./program"), "C for e5500") // no AltiVec, no fsqrt
	}
	s := glibc.shell(t, "-mcpu=970")
	s.expect(s.run("go", "env", "GOGCCFLAGS"), "!-mcpu="+testCPU)
}

const clang = "clang --target=powerpc64-linux-musl"

func TestCgoClangFlags(t *testing.T) {
	object := filepath.Join(t.TempDir(), "tempting.so")
	for _, cpu := range harness.PPCCPUs {
		s := inTestdata(t, "cgo").with("GOPPC="+cpu.Name, "CC="+clang)
		compile := strings.Fields(clang)
		for flag := range strings.FieldsSeq(s.run("go", "env", "GOGCCFLAGS")) {
			if strings.HasPrefix(flag, "-m") {
				compile = append(compile, flag)
			}
		}
		s.run(append(compile, "-Werror", "-O2", "-fPIC", "-fno-math-errno", "-shared", "-nostdlib", "--ld-path=powerpc64-linux-gnu-ld", "-o", object, "tempting.c")...)
		s.run("go", "tool", "ppcaudit", "-cpu", cpu.Name, object)
		if macros := s.run(append(compile, "-dM", "-E", "tempting.c")...); strings.Contains(macros, "__ALTIVEC__") == cpu.Lacks(harness.PPCAltiVec) {
			t.Errorf("%s: clang and the CPU table differ on AltiVec", cpu.Name)
		}
	}
}

func TestCgoClangProgram(t *testing.T) {
	sysroot := strings.TrimSpace(shell{T: t}.run(*muslGCC, "-print-sysroot"))
	for name, cc := range map[string][]string{
		"musl": append(strings.Fields(clang), "-Qunused-arguments", "--ld-path=powerpc64-linux-gnu-ld",
			"-nostdlibinc", "-isystem", sysroot+"/include", "-B"+sysroot+"/lib", "-L"+sysroot+"/lib"),
		"glibc": {"clang", "--target=powerpc64-linux-gnu"},
	} {
		t.Run(name, func(t *testing.T) {
			s := libc{name, cc[0]}.shell(t, cc[1:]...)
			exe := filepath.Join(t.TempDir(), "program")
			s.run("go", "build", "-o", exe, "./program")
			s.run("go", "tool", "ppcaudit", exe)
			s.expect(s.run(wrapper, exe), buildModes[0].checksPassed())
		})
	}
}

func TestCgoSQLite(t *testing.T) {
	forEachLibc(t, func(t *testing.T, libc libc) {
		s, dir := inTestdata(t, "sqlite").withCC(libc.cc), t.TempDir()
		program := filepath.Join(dir, "sqlite")
		s.run("go", "build", "-o", program)
		s.run("go", "tool", "ppcaudit", program)
		s.expect(s.run(wrapper, program, dir), "338350 2525 №99 ok\n")
	})
}

const throwingCXX = `#include <stdexcept>
extern "C" int caught(int n) {
	try { throw std::range_error(std::string(n, 'x')); } catch (std::exception &e) { return std::string(e.what()).size(); }
}
`

func TestCgoCXX(t *testing.T) {
	s := newModule(t, files{"throw.cc": throwingCXX,
		"main.go": "package main\n\n// int caught(int);\nimport \"C\"\n\nfunc main() { println(\"caught\", C.caught(42)) }\n"})
	s = s.withCC(glibc.cc).with("CXX=powerpc64-linux-gnu-g++")
	s.expect(s.run("go", "run", "."), "caught 42\n")
	s.expect(s.withCC(musl().cc).fail("go", "build"), "CXX (powerpc64-linux-gnu-g++) is for the ELFv1 ABI, and CC for ELFv2")
}

// The go command knows a compiler by its name and version, and these two share both.
func TestCgoCacheKeepsABIsApart(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\n// enum { abi = _CALL_ELF };\nimport \"C\"\n\nfunc main() { println(\"ABI\", C.abi) }\n"})
	s.write(files{"cc": "#!/bin/sh\nexec \"$REAL_CC\" \"$@\"\n"})
	s.run("chmod", "+x", "cc")
	s = s.withCC(s.path("cc"))
	s.expect(s.with("REAL_CC="+glibc.cc).run("go", "run", "."), "ABI 1\n")
	s.expect(s.with("REAL_CC="+musl().cc).run("go", "run", "."), "ABI 2\n")
}

func TestCgoNamesTheWrongCompiler(t *testing.T) {
	s := newModule(t, files{"main.go": cgoMain, "more.cc": ""}).withCC(musl().cc)
	s.expect(s.with("CXX=clang++ --target=x86_64-linux-gnu").fail("go", "build"), "CXX (clang++ --target=x86_64-linux-gnu) is not a ppc64 compiler")
	s.expect(s.with("CC=clang --target=powerpc64le-linux-musl").fail("go", "build"), "CC (clang --target=powerpc64le-linux-musl) is not a ppc64 compiler")
	// A target in the flags counts.
	s = s.with("CC=clang", "CGO_CFLAGS=--target=powerpc64-linux-musl")
	s.expect(s.with("CXX=clang++ --target=x86_64-linux-gnu").fail("go", "build"), "CXX (", "!CC (")
}

const cgoMain = "package main\n\nimport \"C\"\n\nfunc main() {}\n"

// This needs no C toolchain, so it is in the default suite.
func TestNoCgoWithoutASuitableCompiler(t *testing.T) {
	s := newModule(t, files{"main.go": cgoMain}).with("GOPPC=e6500", "CGO_ENABLED=1")
	if strings.HasPrefix(s.release(), "go1.26") {
		s.expect(s.fail("go", "build"), "Go 1.26 has no cgo on linux/ppc64", "CGO_ENABLED=0")
		return
	}
	s.expect(s.with("CC=no-such-cc").fail("go", "build"), "no-such-cc")

	s.write(files{"x86-cc": "#!/bin/sh\necho '#define __x86_64__ 1'\n"})
	s.check(os.Chmod(s.path("x86-cc"), 0o777))
	s = s.with("CC='" + s.path("x86-cc") + "'")
	if out := s.fail("go", "build"); strings.Count(out, "\n") != 1 || !strings.Contains(out, "is not a ppc64 compiler") {
		t.Errorf("want one line about CC, got:\n%s", out)
	}
	s.run("go", "list", "-json")
}
