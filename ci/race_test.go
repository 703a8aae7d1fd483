package ci

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/muslcc"
)

func raceObject() string { return filepath.Join(goroot, "src/runtime/race/race_linux_ppc64.syso") }

// This builds nothing, so it is in the default suite.
func TestNoRaceWithoutItsRuntime(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain}).with("GOPPC=e6500")
	s.expect(s.fail(s.script("apply.sh"), "go1.26", "--race"), "Go 1.26 lacks", "use go1.27")
	if strings.HasPrefix(s.release(), "go1.26") {
		s.expect(s.fail("go", "build", "-race"), "Go 1.26 lacks", "apply.sh go1.27 --race")
		return
	}
	// The toolchain may have the runtime or not.
	withRuntime := func(file string) string {
		flag, err := harness.OverlayFlag(map[string]string{raceObject(): file})
		s.check(err)
		return s.fail("go", "build", "-race", flag)
	}
	s.expect(withRuntime(""), raceObject(), "apply.sh go1.27 --race")
	s.expect(withRuntime(s.script("apply.sh")), "set CGO_ENABLED=1 and CC=$(scripts/cc.sh e6500)")
}

func raceShell(t *testing.T) shell {
	compilers := ourCompilers(t)
	return inTestdata(t, "race").withCC(compilers.Path(cpu)).with("QEMU_LD_PREFIX=" + compilers.Sysroot(cpu))
}

func buildRacy(s shell, flags ...string) string {
	program := filepath.Join(s.TempDir(), "race")
	s.run(append([]string{"go", "build", "-race", "-buildvcs=false", "-o", program}, flags...)...)
	return program
}

func TestRaceLinkModes(t *testing.T) {
	for _, flags := range []string{"", "-linkmode=internal", "-linkmode=external", "-linkmode=external -extldflags=-static"} {
		t.Run(flags, func(t *testing.T) {
			s := raceShell(t)
			program := buildRacy(s, "-ldflags="+flags)
			s.run("go", "tool", "ppcaudit", "-cpu", testCPU, raceObject(), program)
			for _, model := range cpu.QEMU {
				s.expect(s.fail("qemu-ppc64", "-cpu", model, program, "racy"), "WARNING: DATA RACE", "main.increment()", "main.go:26", "Found ")
				s.expect(s.run("qemu-ppc64", "-cpu", model, program, "atomics"), "-2 -7 -7 12 4 false true 9\n[1 -1 3]\n")
			}
		})
	}
}

// Book3S kernels often have pages of 64 KiB, and 47 address bits. When the stack
// has no limit, they map libraries upwards from a quarter of that space.
func TestRaceAddressSpace(t *testing.T) {
	s := raceShell(t)
	// With -p, QEMU leaves out the end of a program's last page, which musl's loader uses.
	program := buildRacy(s, "-ldflags=-linkmode=external -extldflags=-static")
	s.expect(s.fail("qemu-ppc64", "-cpu", cpu.QEMU[0], "-p", "65536", program, "racy"), "WARNING: DATA RACE", "main.increment()")

	calls := s.run("qemu-ppc64", "-cpu", cpu.QEMU[0], "-strace", program, "atomics")
	shadows := 0
	for _, call := range regexp.MustCompile(`mmap\((0x[0-9a-f]+),[^)]*MAP_FIXED`).FindAllStringSubmatch(calls, -1) {
		address, err := strconv.ParseUint(call[1], 0, 64)
		s.check(err)
		if address>>44 == 3 {
			shadows++
		} else if address>>44 == 1 || address>>44 == 2 {
			t.Errorf("a fixed mapping at %#x may replace a library", address)
		}
	}
	if shadows == 0 {
		t.Errorf("found no shadow memory in:\n%s", calls)
	}
}

// An x86 host would hide a missing barrier.
func TestRaceAtomicsStartWithABarrier(t *testing.T) {
	s := raceShell(t)
	code := s.run("go", "tool", "objdump", "-s", "^racecallatomic", buildRacy(s))
	if before, _, _ := strings.Cut(code, "CALL"); !strings.Contains(before, "7c0004ac") {
		t.Errorf("want sync before the call in:\n%s", code)
	}
}

func TestRaceNamesWhatItCannotDo(t *testing.T) {
	s := raceShell(t)
	s.expect(s.with("CC="+muslcc.GCC).fail("go", "build", "-race"), fmt.Sprintf("CC (%s) is for ELFv1", muslcc.GCC), "cc.sh "+testCPU)
	for _, flag := range []string{"-buildmode=c-shared", "-buildmode=pie", "-linkshared"} {
		s.expect(s.fail("go", "build", "-race", flag), flag, "-race")
	}
}
