package ci

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The kernel suite also runs such a program, at random addresses.
func TestPureGoPIE(t *testing.T) {
	s := inTestdata(t, "started").with("GOPPC=e6500", "CGO_ENABLED=0")
	exe := filepath.Join(t.TempDir(), "exe")
	build := []string{"go", "build", "-buildvcs=false", "-buildmode=pie", "-o", exe}
	if strings.HasPrefix(s.release(), "go1.26") {
		s.expect(s.fail(build...), "-buildmode=pie not supported on linux/ppc64")
		return
	}
	namesLoader := func(ldflags string) bool {
		s.run(append(build, "-ldflags="+ldflags)...)
		f, err := elf.Open(exe)
		s.check(err)
		defer f.Close()
		if f.Type != elf.ET_DYN {
			t.Errorf("with -ldflags=%s the file is %v", ldflags, f.Type)
		}
		return slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
	}
	// QEMU loads a PIE where it was linked to be if it can, but not at address 0.
	for _, ldflags := range []string{"", "-s -T 4096", "-d -T 4096", "-I /lib64/ld64.so.1"} {
		if namesLoader(ldflags) {
			t.Errorf("with -ldflags=%s the program names a loader", ldflags)
		}
		s.expect(s.run("qemu-ppc64", "-cpu", "e6500", exe), "ran protected: true")
		s.expect(s.fail("qemu-ppc64", "-cpu", "e5500", exe), "build it with GOPPC=e5500")
		s.expect(s.run("go", "tool", "ppcaudit", exe), "legal on e6500 (build info)")
	}
	if !namesLoader("-I /lib/ld.so") {
		t.Error("the loader that -I names was dropped")
	}
}
