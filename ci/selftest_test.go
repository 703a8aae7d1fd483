package ci

import (
	"bufio"
	"path/filepath"
	"strings"
	"testing"
)

func TestSlowSelftestJudgesTheKernel(t *testing.T) {
	s := shell{T: t, dir: "../scripts/selftest"}.with("GOPPC=e6500")
	exe := filepath.Join(t.TempDir(), "selftest")
	s.run("go", "build", "-buildvcs=false", "-o", exe)
	for release, verdict := range map[string]string{
		"2.6.39":            "TOO OLD for Go 1.27",
		"3.8.13-rt9":        "TOO OLD for Go 1.27",
		"3.12.37-rt51+g43c": "TOO OLD for Go 1.27, which needs Linux 3.13",
		"3.13.0":            "new enough",
		"4.1.35-rt41":       "new enough",
	} {
		cmd := s.command("qemu-ppc64", "-cpu", "e6500", "-r", release, exe)
		out, err := cmd.StdoutPipe()
		s.check(err)
		s.check(cmd.Start())
		// The rest of the report takes a minute.
		lines := bufio.NewScanner(out)
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Linux ") {
		}
		cmd.Process.Kill()
		cmd.Wait()
		s.expect(lines.Text(), "Linux "+release+": "+verdict)
	}
}
