// Kernelinit is the first process of the machine that the kernel suite boots.
// It runs the commands in /commands.json, says how each ended, and powers off.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"goppc/scripts/test/loopback"
)

// utilities are the commands that upstream's tests take for granted, as far as
// they use them. This program acts as one when it is run by that name.
var utilities = map[string]func(){
	"cat":   func() { io.Copy(os.Stdout, os.Stdin) },
	"sleep": func() { time.Sleep(time.Hour) }, // until it is killed
}

func main() {
	if utility := utilities[filepath.Base(os.Args[0])]; utility != nil {
		utility()
		return
	}
	if err := run(); err != nil {
		fmt.Println("\nkernelinit:", err)
	}
	const tcsbrk = 0x2000741d // with a nonzero argument, waits for the console to drain
	syscall.Syscall(syscall.SYS_IOCTL, 1, tcsbrk, 1)
	syscall.Reboot(syscall.LINUX_REBOOT_CMD_POWER_OFF)
}

func run() error {
	for _, m := range [][2]string{{"proc", "/proc"}, {"sysfs", "/sys"}, {"devtmpfs", "/dev"}, {"devpts", "/dev/pts"}} {
		if err := os.MkdirAll(m[1], 0o755); err != nil {
			return err
		}
		if err := syscall.Mount(m[0], m[1], m[0], 0, ""); err != nil {
			return fmt.Errorf("mounting %s: %w", m[1], err)
		}
	}
	for name := range utilities {
		if err := errors.Join(os.MkdirAll("/bin", 0o755), os.Symlink("/init", "/bin/"+name)); err != nil {
			return err
		}
	}
	if err := loopback.Raise(); err != nil {
		return err
	}

	data, err := os.ReadFile("/commands.json")
	if err != nil {
		return err
	}
	var commands []*exec.Cmd
	if err := json.Unmarshal(data, &commands); err != nil {
		return err
	}
	for _, cmd := range commands {
		fmt.Println("kernelinit: start")
		fmt.Printf("\nkernelinit: status %d\n", status(cmd))
	}
	return nil
}

// status runs cmd on the console, and returns its exit status as a shell gives it.
func status(cmd *exec.Cmd) int {
	cmd.Path, cmd.Stdout, cmd.Stderr = cmd.Args[0], os.Stdout, os.Stdout
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	os.MkdirAll(cmd.Dir, 0o755) // or else the command cannot start, and says so
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Println(err)
		return 127
	}
	if wait := cmd.ProcessState.Sys().(syscall.WaitStatus); wait.Signaled() {
		return 128 + int(wait.Signal())
	}
	return cmd.ProcessState.ExitCode()
}
