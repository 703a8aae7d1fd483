package ci

// The tests of go_linux_ppc64_exec.

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const wrapper = "go_linux_ppc64_exec"

// processShell returns a shell in a directory that any user may read, with
// testdata/process and a copy of the wrapper in it.
func processShell(t *testing.T) shell {
	top, err := os.MkdirTemp("", "goppc-exec")
	s := shell{T: t, dir: filepath.Join(top, "a folder")}.with("GOPPC=" + testCPU)
	s.check(err)
	t.Cleanup(func() { os.RemoveAll(top) })
	inTestdata(t, "process").with(s.env...).run("go", "build", "-buildvcs=false", "-o", s.path("process"))
	s.run("cp", filepath.Join(goroot, "bin", wrapper), ".")
	s.run("chmod", "-R", "a+rX", top)
	return s
}

// hwcapOn returns what the argument "cpu" prints after the program's name.
func (s shell) hwcapOn(model string) string {
	return strings.TrimPrefix(s.run("qemu-ppc64", "-cpu", model, "process", "cpu"), "process")
}

// eachUser calls f with a prefix for commands: none, and for root also one that makes an ordinary user.
func (s shell) eachUser(f func(s shell, as func(...string) []string)) {
	users := map[string][]string{"the user": nil}
	if os.Geteuid() == 0 {
		users["an ordinary user"] = []string{"setpriv", "--reuid=4321", "--regid=4322", "--groups=4323"}
	}
	for name, prefix := range users {
		s.Run(name, func(t *testing.T) {
			f(shell{t, s.dir, s.env}, func(args ...string) []string { return slices.Concat(prefix, args) })
		})
	}
}

func TestToolsChildren(t *testing.T) {
	processShell(t).eachUser(func(s shell, as func(...string) []string) {
		want := s.hwcapOn(cpu.QEMU[0])
		s.expect(s.run(as("./"+wrapper, "./process", "cpu", "child", "cpu")...), "./process"+want, "the child"+want)
		s.expect(s.run(as("./"+wrapper, "./process", "child=/proc/self/exe", "child=/usr/bin/env", "./process", "cpu")...), "./process"+want)
		// The inner of two runs chooses for its own children.
		s.expect(s.run(as("./"+wrapper, "-cpu", "e5500", "/usr/bin/env", "./"+wrapper, "-cpu", "power8", "./process", "child", "cpu")...),
			"the child"+s.hwcapOn("power8"))
	})
}

// QEMU alone is the measure of what a program should inherit.
func TestToolsInheritance(t *testing.T) {
	processShell(t).eachUser(func(s shell, as func(...string) []string) {
		describe := func(start ...string) string {
			const prepare = `trap '' HUP; umask 27; exec "$@" ./process self 5</dev/null`
			cmd := s.with("_=", "ODD=a b\n,c=d").command(as(append([]string{"sh", "-c", prepare, "sh"}, start...)...)...)
			cmd.Stdin = strings.NewReader("typed")
			out, err := cmd.CombinedOutput()
			if err != nil {
				s.Fatalf("%v\n%s", err, out)
			}
			return string(out)
		}
		got, want := describe("./"+wrapper), describe("qemu-ppc64", "-cpu", cpu.QEMU[0])
		for line := range strings.Lines(got) {
			if !strings.Contains(want, line) {
				name, _, _ := strings.Cut(line, "[") // an environment may hold secrets
				s.Errorf("QEMU alone does not give: %s", name)
			}
		}
		s.expect(got, "ignoring SIGHUP true", `input "typed"`, " 5 ", "no child processes")
		if out, status := s.try(as("./"+wrapper, "./process", "exit=42")...); status != 42 || out != "" {
			s.Errorf("status %d and %q, want 42 and silence", status, out)
		}
	})
}

