package main

// Upstream's tests start child processes, often with an empty environment. The
// sandbox makes the kernel run those under QEMU with the right CPU model, and
// cuts them off from the network. It is a set of namespaces, so it needs no
// privilege and leaves the machine as it was.

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"goppc/scripts/test/loopback"
)

// sandboxArg, as the first argument, makes this program call enterSandbox.
const sandboxArg = "--in-sandbox"

// sandbox changes cmd to run in a sandbox for a QEMU model.
func sandbox(cmd *exec.Cmd, model string) {
	cmd.Args = append([]string{os.Args[0], sandboxArg, model, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/proc/self/exe"
	cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWNS | syscall.CLONE_NEWNET
	becomeUser(cmd.SysProcAttr, 0)
}

// becomeUser starts a process in a new user namespace, where we go by id.
func becomeUser(attr *syscall.SysProcAttr, id int) {
	attr.Cloneflags |= syscall.CLONE_NEWUSER
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getegid(), Size: 1}}
}

// enterSandbox furnishes the new namespaces, runs argv, and exits as it does.
func enterSandbox(model string, argv []string) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := registerQEMU(model); err != nil {
		return fmt.Errorf("this suite needs a private binfmt_misc, which takes Linux 6.7 and user namespaces: %w", err)
	}
	if err := loopback.Raise(); err != nil {
		return err
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	// Tests that see root expect powers that it does not have here.
	const nobody = 65534
	cmd.SysProcAttr = new(syscall.SysProcAttr)
	becomeUser(cmd.SysProcAttr, nobody)
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	os.Exit(cmd.ProcessState.ExitCode())
	panic("unreachable")
}

// registerQEMU makes QEMU's model the interpreter of ppc64 programs.
//
// binfmt_misc cannot pass -cpu, and a wrapper program would disturb the signals,
// files and environment that tests pass down. But the kernel follows a #! line
// with the script's name, so a script named after the model does it.
func registerQEMU(model string) error {
	const (
		dir = "/proc/sys/fs/binfmt_misc"
		// ELF, 64 bits, big-endian, an executable or a PIE, EM_PPC64.
		magic = `\x7fELF\x02\x02\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x15`
		mask  = `\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xfe\xff\xff`
	)
	qemu, err := exec.LookPath("qemu-ppc64")
	if err != nil {
		return err
	}
	// The script lies in a file system that the next mount covers.
	if err := cmp.Or(syscall.Mount("none", dir, "tmpfs", 0, ""), os.Chdir(dir)); err != nil {
		return err
	}
	if err := os.WriteFile(model, []byte("#!"+qemu+" -cpu\n"), 0o777); err != nil {
		return err
	}
	if err := syscall.Mount("none", dir, "binfmt_misc", 0, ""); err != nil {
		return err
	}
	// P keeps argv[0], and F opens the script now.
	return os.WriteFile(dir+"/register", []byte(":ppc64:M::"+magic+":"+mask+":"+model+":PF"), 0)
}
