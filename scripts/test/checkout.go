package main

// The tests of this project's own module, which run with the user's Go.

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
)

func (c *cell) checkoutJob(pkg string, flags ...string) job {
	return job{cell: c, pkg: pkg, run: func(ctx context.Context) (outcome, error) {
		return runTests(c.checkoutTest(ctx, pkg, flags...), false), nil
	}}
}

// cpuJob runs the tests in ci that match pattern, after std has been built for them.
func (c *cell) cpuJob(pattern string) job {
	j := c.checkoutJob("ci", "-run="+pattern)
	return job{cell: c, pkg: j.pkg, run: func(ctx context.Context) (outcome, error) {
		if c.pattern(pattern, filepath.Join(c.checkout, j.pkg)) == noTest {
			return outcome{}, nil
		}
		if err := c.buildStd(); err != nil {
			return outcome{}, err
		}
		return j.run(ctx)
	}}
}

// checkoutTest prepares go test for a package of the checkout.
func (c *cell) checkoutTest(ctx context.Context, pkg string, flags ...string) *exec.Cmd {
	args, own := []string{"test", "-json", "-count=1", "-timeout=3h", "./" + pkg}, ""
	for _, flag := range flags {
		if pattern, ok := strings.CutPrefix(flag, "-run="); ok {
			own = pattern
		} else {
			args = append(args, flag)
		}
	}
	args = append(args, "-run="+c.pattern(own, filepath.Join(c.checkout, pkg)))
	cmd := harness.Command(ctx, c.checkout, "go", args...)
	cmd.Env = append(cmd.Env, "GOPPC_CHECKOUT="+c.checkout, "GOPPC_TEST_GOROOT="+c.Root)
	if c.cpu != hostCPU {
		cmd.Env = append(cmd.Env, "GOPPC_TEST_CPU="+c.cpu.Name)
	} else if c.suite.name == "default" {
		// These tests mostly compile, and none relies on the collector.
		cmd.Env = append(cmd.Env, harness.RoomyHeap()...)
	}
	return cmd
}
