//go:build linux && ppc64

package start

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func run(t *testing.T, program string) (output string, status int) {
	cmd := exec.Command(program)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func TestStartupCheck(t *testing.T) {
	// Without math emulation this would die of SIGILL, and the rest would show nothing.
	if root := fsqrt_ppcguarded(9); root != 3 {
		t.Fatalf("the kernel's square root of 9 is %v", root)
	}
	cpuinfo, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		t.Fatal(err)
	}
	core := string(regexp.MustCompile(`(?m)^cpu\s*: (\w+)`).FindSubmatch(cpuinfo)[1])

	// On each core, the advice of each build, which is empty if it runs.
	advice := map[string]map[string]string{
		"e6500": {"e6500": "", "e5500": "", "generic": "", "ppc970": "e6500", "power7": "e6500"},
		"e5500": {"e6500": "e5500", "e5500": "", "generic": "", "ppc970": "generic", "power7": "e5500"},
	}[core]
	if advice == nil {
		t.Fatalf("unknown core %q", core)
	}
	for build, use := range advice {
		out, status := run(t, "/for-"+build)
		if use == "" {
			if status != 0 || !strings.HasPrefix(out, "ran ") {
				t.Errorf("%s: status %d, output %q; want it to run", build, status, out)
			}
		} else if status != 1 || strings.Count(out, "\n") != 1 || !strings.HasSuffix(out, "build it with GOPPC="+use+".\n") {
			t.Errorf("%s: status %d, output %q; want status 1 and one line that advises %s", build, status, out, use)
		}
	}
}

func TestPIE(t *testing.T) {
	addresses := map[string]bool{}
	for range 8 {
		out, status := run(t, "/pie")
		address, ok := strings.CutPrefix(out, "ran protected: true at ")
		if status != 0 || !ok {
			t.Fatalf("status %d, output %q", status, out)
		}
		addresses[address] = true
	}
	if len(addresses) == 1 {
		t.Errorf("always loaded at the same address: %v", addresses)
	}
}
