package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// CleanEnv returns the environment without the variables that steer Go's
// tools, and with the go env file switched off. The locations of caches stay.
func CleanEnv() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		switch name {
		case "GOCACHE", "GOMODCACHE", "GOTMPDIR", "GOMAXPROCS":
			return false
		case "CC", "CXX", "PKG_CONFIG":
			return true
		}
		return slices.ContainsFunc([]string{"GO", "CGO_", "BOOT_GO_", "CC_FOR_", "CXX_FOR_"}, func(prefix string) bool {
			return strings.HasPrefix(name, prefix)
		})
	})
	return append(env, "GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local")
}

// DownloadEnv returns the environment for fetching modules: the user's own,
// for its proxy settings, with whatever could stop the go command overridden.
func DownloadEnv() []string {
	return append(os.Environ(), "GOROOT=", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOPPC=power8", "GOPPC64=power8",
		"GOFLAGS=-mod=mod", "GOEXPERIMENT=none", "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local")
}

// Command prepares a program to run in dir under CleanEnv. When ctx ends, so
// do the program and its children.
func Command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	cmd.Env = CleanEnv()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// Output runs cmd and returns its standard output. The error holds its standard error.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), strings.Join(cmd.Args[1:], " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), err
}
