package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/harness"
)

// A goTest is a run of go test -short on one package, with the toolchain under test.
type goTest struct {
	pkg           string
	part          string
	run           string // a pattern; by default, every test
	model         string // of QEMU; by default, the CPU's first
	args, env     []string
	buildFlag     func() (string, error) // if set, it prepares one more flag
	sandbox       bool                   // pin child processes to the model too
	countSubtests bool
	laterPart     bool // the first part counts the package's listed skips
}

// slowMachine stretches the deadlines that upstream's tests set themselves.
const slowMachine = "GO_TEST_TIMEOUT_SCALE=4"

func (c *cell) job(t goTest) job {
	return job{c, t.pkg, t.part, func(ctx context.Context) (outcome, error) {
		listed := c.skipsOf(t.pkg)
		if len(listed) > 0 {
			t.args = append(slices.Clone(t.args), "-skip="+testPattern(listed...))
		}
		o, err := c.goTest(ctx, t)
		if !t.laterPart {
			o.Listed = listed
			o.Skipped += len(listed)
		}
		return o, err
	}}
}

func (c *cell) goTest(ctx context.Context, t goTest) (outcome, error) {
	run := c.pattern(t.run, c.dirOf(t.pkg))
	if run == noTest {
		return outcome{}, nil
	}
	args := []string{"-json", "-short", "-count=1", "-timeout=1h", "-run=" + run}
	if c.cpu != hostCPU {
		if err := c.buildStd(); err != nil {
			return outcome{}, err
		}
		t.model = cmp.Or(t.model, c.cpu.QEMU[0])
		// The tools get a roomy heap, and the test keeps its collector.
		start := "-exec=env -u GOGC -u GOMEMLIMIT"
		if !t.sandbox {
			start += " qemu-ppc64 -cpu " + t.model
		}
		args = append(args, start)
		t.env = slices.Concat(t.env, harness.RoomyHeap())
	}
	if t.buildFlag != nil {
		flag, err := t.buildFlag()
		if err != nil {
			return outcome{}, err
		}
		args = append(args, flag)
	}
	cmd := c.testCommand(ctx, t.pkg, args...)
	cmd.Args = append(cmd.Args, t.args...)
	cmd.Env = slices.Concat(cmd.Env, t.env, []string{slowMachine})
	if t.sandbox {
		c.sandbox(cmd, t.model)
	}
	return runTests(cmd, t.countSubtests), nil
}

// testCommand prepares go test for a package of GOROOT, or for one of testdata's modules.
func (c *cell) testCommand(ctx context.Context, pkg string, flags ...string) *exec.Cmd {
	cmd := c.command(ctx, c.cpu, slices.Concat([]string{"test", "-vet=off"}, flags, []string{pkg})...)
	switch {
	case isOwn(pkg):
		cmd.Dir = c.dirOf(pkg)
	case pkg == testdirDriver:
		cmd.Dir = c.testDir.goroot
		cmd.Env = append(cmd.Env, "GOROOT="+c.testDir.goroot)
	}
	return cmd
}

// dirOf returns the directory of a package of GOROOT, or of one of testdata's modules.
func (c *cell) dirOf(pkg string) string {
	if isOwn(pkg) {
		return filepath.Join(c.checkout, "testdata", pkg)
	}
	return filepath.Join(c.Root, "src", pkg)
}

// runTests runs a command that prints the events of go test -json.
func runTests(cmd *exec.Cmd, countSubtests bool) outcome {
	events, err := cmd.CombinedOutput()
	return tally(events, err, countSubtests)
}

// tally counts top-level tests, or else their subtests. A run that ended with
// exitErr has at least one failure, even if no test owned up to it.
func tally(events []byte, exitErr error, countSubtests bool) outcome {
	type id struct{ pkg, test string }
	var o outcome
	var recent []string // the output since a test last ended well
	output := map[id][]string{}
	var running []id
	for line := range bytes.Lines(events) {
		var e struct{ Action, Package, Test, Output string }
		if json.Unmarshal(line, &e) != nil {
			e.Output = string(line)
		}
		top, _, isSubtest := strings.Cut(e.Test, "/")
		test := id{e.Package, top}
		if countSubtests {
			test.test = e.Test
		}
		if e.Output != "" && !strings.HasPrefix(e.Output, "=== ") && !strings.Contains(e.Output, "--- PASS") {
			recent = append(recent, e.Output)
			output[test] = append(output[test], e.Output)
		}
		if e.Test != "" && (e.Action == "pass" || e.Action == "skip") {
			recent = nil
		}
		if e.Test == "" || isSubtest != countSubtests {
			continue
		}
		switch e.Action {
		case "run":
			running = append(running, test)
			continue
		case "pass":
			o.Passed++
		case "skip":
			o.Skipped++
		case "fail":
			o.Failures = append(o.Failures, failure{test.test, excerpt(output[test])})
		default:
			continue
		}
		running = slices.DeleteFunc(running, func(r id) bool { return r == test })
	}
	if len(running) > 0 || exitErr != nil && len(o.Failures) == 0 {
		// A crash or a timeout. The last test to have started is the first suspect.
		f := failure{"(package)", excerpt(recent) + fmt.Sprintln(exitErr)}
		if n := len(running); n > 0 {
			f.Test = fmt.Sprintf("(package, with %d unfinished tests such as %s)", n, running[n-1].test)
		}
		o.Failures = append(o.Failures, f)
	}
	return o
}

// excerpt joins the lines, less the middle of a long text.
func excerpt(lines []string) string {
	const kept = 40
	if len(lines) > 2*kept {
		lines = slices.Concat(lines[:kept], []string{"\t...\n"}, lines[len(lines)-kept:])
	}
	return strings.Join(lines, "")
}
