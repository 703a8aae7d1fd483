// Kernelinit is the first process of the machine that the kernel suite boots.
// It runs the command in /command.json, says how that ended, and powers off.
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
	} else {
		fmt.Println("\nkernelinit: ok")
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

	data, err := os.ReadFile("/command.json")
	if err != nil {
		return err
	}
	cmd := new(exec.Cmd)
	if err := json.Unmarshal(data, cmd); err != nil {
		return err
	}
	cmd.Path, cmd.Stdout, cmd.Stderr = cmd.Args[0], os.Stdout, os.Stdout
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Run()
}
