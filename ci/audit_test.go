package ci

// ppcaudit on Debian's ELFv1 glibc.

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
)

// auditedInstructions returns the names of a file's illegal and guarded instructions, in order.
func (s shell) auditedInstructions(cpu, file string) (illegal, guarded []string) {
	s.Helper()
	out, status := s.try("go", "tool", "ppcaudit", "-json", "-cpu", cpu, file)
	var report struct{ Illegal, Guarded []struct{ Name string } }
	if err := json.NewDecoder(strings.NewReader(out)).Decode(&report); err != nil {
		s.Fatalf("status %d: %s", status, out)
	}
	for _, f := range report.Illegal {
		illegal = append(illegal, f.Name)
	}
	for _, f := range report.Guarded {
		guarded = append(guarded, f.Name)
	}
	slices.Sort(illegal)
	slices.Sort(guarded)
	return illegal, guarded
}

// docs/ppcaudit.md explains each of these.
func TestCgoAuditOfDebiansLibraries(t *testing.T) {
	s := shell{T: t}
	for library, want := range map[string]string{
		"ld64.so.1":      "",
		"libgcc_s.so.1":  "",
		"libc.so.6":      "mfspr mtfsf mtspr",
		"libm.so.6":      "frin fsqrt fsqrts mffscrn mffscrni mffsl mfvsrd",
		"libstdc++.so.6": "darn fsqrt",
	} {
		file := strings.TrimSpace(s.run(crossCC, "-print-file-name="+library))
		if illegal, _ := s.auditedInstructions(testCPU, file); strings.Join(illegal, " ") != want {
			t.Errorf("%s: illegal %q, want %s", library, illegal, want)
		}
	}
}

// usesGlibc goes through routines that are guarded in each of glibc's ways. Its
// own function has a variant for POWER7, which CHOOSE may call without a test.
const usesGlibc = `#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
__attribute__((noinline, target("cpu=power7"))) static long fast(long a, long b) { return __builtin_cmpb(a, b); }
int main(int argc, char **argv) {
	static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
	jmp_buf buffer;
	if (!setjmp(buffer)) longjmp(buffer, 1);
	pthread_mutex_lock(&mutex);
	printf("%s %zu %s\n", strrchr(argv[0], '/'), strnlen(argv[0], 99), strstr(argv[0], "/"));
	pthread_mutex_unlock(&mutex);
	printf("%g\n", (double)(CHOOSE));
}
`

// The verdict must agree with what happens on QEMU.
func TestCgoAuditOfStaticPrograms(t *testing.T) {
	s := newModule(t, files{"c.c": usesGlibc})
	for expression, needs := range map[string]harness.PPCFeature{
		"floor(argc * 1.5)": 0,
		"sqrt(argc * 1.5)":  harness.PPCFsqrt,
		"fast(argc, 1)":     harness.PPCLdbrx,
		`__builtin_cpu_supports("arch_2_06") ? fast(argc, 1) : 0`: 0,
	} {
		s.run(crossCC, "-mcpu=powerpc64", "-O2", "-fno-builtin", "-static", "-DCHOOSE="+expression, "-o", "c", "c.c", "-lm")
		for _, cpu := range harness.PPCCPUs {
			illegal, guarded := s.auditedInstructions(cpu.Name, "c")
			if (illegal != nil) != cpu.Lacks(needs) || !slices.Contains(guarded, "scv") {
				t.Errorf("%s on %s: illegal %q, guarded %q", expression, cpu.Name, illegal, guarded)
			}
			faults := slices.ContainsFunc(cpu.QEMU, func(model string) bool {
				out, _ := s.try("sh", "-c", `ulimit -c 0; exec qemu-ppc64 -cpu "$0" ./c`, model)
				return strings.Contains(out, "Illegal instruction")
			})
			if faults != cpu.Lacks(needs) {
				t.Errorf("%s on %s: a fault under QEMU is %t", expression, cpu.Name, faults)
			}
		}
	}
}
