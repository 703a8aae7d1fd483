package ci

import (
	"crypto/sha256"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// script returns the path of one of the project's scripts.
func (s shell) script(name string) string {
	path, err := filepath.Abs(filepath.Join("..", "scripts", name))
	s.check(err)
	return path
}

// stdout returns what a command prints there. It must succeed.
func (s shell) stdout(args ...string) string {
	s.Helper()
	cmd := s.command(args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

// cluttered has the variables that a user may have exported for other work.
var cluttered = []string{"GOPPC=e5500", "GOARCH=arm", "GOFLAGS=-tags=x -race", "GOROOT=/nowhere", "GOEXPERIMENT=bogus", "CC=false"}

func TestApplyErrors(t *testing.T) {
	s := newModule(t, files{"fake/VERSION": "", "fake/src/make.bash": "", "theirs/file": "kept"})
	// The toolchain under test may be of a point release with no pin.
	minor := version.Lang(s.release())
	s = s.with(cluttered...)
	apply := s.script("apply.sh")
	unknown := s.fail(apply, "go1.9")
	s.expect(unknown, `unknown release "go1.9"`, minor)
	release := regexp.MustCompile(minor + `\.\d+`).FindString(unknown)
	s.write(files{"fake/VERSION": release})
	s.expect(s.fail(apply, minor+".999", "--source", "fake"), "no pin to check --source against")
	s.expect(s.fail(apply, release, "--default-cpu", "e6501"), "e6500, e5500, ppc970, power7, generic", "power8")
	s.expect(s.fail(apply, release, "--source", "fake"), "hash mismatch")
	s.expect(s.fail(apply, release, "--source", "fake", "--unpinned", "--dest", "new"), "patch 0001-", "does not apply to src/", "replaces or depends on", "gcm_ppc64x.go")
	s.expect(s.fail(apply, release, "--dest", "theirs"), "did not make it")
	s.expect(s.run(apply, "--help"), "--dest", "--source", "--unpinned", "--default-cpu")
	s.expect(s.run("ls", "-A", ".", "theirs"), "file", "!new")
}

// This builds toolchains as a user would, and as a distribution would.
func TestSlowApplyAndExport(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nfunc main() { println(\"ran\") }\n"})
	release, pristine := s.release(), s.pristine()
	apply := []string{s.script("apply.sh"), release, "--dest", "my go", "--default-cpu", "e6500"}
	if got := s.with(cluttered...).stdout(apply...); got != s.path("my go")+"\n" {
		t.Fatalf("apply.sh printed %q", got)
	}

	// A run that is interrupted in make.bash leaves that toolchain as it was.
	interrupted := s.command(apply[:4]...)
	s.check(interrupted.Start())
	for started := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		if _, err := os.Stat(s.path(".my go.goppc-work/new/pkg")); err == nil || time.Since(started) > 10*time.Minute {
			break
		}
	}
	s.check(interrupted.Process.Signal(syscall.SIGINT))
	if interrupted.Wait() == nil {
		t.Error("the interrupted run succeeded")
	}
	s.expect(s.run(apply...), "!make.bash", "hello from "+release+" on")
	s.expect(s.run("ls", "-A"), "!goppc-work")

	mine := s.path("my go/bin/go")
	for env, want := range map[string]string{
		"GOARCH=ppc64": "e6500", "GOARCH=ppc64le": "power8", "GOARCH=ppc64 GOOS=aix": "power8", "GOPPC=power8": "power8", "GOPPC=generic": "generic",
	} {
		s := s.with(strings.Fields(env)...)
		s.run(mine, "build", "-o", "exe")
		s.expect(s.run(mine, "version", "-m", "exe"), "GOPPC64="+want)
	}
	s.expect(s.run(mine, "run", "."), "ran")

	s.expect(s.stdout(s.script("export.sh"), release, "series"), "upstream lines")
	s.run(s.script("export.sh"), release, "again")
	s.run("diff", "-r", "series", "again")
	s.check(os.CopyFS(s.path("distro"), os.DirFS(pristine)))
	patches, err := filepath.Glob(s.path("series/*.patch"))
	s.check(err)
	for _, patch := range patches {
		s.run("patch", "-p1", "-F0", "-d", "distro", "-i", patch)
	}
	// The bootstrap Go is a stock one, which would reject this GOPPC64.
	distro := shell{t, s.path("distro/src"), []string{"GOPPC64=e6500", "GOROOT_BOOTSTRAP=" + pristine}}
	const replaced = "crypto/internal/fips140/aes/gcm/gcm_ppc64x.go"
	before := distro.read(replaced)
	distro.write(files{replaced: before + "\nfunc backported() {}\n"})
	s.expect(distro.fail("bash", "make.bash"), "src/"+replaced, "may lack a fix", "!toolchain1")
	distro.write(files{replaced: before})
	distro.run("bash", "make.bash")
	s.run("diff", "-r", "my go/bin", "distro/bin")
	s.run("diff", "-r", "my go/pkg/tool", "distro/pkg/tool")

	// A cross make.bash adds a toolchain for the board.
	distro.with("GOOS=linux", "GOARCH=ppc64").run("bash", "make.bash")
	s.auditToolchain(s.path("distro"), "bin/linux_ppc64", "e6500")
	s.expect(s.run("qemu-ppc64", "-cpu", "e6500", "distro/bin/linux_ppc64/go", "env", "GOHOSTARCH", "GOPPC"), "ppc64\ne6500\n")
}

// pack runs package.sh on the toolchain under test, checks the sum, and returns the file.
func (s shell) pack(flags ...string) string {
	s.Helper()
	file := strings.TrimSpace(s.stdout(append([]string{s.script("package.sh"), s.release(), "out", "--goroot", goroot}, flags...)...))
	s.expect(s.read(file+".sha256"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(s.read(file))), filepath.Base(file)))
	return file
}

// auditToolchain checks that the programs of a toolchain for a board fit its CPU.
func (s shell) auditToolchain(root, bin, cpu string) {
	s.Helper()
	tools, err := filepath.Glob(root + "/pkg/tool/linux_ppc64/*")
	s.check(err)
	s.expect(strings.Join(tools, " "), "/compile", "/link")
	s.run(append([]string{"go", "tool", "ppcaudit", "-cpu", cpu, filepath.Join(root, bin, "go"), filepath.Join(root, bin, "gofmt")}, tools...)...)
}

func TestSlowPackage(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nfunc main() { println(\"ran\") }\n"})
	file := s.pack()
	s.expect(file, s.release()+"-ppc."+s.hash()+".")
	if first := s.read(file); first != s.read(s.pack()) {
		t.Error("a second archive differs from the first")
	}
	s.run("tar", "xf", file)
	s = s.with("GOPPC=e6500", "PATH="+s.path("go/bin")+":/usr/bin:/bin")
	s.expect(s.run(s.path("go/bin/go"), "env", "GOROOT"), s.path("go"))
	s.expect(s.run(s.path("go/bin/go"), "run", "main.go"), "ran")
}

func TestSlowPackageForABoard(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nfunc main() { println(\"ran\") }\n"})
	s.run("tar", "xf", s.pack("--host", "e6500"))
	s.auditToolchain(s.path("go"), "bin", "e6500")

	// The board's go command runs its tools, and the program, under QEMU too.
	board := []string{"qemu-ppc64", "go/bin/go"}
	s = s.with("QEMU_CPU=e6500", "GOCACHE="+t.TempDir(), "CGO_ENABLED=0")
	s.expect(s.run(append(board, "env", "GOHOSTARCH", "GOPPC")...), "ppc64\ne6500\n")
	s.expect(s.run(append(board, "run", "-toolexec=qemu-ppc64", "-exec=qemu-ppc64", "main.go")...), "ran")
}

func TestSlowSelftest(t *testing.T) {
	s := newModule(t, nil)
	file := s.pack("--selftest", "e6500")
	s.run("go", "tool", "ppcaudit", file)
	s.expect(strings.Join(strings.Fields(s.run("qemu-ppc64", "-cpu", "e6500", file)), " "), "GOPPC=e6500", "isel runs", "fsqrt traps",
		"dcbz clears 32 bytes", "frsqrte is good to", "Crypto/SHA256", "PASS: Sqrt", "PASS: TestPPCMemmove", "!FAIL")
}
