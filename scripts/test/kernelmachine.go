package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"goppc/scripts/harness"
)

// At any higher log level, a fault that a test makes on purpose is reported
// in the middle of its output. A panic raises the level by itself.
const kernelArgs = "console=ttyS0 panic=-1 loglevel=2"

// guestTimeout bounds the commands of one boot.
const guestTimeout = time.Hour

// A machine is Linux with two CPUs under qemu-system-ppc64.
type machine struct {
	Kernel string            // the image
	Model  string            // QEMU's -cpu
	Files  map[string]string // for a path in the machine, the file or directory that is copied there

	// Steady makes the clock count instructions, so that a busy host cannot make
	// a sleep end early for the program. The two CPUs then take turns.
	Steady bool
}

// A program is a file in the machine's root, and the go build that makes it.
type program struct {
	name string
	cpu  cpu
	args []string
}

// newMachine builds init and the programs in dir, and returns a machine with c's
// CPU whose root holds all that is in dir when it boots.
func (c *cell) newMachine(ctx context.Context, kernel, dir string, programs ...program) (machine, error) {
	m := machine{Kernel: kernel, Model: c.cpu.QEMU[0], Files: map[string]string{"/": dir}}
	for _, p := range append(programs, program{"init", c.cpu, []string{"./scripts/test/kernelinit"}}) {
		build := c.command(ctx, p.cpu, append([]string{"build", "-buildvcs=false", "-o", filepath.Join(dir, p.name)}, p.args...)...)
		build.Dir = c.checkout
		if _, err := harness.Output(build); err != nil {
			return m, err
		}
	}
	return m, nil
}

// A guestCommand runs in a machine. Args[0] is a path, and Dir is made if it is missing.
type guestCommand struct {
	Dir       string
	Args, Env []string
}

// A guestResult is all that a command printed, and its exit status as a shell gives it.
type guestResult struct {
	output string
	status int
}

// commandRecord is what kernelinit prints for a command, as far as the machine lived.
var commandRecord = regexp.MustCompile(`(?s)kernelinit: start\n(.*?)(?:\nkernelinit: status (\d+)\n|\z)`)

// run boots m, runs the commands one after the other, and powers off. There is
// a result for each, even with an error: one that did not end has the status -1.
func (m machine) run(ctx context.Context, commands ...guestCommand) ([]guestResult, error) {
	console, err := m.boot(ctx, commands)
	results := slices.Repeat([]guestResult{{status: -1}}, len(commands))
	records := commandRecord.FindAllStringSubmatch(console, len(commands))
	for i, record := range records {
		results[i].output = record[1]
		if record[2] != "" {
			results[i].status, _ = strconv.Atoi(record[2])
		}
	}
	if err == nil && results[len(results)-1].status < 0 {
		err = fmt.Errorf("the machine stopped before its commands ended:\n%s", excerpt(slices.Collect(strings.Lines(console))))
	}
	return results, err
}

// boot returns all that the console shows.
func (m machine) boot(ctx context.Context, commands []guestCommand) (string, error) {
	list, err := json.Marshal(commands)
	if err != nil {
		return "", err
	}
	var root cpio
	root.add("tmp", fs.ModeDir|0o777, nil)
	root.add("commands.json", 0o644, list)
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if err := root.addTree(path.Join(".", name), m.Files[name]); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp("", "goppc-root")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "root.cpio"), root.finish(), 0o666); err != nil {
		return "", err
	}

	// The kernel itself may hang.
	ctx, cancel := context.WithTimeout(ctx, guestTimeout+time.Minute)
	defer cancel()
	qemu := harness.Command(ctx, dir, "qemu-system-ppc64",
		"-M", "ppce500", "-cpu", m.Model, "-smp", "2", "-m", "2G", "-nic", "none", "-display", "none", "-monitor", "none",
		"-serial", "stdio", "-no-reboot", "-kernel", m.Kernel, "-initrd", "root.cpio", "-append", kernelArgs)
	if m.Steady {
		qemu.Args = append(qemu.Args, "-icount", "shift=0,sleep=off")
	}
	// In execOnKernel this process is itself a child, which its parent may kill.
	qemu.SysProcAttr.Pdeathsig = syscall.SIGKILL
	console, err := harness.Output(qemu)
	return strings.ReplaceAll(console, "\r\n", "\n"), err
}

const (
	// onKernelArg, as the first argument, makes this program call execOnKernel.
	onKernelArg = "--on-kernel"
	machineVar  = "GOPPC_TEST_MACHINE"
)

// execEnv returns the variables under which go run and go test start each program in a boot of m.
func (m machine) execEnv() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	description, err := json.Marshal(m)
	return []string{machineVar + "=" + string(description), `GOFLAGS="-exec='` + self + `' ` + onKernelArg + `"`}, err
}

// execOnKernel runs a program of this machine, with this environment and a copy of
// this directory, in the machine that machineVar describes. It returns the exit status.
func execOnKernel(argv []string) int {
	var m machine
	if err := json.Unmarshal([]byte(os.Getenv(machineVar)), &m); err != nil {
		log.Fatalf("%s: %v", machineVar, err)
	}
	file, err := filepath.Abs(argv[0])
	dir, dirErr := os.Getwd()
	if err := errors.Join(err, dirErr); err != nil {
		log.Fatal(err)
	}
	m.Files[file], m.Files[dir] = file, dir
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	results, err := m.run(ctx, guestCommand{dir, append([]string{file}, argv[1:]...), append(os.Environ(), "TMPDIR=/tmp", "PATH=/bin")})
	fmt.Print(results[0].output)
	if err != nil {
		log.Print(err)
		return 1
	}
	return results[0].status
}
