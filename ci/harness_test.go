// Package ci drives a built toolchain as its users do. scripts/test.sh names
// the toolchain in GOPPC_TEST_GOROOT, and runs the tests called TestCPU* once
// for each CPU, which it names in GOPPC_TEST_CPU.
package ci

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
)

var (
	goroot  = os.Getenv("GOPPC_TEST_GOROOT")
	testCPU = cmp.Or(os.Getenv("GOPPC_TEST_CPU"), "e6500")
	cpu     = harness.LookupPPC(testCPU)
)

func TestMain(m *testing.M) {
	if goroot == "" {
		log.Fatal("GOPPC_TEST_GOROOT is not set: run these tests through scripts/test.sh")
	}
	// The runner chooses the tools' heap, and some tests have a go.work.
	env := slices.Concat(harness.Env(), harness.Toolchain{Root: goroot}.Env(nil),
		[]string{"GOGC=" + os.Getenv("GOGC"), "GOMEMLIMIT=" + os.Getenv("GOMEMLIMIT"), "GOWORK="})
	os.Clearenv()
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		os.Setenv(name, value)
	}
	m.Run()
}

// A shell runs commands for a test, in one directory with extra variables.
type shell struct {
	*testing.T
	dir string
	env []string
}

// files maps slash-separated names to contents.
type files map[string]string

// emptyMain needs nothing but the runtime, so it is quick to build.
const emptyMain = "package main\n\nfunc main() {}\n"

// newModule returns a shell in a new module, example.com/m, whose path has a space in it.
func newModule(t *testing.T, content files) shell {
	s := shell{T: t, dir: filepath.Join(t.TempDir(), "a module")}
	s.write(files{"go.mod": "module example.com/m\n\ngo 1.26\n"})
	s.write(content)
	return s
}

// inTestdata returns a shell in a directory of the project's testdata.
func inTestdata(t *testing.T, name string) shell {
	dir, err := filepath.Abs(filepath.Join("..", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return shell{T: t, dir: dir}
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

func (s shell) path(name string) string { return filepath.Join(s.dir, name) }

func (s shell) write(content files) {
	s.Helper()
	for name, text := range content {
		s.check(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
		s.check(os.WriteFile(s.path(name), []byte(text), 0o666))
	}
}

func (s shell) read(name string) string {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	s.check(err)
	return string(data)
}

func (s shell) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s shell) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

// try returns all that a command prints, and its exit status.
func (s shell) try(args ...string) (string, int) {
	s.Helper()
	cmd := s.command(args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		s.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// run returns all that a command prints. It must succeed.
func (s shell) run(args ...string) string {
	s.Helper()
	out, status := s.try(args...)
	if status != 0 {
		s.Fatalf("%q %q: exit status %d\n%s", s.env, args, status, out)
	}
	return out
}

// fail returns all that a command prints. It must fail.
func (s shell) fail(args ...string) string {
	s.Helper()
	out, status := s.try(args...)
	if status == 0 {
		s.Fatalf("%q %q succeeded\n%s", s.env, args, out)
	}
	return out
}

// expect checks that out has each of the parts, or lacks it if it starts with "!".
func (s shell) expect(out string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if text, absent := strings.CutPrefix(part, "!"); strings.Contains(out, text) == absent {
			s.Errorf("%q: want %q in:\n%s", s.env, part, out)
		}
	}
}

// release returns the Go release that the toolchain was made from.
func (s shell) release() string {
	return strings.TrimSpace(s.run("go", "env", "GOVERSION"))
}
