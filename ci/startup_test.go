package ci

import (
	"strings"
	"testing"
)

func TestCPUStartupCheck(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nfunc main() { println(\"ran\") }\n"})
	s.with("GOPPC="+testCPU).run("go", "build", "-o", "exe")

	// For each build, the advice on each QEMU model that cannot run it.
	advice := map[string]map[string]string{
		"e6500":  {"e5500": "e5500", "970": "ppc970", "power5+": "generic"},
		"e5500":  {"970": "generic", "power5+": "generic"},
		"ppc970": {"e6500": "e6500", "e5500": "generic", "power5+": "generic"},
		"power7": {"e6500": "e6500", "e5500": "e5500", "970": "ppc970", "power5+": "generic"},
	}[testCPU]
	for _, model := range []string{"e6500", "e5500", "970", "power5+", "power7", "power8", "power10"} {
		out, status := s.try("qemu-ppc64", "-cpu", model, "exe")
		if use := advice[model]; use == "" {
			if out != "ran\n" || status != 0 {
				t.Errorf("on %s: status %d, output %q; want it to run", model, status, out)
			}
		} else if status != 1 || strings.Count(out, "\n") != 1 || !strings.Contains(out, "(GOPPC="+testCPU+")") || !strings.HasSuffix(out, "GOPPC="+use+".\n") {
			t.Errorf("on %s: status %d, output %q; want status 1 and one line that advises %s", model, status, out, use)
		}
	}
}
