package ci

// The compiler that scripts/cc.sh builds.

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/muslcc"
)

func ourCompilers(t *testing.T) muslcc.Compilers {
	compilers, err := muslcc.Ensure(t.Context(), muslcc.Sources{})
	shell{T: t}.check(err)
	return compilers
}

// checksOutput is what testdata/cc/checks.c must print.
func checksOutput() string {
	number := func(text string) *big.Int {
		n, _ := new(big.Int).SetString(text, 0)
		return n
	}
	a, b, c := number("0x0123456789abcdeffedcba9876543210"), number("0x400000000000003039"), big.NewInt(1000003)
	minusA := new(big.Int).Neg(a)
	bits := func(n *big.Int) string { return fmt.Sprintf("%032x", n.Mod(n, new(big.Int).Lsh(big.NewInt(1), 128))) }
	return strings.Join([]string{
		"quotient " + bits(new(big.Int).Quo(a, c)),
		"remainder " + bits(new(big.Int).Rem(a, b)),
		"signed quotient " + bits(new(big.Int).Quo(minusA, b)),
		"signed remainder " + bits(new(big.Int).Rem(minusA, c)),
		"from double " + bits(new(big.Int).Lsh(big.NewInt(3), 99)),
		"to double 0x1.23456789abcdfp+120",
		"complex 11 0.4",
		"bits 9",
		"root 0x1.6a09e667f3bcdp+0",
		"netlink 3 16",
		"threads 1 2, constructor 1, longjmp 1\n",
	}, "\n")
}

func TestCgoCompilerForEveryCPU(t *testing.T) {
	compilers := ourCompilers(t)
	for _, cpu := range harness.PPCCPUs {
		t.Run(cpu.Name, func(t *testing.T) {
			s, cc, out := inTestdata(t, "cc"), compilers.Path(cpu), t.TempDir()
			sysroot := strings.TrimSpace(s.run(cc, "-print-sysroot"))
			libc := strings.TrimSpace(s.run(cc, "-print-file-name=libc.so"))
			if want := filepath.Join(sysroot, "lib", "libc.so"); libc != want {
				t.Errorf("the C library is %s, want %s", libc, want)
			}
			link := func(name string, args ...string) string {
				file := filepath.Join(out, name)
				s.run(append([]string{cc, "-O2", "-Wall", "-Werror", "-o", file}, args...)...)
				return file
			}
			// This holds every support routine, so none may need one that is missing.
			support := link("support.so", "-shared", "-Wl,-z,defs,--whole-archive", "-lgcc", "-Wl,--no-whole-archive")
			library := link("checks.so", "-shared", "-fPIC", "checks.c")
			programs := []string{
				link("dynamic", "-no-pie", "checks.c", "-pthread", "-lm", "-latomic"),
				link("pie", "-pie", "-fstack-protector-all", "checks.c"),
				link("static", "-static", "checks.c"),
				link("static pie", "-static-pie", "checks.c"),
				link("main in a library", library),
			}
			s.run(slices.Concat([]string{"go", "tool", "ppcaudit", "-cpu", cpu.Name, libc, support, library}, programs)...)
			for _, program := range programs {
				for _, model := range cpu.QEMU {
					s.expect(s.with("QEMU_LD_PREFIX="+sysroot).run("qemu-ppc64", "-cpu", model, program), checksOutput())
				}
			}
		})
	}
}

const netlinkMain = `package main

// #include <linux/netlink.h>
// static long third(long high) { return ((__int128)high << 64) / 3 >> 32; }
import "C"

func main() { println(C.NLMSG_DONE, C.sizeof_struct_sockaddr_nl, C.third(1)) }
`

func TestCgoCompilerInAnyDirectory(t *testing.T) {
	s := newModule(t, files{"main.go": netlinkMain})
	moved := muslcc.Compilers{Dir: s.path("Ann's cache")}
	s.run("cp", "-R", ourCompilers(t).Dir, moved.Dir)
	s = s.withCC(moved.Path(cpu)).with("QEMU_LD_PREFIX=" + moved.Sysroot(cpu))
	s.expect(s.run("go", "run", "."), "3 12 1431655765\n")
}

func TestCgoCompilerNamesWhatItCannotDo(t *testing.T) {
	compilers := ourCompilers(t)
	s := newModule(t, files{"main.go": cgoMain, "more.cc": "#include <vector>\n"})
	s.expect(s.fail(compilers.Path(cpu), "-c", "more.cc"), "has no C++ library")
	s.expect(s.fail(s.script("cc.sh"), "e500"), `unknown CPU "e500": use one of e6500`)
	s.expect(s.fail(s.script("cc.sh"), "e6500", "--llvm", "."), ". is not LLVM's source")

	s.check(os.Remove(s.path("more.cc")))
	s = s.withCC(compilers.Path(harness.LookupPPC("power7")))
	s.expect(s.with("GOPPC=e5500").fail("go", "build"), "C library for GOPPC=power7", "cc.sh e5500")
}

func TestCgoCompilerCacheKey(t *testing.T) {
	s := newModule(t, files{"one/a.c": "1", "copy/a.c": "1", "edited/a.c": "2", "renamed/b.c": "1",
		"bin/" + muslcc.GCC: "#!/bin/sh\necho another gcc\n"})
	s.run("chmod", "-R", "+x", "bin")
	key := func(input, file, step string) string {
		r, err := muslcc.NewRecipe(t.Context(), muslcc.Sources{})
		s.check(err)
		r.Inputs["musl"], r.Files["more"], r.Steps[0] = s.path(input), file, []string{step}
		key, err := r.Key(t.Context())
		s.check(err)
		return key
	}
	first := key("one", "file", "step")
	if key("copy", "file", "step") != first {
		t.Error("a copy of the source has another key")
	}
	others := map[string]string{
		"the source":        key("edited", "file", "step"),
		"the source's name": key("renamed", "file", "step"),
		"a file":            key("one", "other", "step"),
		"a step":            key("one", "file", "other"),
	}
	t.Setenv("PATH", s.path("bin")+":"+os.Getenv("PATH"))
	others["gcc"] = key("one", "file", "step")
	for what, other := range others {
		if other == first {
			t.Errorf("the key ignores %s", what)
		}
	}
}
