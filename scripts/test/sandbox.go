package main

// Upstream's tests start child processes, reach for the network, and expect
// powers of a user called root. The sandbox runs them as nobody, with loopback
// alone, under go_linux_ppc64_exec, which starts every ppc64 program on the
// right CPU model. It is a set of namespaces, so it needs no privilege and
// leaves the machine as it was.

import (
	"os"
	"os/exec"
	"syscall"

	"goppc/scripts/test/loopback"
)

// sandboxArg, as the first argument, makes this program call enterSandbox.
const sandboxArg = "--in-sandbox"

// sandbox changes cmd to run in a sandbox for a QEMU model.
func (g *goTree) sandbox(cmd *exec.Cmd, model string) {
	cmd.Args = append([]string{os.Args[0], sandboxArg, g.Bin("go_linux_ppc64_exec"), "-cpu", model, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/proc/self/exe"
	cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWNET
	becomeUser(cmd.SysProcAttr, 0)
}

// becomeUser starts a process in a new user namespace, where we go by id.
func becomeUser(attr *syscall.SysProcAttr, id int) {
	attr.Cloneflags |= syscall.CLONE_NEWUSER
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getegid(), Size: 1}}
}

// enterSandbox furnishes the new network, runs argv, and exits as it does.
func enterSandbox(argv []string) error {
	if err := loopback.Raise(); err != nil {
		return err
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	const nobody = 65534
	cmd.SysProcAttr = new(syscall.SysProcAttr)
	becomeUser(cmd.SysProcAttr, nobody)
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	os.Exit(cmd.ProcessState.ExitCode())
	panic("unreachable")
}
