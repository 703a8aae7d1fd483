package ci

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestBackEnd runs the checker of the compiler's rules and ops.
func TestBackEnd(t *testing.T) {
	s := shell{T: t, dir: filepath.Join(goroot, "src")}
	out := s.run("go", "run", "./cmd/compile/internal/_ppccheck")
	s.expect(out, "exercised on a GOPPC CPU", "run under QEMU", "caught", "!FAIL")
	t.Log(out)
}

// runRegressionTests runs those that the fixes to the compiler bring. Upstream
// keeps them in testdata, where only the lang suite would find them.
func runRegressionTests(t *testing.T, env ...string) {
	s := shell{T: t, dir: filepath.Join(goroot, "src/cmd/compile/internal/test/testdata"), env: env}
	out := s.run("go", "test", "-vet=off", "-v", "-run=^TestPPC64", "arith_test.go", "cmp_test.go", "phi_test.go", "regalloc_test.go", "unsafe_test.go")
	if n := strings.Count(out, "--- PASS"); n != 6 {
		t.Errorf("%d tests passed, want 6:\n%s", n, out)
	}
}

func TestCPUFixesToUpstream(t *testing.T) { runRegressionTests(t, "GOPPC="+testCPU) }

func TestSlowFixesToUpstreamWithoutGOPPC(t *testing.T) { runRegressionTests(t, "GOARCH=ppc64") }

func TestFixToTheLinker(t *testing.T) {
	s := shell{T: t, dir: filepath.Join(goroot, "src")}
	s.expect(s.run("go", "test", "-vet=off", "-v", "-run=^TestPPC64Unaligned", "cmd/link"), "--- PASS")
}
