package ci

// testdata/cgo in every build mode, with both ABIs.

import (
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var keep = flag.String("keep", "", "a directory in which TestCgoBuildModes leaves its programs, and what each must print")

// A linker makes the files of one build mode, in a directory of their own.
type linker struct {
	shell
	cc  string
	out string
}

func (l linker) goBuild(name, pkg string, flags ...string) string {
	file := filepath.Join(l.out, name)
	l.run(slices.Concat([]string{"go", "build", "-o", file}, flags, []string{pkg})...)
	return file
}

func (l linker) ccBuild(name string, args ...string) string {
	file := filepath.Join(l.out, name)
	l.run(append([]string{l.cc, "-mcpu=" + cpu.GCC, "-o", file}, args...)...)
	return file
}

// A buildMode gives a program, and the libraries that are its arguments.
type buildMode struct {
	name string
	only string // the one C library with which it works, if not both
	link func(linker) []string
	last string // how its output ends, if not as most do
}

func programWith(flags ...string) func(linker) []string {
	return func(l linker) []string { return []string{l.goBuild("program", "./program", flags...)} }
}

var buildModes = []buildMode{
	{name: "dynamic", link: programWith()},
	{name: "static", link: programWith("-ldflags=-extldflags=-static")},
	{name: "pie", link: programWith("-buildmode=pie")},
	{name: "stripped", link: programWith("-ldflags=-s -extldflags=-Wl,--gc-sections,-z,now")},
	// These imitate a program too large for a branch to cross.
	{name: "far calls", link: programWith("-ldflags=-debugtramp=2 -debugtextsize=500000")},
	{name: "far calls in a pie", link: programWith("-buildmode=pie", "-ldflags=-debugtextsize=500000")},
	{name: "lto", link: func(l linker) []string {
		l.shell = l.with("CGO_CFLAGS=-O2 -flto", "CGO_LDFLAGS=-O2 -flto")
		return programWith()(l)
	}},
	{name: "internal", only: "musl", link: programWith("-tags=internal", "-ldflags=-linkmode=internal"), last: notForwarded + "\n"},
	{name: "internal pie", only: "musl", link: programWith("-buildmode=pie", "-tags=internal", "-ldflags=-linkmode=internal"), last: notForwarded + "\n"},
	{name: "c-archive", link: func(l linker) []string {
		return []string{l.ccBuild("host", "host.c", l.goBuild("lib.a", "./library", "-buildmode=c-archive"))}
	}},
	{name: "c-archive in a library", link: func(l linker) []string {
		library := l.ccBuild("lib.so", "-shared", "-Wl,-u,RunChecks", l.goBuild("lib.a", "./library", "-buildmode=c-archive"))
		return []string{l.ccBuild("host", "host.c", library), library}
	}},
	{name: "c-shared", link: func(l linker) []string {
		library := l.goBuild("lib.so", "./library", "-buildmode=c-shared")
		return []string{l.ccBuild("host", "host.c", library), library}
	}},
	{name: "dlopen", only: "glibc", link: func(l linker) []string {
		return []string{l.ccBuild("host", "opener.c"), l.goBuild("lib.so", "./library", "-buildmode=c-shared")}
	}},
	{name: "plugin", only: "musl", last: notForwarded + externalPassed, link: func(l linker) []string {
		return []string{l.goBuild("host", "./pluginhost"), l.goBuild("plugin.so", "./plugin", "-buildmode=plugin")}
	}},
}

const (
	// Go forwards a fault only to a handler that is there before it starts.
	notForwarded   = "forwarded false"
	externalPassed = ", thread locals true, pointer into the library true\n"
)

// checksPassed is what testdata/cgo/checks prints in this mode.
func (m buildMode) checksPassed() string {
	return "arguments true, pointers true, threads true, signals true, fault in C true, fault in Go true, " +
		"profile true, process true, crypto true, C for " + testCPU + ", " + cmp.Or(m.last, "forwarded true"+externalPassed)
}

func TestCgoBuildModes(t *testing.T) {
	forEachLibc(t, func(t *testing.T, libc libc) {
		for _, mode := range buildModes {
			if mode.only != "" && mode.only != libc.name {
				continue
			}
			t.Run(mode.name, func(t *testing.T) {
				l := libc.linker(t)
				linked := mode.link(l)
				l.run(append([]string{"go", "tool", "ppcaudit", "-cpu", testCPU}, linked...)...)
				l.expectProgram(linked, mode.checksPassed())
				if mode.name == "pie" {
					// The module checks a hash of its own code and data, which relocations must not touch.
					l.with("GODEBUG=fips140=on").run(wrapper, linked[0])
				}
				if testCPU == "e6500" {
					l.expect(l.fail(append([]string{wrapper, "-cpu", "e5500"}, linked...)...), "build it with GOPPC=e5500")
				}
			})
		}
		t.Run("no cgo of its own", func(t *testing.T) {
			l := libc.linker(t)
			l.expectProgram([]string{l.goBuild("bare", "./bare", "-ldflags=-linkmode=external")}, "C has started Go\n")
		})
		t.Run("only the standard library's", func(t *testing.T) {
			l := libc.linker(t)
			l.expectProgram([]string{l.goBuild("names", "./names", "-tags=netcgo")}, "loopback true by C true, user root by C true\n")
		})
	})
}

func (c libc) linker(t *testing.T) linker {
	l := linker{c.shell(t), c.cc, t.TempDir()}
	if *keep != "" {
		l.out = filepath.Join(*keep, t.Name())
		l.check(os.MkdirAll(l.out, 0o777))
	}
	return l
}

// expectProgram runs a program, and leaves beside it what the test runner needs to do so on the real kernel.
func (l linker) expectProgram(argv []string, want string) {
	l.expect(l.run(append([]string{"timeout", "-s", "QUIT", "5m", wrapper, "-cpu", testCPU}, argv...)...), want)
	expected, err := json.Marshal(map[string]any{"Args": argv, "Output": want})
	l.check(err)
	l.check(os.WriteFile(filepath.Join(l.out, "expected.json"), expected, 0o666))
}

func TestCgoRefusesModesThatELFv1Lacks(t *testing.T) {
	l := glibc.linker(t)
	const advice = " needs a C compiler for the ELFv2 ABI, and CC (" + crossCC + ") is for ELFv1"
	s := newModule(t, files{"main.go": emptyMain}).with(l.env...)
	s.expect(s.fail("go", "build", "-buildmode=plugin"), "-buildmode=plugin"+advice)
	s.expect(s.fail("go", "build", "-linkshared"), "-linkshared"+advice)
	s.expect(s.fail("go", "build", "-buildmode=shared", "runtime"), "-buildmode=shared"+advice)
	l.expect(l.fail("go", "build", "-o", l.out, "-ldflags=-linkmode=internal", "./names"), "the C compiler is for the ELFv1 ABI")

	// Many programs could open a plugin, and never do.
	l.expect(l.fail(wrapper, l.goBuild("host", "./pluginhost"), "missing.so"), `plugin.Open("missing.so")`)
}
