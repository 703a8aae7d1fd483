package ci

import (
	"os"
	"strings"
	"testing"
)

// The runner has the kernel start every ppc64 program on QEMU's model of the
// CPU. What else a board needs is its uname, and a gcc: here Debian's, which is ELFv1.
func TestBoardApply(t *testing.T) {
	s := newModule(t, files{
		"main.go":     "package main\n\nimport \"net\"\n\nfunc main() { println(\"ran on\", net.IPv6loopback.String()) }\n",
		"c/main.go":   "package main\n\n// int answer(void) { return 42; }\nimport \"C\"\n\nfunc main() { println(\"C says\", C.answer()) }\n",
		"board/uname": "#!/bin/sh\n[ \"$1\" = -m ] && echo ppc64 || exec /bin/uname \"$@\"\n",
		"board/gcc":   "#!/bin/sh\nexec " + crossCC + " \"$@\"\n",
	})
	s.run("chmod", "+x", "board/uname", "board/gcc")
	s.run("tar", "xf", s.pack("--host", testCPU))
	release, pristine := s.release(), s.pristine()

	board := s.with("PATH="+s.path("board")+":"+s.path("go/bin")+":/usr/bin:/bin", "GOCACHE="+t.TempDir())
	built := strings.TrimSpace(board.stdout(s.script("apply.sh"), release, "--source", pristine, "--dest", "built"))
	s.check(os.RemoveAll(s.path("go")))

	s.expect(board.run(built+"/bin/go", "env", "GOHOSTARCH", "GOPPC", "CGO_ENABLED", "GOVERSION", "GOPPCHASH"),
		"ppc64\n"+testCPU+"\n1\n"+s.run("go", "env", "GOVERSION", "GOPPCHASH"))
	s.auditToolchain(built, "bin", testCPU)
	s.expect(board.run(built+"/bin/go", "run", "./c"), "C says 42")
	board.with("CGO_ENABLED=0").run(built+"/bin/go", "build", "-trimpath", "-o", "native")
	s.expect(board.run("./native"), "ran on ::1")
	s.with("GOPPC="+testCPU).run("go", "build", "-trimpath", "-o", "cross")
	s.run("cmp", "native", "cross")
}
