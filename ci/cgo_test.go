package ci

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var sysroot = flag.String("sysroot", "", "ELFv2 musl, for the cgo tests")

const crossCC = "powerpc64-linux-gnu-gcc"

// muslCC returns the command that compiles and links against the sysroot.
func muslCC() []string {
	return []string{crossCC, "-mabi=elfv2", "-mlong-double-64", "-specs=" + *sysroot + "/lib/musl.specs",
		"-nostdinc", "-isystem", *sysroot + "/include", "-iwithprefix", "include", "-B" + *sysroot + "/lib", "-L" + *sysroot + "/lib"}
}

func cgoShell(t *testing.T, flags ...string) shell {
	return inTestdata(t, "cgo").with("GOPPC="+testCPU, "CGO_ENABLED=1", "QEMU_LD_PREFIX="+*sysroot,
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
			s.run(slices.Concat([]string{"go", "tool", "ppcaudit", "-cpu", testCPU, *sysroot + "/lib/libc.so"}, linked)...)
			s.expect(s.run(append([]string{"qemu-ppc64", "-cpu", s.cpu(testCPU).QEMU[0]}, linked...)...),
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

func TestCgoRefusesELFv1(t *testing.T) {
	s := cgoShell(t).with("CC=" + crossCC)
	s.expect(s.fail("go", "build", "-o", t.TempDir(), "./program"), "needs an ELFv2 C toolchain", "CGO_ENABLED=0")
}

// This needs no C toolchain, so it is in the default suite.
func TestNoCgoWithoutASuitableCompiler(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nimport \"C\"\n\nfunc main() {}\n"}).with("GOPPC=e6500", "CGO_ENABLED=1")
	if strings.HasPrefix(s.release(), "go1.26") {
		s.expect(s.fail("go", "build"), "Go 1.26 has no cgo on linux/ppc64", "CGO_ENABLED=0")
	} else {
		s.expect(s.with("CC=no-such-cc").fail("go", "build"), "no-such-cc")
	}
}
