package ci

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
)

var muslGCC = flag.String("cc", "", "the compiler from scripts/cc.sh, for the cgo tests")

const crossCC = "powerpc64-linux-gnu-gcc"

// muslCC returns the command that compiles and links against musl.
func muslCC() []string { return []string{*muslGCC} }

func sysroot(t *testing.T) string {
	return strings.TrimSuffix(shell{T: t}.run(*muslGCC, "-print-sysroot"), "\n")
}

func cgoShell(t *testing.T, flags ...string) shell {
	return inTestdata(t, "cgo").with("GOPPC="+testCPU, "CGO_ENABLED=1", "QEMU_LD_PREFIX="+sysroot(t),
		"CC='"+strings.Join(append(muslCC(), flags...), "' '")+"'")
}

func TestCgoBuildModes(t *testing.T) {
	out := t.TempDir()
	build := func(s shell, name, pkg string, flags ...string) string {
		file := filepath.Join(out, name)
		s.run(slices.Concat([]string{"go", "build", "-o", file}, flags, []string{pkg})...)
		return file
	}
	hostFor := func(s shell, library string) string {
		s.run(append(muslCC(), "-mcpu="+testCPU, "-o", library+".exe", "host.c", library)...)
		return library + ".exe"
	}
	program := func(flags ...string) func(shell) []string {
		return func(s shell) []string { return []string{build(s, "program", "./program", flags...)} }
	}
	// Each mode gives a program and the libraries that it loads.
	for name, link := range map[string]func(shell) []string{
		"external":     program(),
		"static":       program("-ldflags=-extldflags=-static"),
		"internal":     program("-ldflags=-linkmode=internal"),
		"pie":          program("-buildmode=pie"),
		"internal pie": program("-buildmode=pie", "-ldflags=-linkmode=internal"),
		"c-archive": func(s shell) []string {
			return []string{hostFor(s, build(s, "lib.a", "./library", "-buildmode=c-archive"))}
		},
		"c-shared": func(s shell) []string {
			library := build(s, "lib.so", "./library", "-buildmode=c-shared")
			return []string{hostFor(s, library), library}
		},
		"plugin": func(s shell) []string {
			return []string{build(s, "host", "./pluginhost"), build(s, "plugin.so", "./plugin", "-buildmode=plugin")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := cgoShell(t)
			linked := link(s)
			s.run(slices.Concat([]string{"go", "tool", "ppcaudit", "-cpu", testCPU, sysroot(t) + "/lib/libc.so"}, linked)...)
			s.expect(s.run(append([]string{"qemu-ppc64", "-cpu", cpu.QEMU[0]}, linked...)...),
				"call true, threads true, signal true, fault in C true, fault in Go true, process true, crypto true, C for "+testCPU+"\n")
			if name == "pie" {
				// The module checks a hash of its own code and data, which relocations must not touch.
				s.with("GODEBUG=fips140=on").run("go_linux_ppc64_exec", linked[0])
			}
			if testCPU == "e6500" {
				s.expect(s.fail(append([]string{"qemu-ppc64", "-cpu", "e5500"}, linked...)...), "build it with GOPPC=e5500")
			}
		})
	}
}

func TestCgoKeepsTheUsersCPU(t *testing.T) {
	for _, s := range []shell{cgoShell(t, "-mcpu=powerpc64"), cgoShell(t).with("CGO_CFLAGS=-O2 -mcpu=powerpc64")} {
		s.expect(s.run("go", "run", "./program"), "C for e5500") // no AltiVec, no fsqrt
	}
	s := cgoShell(t, "-mcpu=970")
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
	// Empty files stand in for gcc's own start files and libraries, which are ELFv1.
	lib := shell{T: t, dir: t.TempDir()}
	for _, name := range strings.Fields("crtbegin.o crtbeginS.o crtend.o crtendS.o libgcc.a libgcc_s.a libgcc_eh.a") {
		lib.write(files{name: "!<arch>\n"})
	}
	cc := append(strings.Fields(clang), "-Qunused-arguments", "--ld-path=powerpc64-linux-gnu-ld",
		"-nostdlibinc", "-isystem", sysroot(t)+"/include", "-B"+sysroot(t)+"/lib", "-L"+sysroot(t)+"/lib", "-B"+lib.dir, "-L"+lib.dir)
	s := cgoShell(t).with("CC='" + strings.Join(cc, "' '") + "'")
	exe := lib.path("program")
	s.run("go", "build", "-o", exe, "./program")
	s.run("go", "tool", "ppcaudit", exe)
	s.expect(s.run("go_linux_ppc64_exec", exe), "!false", "C for "+testCPU+"\n")
}

func TestCgoNamesTheWrongCompiler(t *testing.T) {
	s := newModule(t, files{"main.go": cgoMain, "more.cc": ""}).with(cgoShell(t).env...)
	s.expect(s.with("CXX=clang++ --target=x86_64-linux-gnu").fail("go", "build"), "CXX (clang++ --target=x86_64-linux-gnu) is not a ppc64 compiler")
	s.expect(s.with("CC=clang --target=powerpc64le-linux-musl").fail("go", "build"), "CC (clang --target=powerpc64le-linux-musl) is not a ppc64 compiler")
	// A target in the flags counts.
	s = s.with("CC=clang", "CGO_CFLAGS=--target=powerpc64-linux-musl")
	s.expect(s.with("CXX=clang++ --target=x86_64-linux-gnu").fail("go", "build"), "CXX (", "!CC (")
}

func TestCgoRefusesELFv1(t *testing.T) {
	s := cgoShell(t).with("CC=" + crossCC)
	s.expect(s.fail("go", "build", "-o", t.TempDir(), "./program"), "needs an ELFv2 C toolchain", "CGO_ENABLED=0")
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