func TestToolsSignals(t *testing.T) {
	processShell(t).eachUser(func(s shell, as func(...string) []string) {
		for _, tt := range []struct {
			verb   string
			signal syscall.Signal
			want   []string
		}{
			{"catch", syscall.SIGINT, []string{"exit status 0", "caught interrupt"}},
			{"sleep", syscall.SIGINT, []string{"signal: interrupt"}},
			{"sleep", syscall.SIGQUIT, []string{"exit status 2", "main.main()", "!ppcexec"}},
			{"sleep", syscall.SIGKILL, []string{"signal: killed"}},
		} {
			cmd := s.command(as("./"+wrapper, "./process", tt.verb)...)
			var stderr bytes.Buffer
			cmd.Stderr = &stderr
			pipe, err := cmd.StdoutPipe()
			s.check(err)
			s.check(cmd.Start())
			stdout := bufio.NewReader(pipe)
			// With one process there is nothing to forward, to deliver twice or to orphan.
			if pid, _ := stdout.ReadString('\n'); pid != fmt.Sprintln(cmd.Process.Pid) {
				s.Errorf("the wrapper is process %d, and the program %q", cmd.Process.Pid, pid)
			}
			s.check(cmd.Process.Signal(tt.signal))
			rest, _ := io.ReadAll(stdout) // it ends only if nobody else holds the pipe
			cmd.Wait()
			s.expect(fmt.Sprintln(cmd.ProcessState, string(rest), &stderr), tt.want...)
		}
	})
}

// What the user could do without the wrapper, and no more.
func TestToolsPrivileges(t *testing.T) {
	s := processShell(t)
	s.write(files{"others": "another user's\n", "groups": "the group's\n"})
	if os.Geteuid() == 0 {
		s.run("chown", "999:4323", "others", "groups")
		s.run("chmod", "600", "others")
		s.run("chmod", "640", "groups")
	}
	s.eachUser(func(s shell, as func(...string) []string) {
		port := "bind=" + strconv.Itoa(700+os.Getpid()%300)
		for _, args := range [][]string{{"read=others"}, {"read=groups"}, {port, "raw"}, {"user=999", "read=others", port, "raw"}} {
			want, _ := s.try(as(append([]string{"qemu-ppc64", "-cpu", cpu.QEMU[0], "./process"}, args...)...)...)
			for _, start := range [][]string{{"./" + wrapper, "./process"}, {"./" + wrapper, "./process", "child"}} {
				if got, _ := s.try(as(append(start, args...)...)...); !strings.HasPrefix(got, want) {
					s.Errorf("%q %q:\n got %swant %s", start, args, got, want)
				}
			}
		}
	})
}

// A namespace of the test's own stands for a machine that forbids more of them.
func TestToolsWhereForbidden(t *testing.T) {
	s := processShell(t)
	forbidden := []string{"unshare", "--map-root-user", "sh", "-c", `echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"`, "sh", wrapper}
	s.expect(s.run(append(forbidden, "./process", "cpu")...), s.hwcapOn(cpu.QEMU[0]), "!"+wrapper)
	s.expect(s.fail(append(forbidden, "-cpu", testCPU, "/bin/true")...), "permission to make user namespaces")

	// The inner of these binfmt_miscs is empty, whatever the machine has registered.
	bare := []string{"unshare", "--map-root-user", "--mount", "sh", "-c", `mount -t binfmt_misc none /proc/sys/fs/binfmt_misc && exec "$@"`, "sh"}
	s.expect(s.fail(slices.Concat(bare, forbidden, []string{"./process", "child"})...),
		"exec format error; go_linux_ppc64_exec cannot start ppc64 child processes", "permission to make user namespaces")
	s.expect(s.fail(append(bare, wrapper, "-no-namespace", "./process", "child")...), "exec format error", "-no-namespace was given")

	qemu, err := exec.LookPath("qemu-ppc64")
	s.check(err)
	s.check(os.Symlink(qemu, s.path("qemu-ppc64")))
	s.expect(s.fail(append(bare, "env", "PATH="+s.dir, wrapper, "./process", "child")...), "exec format error", "nsenter, from util-linux")
	// That QEMU has a space in its path, which no #! line can hold.
	s.expect(s.with("PATH="+s.dir+":"+os.Getenv("PATH")).run(wrapper, "./process", "child", "cpu"), "the child has")
}

// Here too a namespace stands for the machine.
func TestToolsKeepOtherHandlers(t *testing.T) {
	s := processShell(t)
	s.write(files{"by.name": "found by its name\n", "magic": "\x00|found by its magic\n"})
	s.run("chmod", "+x", "by.name", "magic")
	const register = `cd /proc/sys/fs && mount -t binfmt_misc none binfmt_misc &&
		printf %s :a:E::name::/bin/cat: >binfmt_misc/register && printf %s ':b:M:1:|foUnd:\xff\xff\xff\xdf\xff\xff:/bin/cat:F' >binfmt_misc/register &&
		cd "$OLDPWD" && exec "$@"`
	for _, name := range []string{"by.name", "magic"} {
		s.expect(s.run("unshare", "--map-root-user", "--mount", "--net", "sh", "-c", register, "sh", wrapper, "./process", "child=./"+name), "found by its")
	}
}
