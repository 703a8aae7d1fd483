// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Ppcexec is installed as go_linux_ppc64_exec, through which go run and go test
// start linux/ppc64 programs on other machines. It runs a program under QEMU's
// model of the CPU that the program was built for, with the loader and libraries
// of the C compiler in use, and has the kernel start its ppc64 children likewise.
//
// Usage:
//
//	go_linux_ppc64_exec [-cpu CPU] [-no-namespace] program [arguments]
//
// It becomes the program, so no process stands between that and its parent.
package main

import (
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"flag"
	"fmt"
	"internal/buildcfg"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// A setting is what a program and all of its descendants run with.
type setting struct {
	QEMU, Model string
	Libraries   libraries
}

// roles are the other jobs of this program, by the name that it is started under.
var roles = map[string]func(args []string) error{}

// execInNamespace becomes argv, in a place where the kernel starts ppc64 programs with s.
var execInNamespace = func(s *setting, argv []string) error { return errors.New("this system is not Linux") }

func main() {
	log.SetFlags(0)
	log.SetPrefix("go_linux_ppc64_exec: ")
	role := roles[os.Args[0]]
	if role == nil {
		role = run
	}
	if err := role(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("go_linux_ppc64_exec", flag.ExitOnError)
	cpu := flags.String("cpu", "", "run on this `CPU`, a value of GOPPC or a model of QEMU (default: the program's own)")
	plain := flags.Bool("no-namespace", false, "keep all privileges, and do without ppc64 child processes")
	joined := flags.String(joinedFlag, "", "for this program's own use")
	flags.Parse(args)
	if args = flags.Args(); len(args) == 0 {
		return errors.New("usage: go_linux_ppc64_exec [-cpu CPU] [-no-namespace] program [arguments]")
	}
	if *joined != "" {
		return roles[joinedFlag](append([]string{*joined}, args...))
	}

	program := args[0]
	if _, err := os.Stat(program); err != nil {
		return err
	}
	s, err := newSetting(program, *cpu)
	if err != nil {
		return err
	}
	if !isPPC64(program) {
		// A program for this machine is here only for the sake of its children.
		return fmt.Errorf("%s is not a ppc64 program, and could start none: %w", program, execInNamespace(s, args))
	}
	argv, err := s.command(program, args)
	if err != nil {
		return err
	}
	cause := errors.New("-no-namespace was given")
	if !*plain {
		cause = execInNamespace(s, argv)
	}
	// The machine may have a handler of its own, whose QEMU reads this.
	os.Setenv("QEMU_CPU", s.Model)
	if prefix := s.Libraries.Prefixes[loaderOf(program)]; prefix != "" {
		os.Setenv("QEMU_LD_PREFIX", prefix)
	}
	// Package syscall adds this to the text of ENOEXEC.
	os.Setenv("GOPPC_ENOEXEC", "go_linux_ppc64_exec cannot start ppc64 child processes: "+cause.Error())
	return become(argv)
}

// joinedFlag selects the role that nsenter starts, since that cannot choose a name.
const joinedFlag = "joined"

func become(argv []string) error {
	return fmt.Errorf("%s: %w", argv[0], syscall.Exec(argv[0], argv, os.Environ()))
}

func newSetting(program, cpu string) (*setting, error) {
	qemu, err := exec.LookPath("qemu-ppc64")
	if err != nil {
		return nil, fmt.Errorf("install qemu-user to run linux/ppc64 programs here: %w", err)
	}
	s := &setting{QEMU: qemu, Model: cpu}
	if s.Libraries, err = userLibraries(); err != nil {
		return nil, err
	}
	if cpu == "" {
		if s.Model = builtFor(program); s.Model == "" {
			return nil, fmt.Errorf("%s has no build information that names a ppc64 CPU: give one with -cpu", program)
		}
	}
	// Upstream's values are QEMU's names too.
	if cpu := buildcfg.LookupPPC(s.Model); cpu != nil {
		s.Model = cpu.QEMU[0]
	}
	return s, nil
}

// builtFor returns the CPU that a Go program was built for, or "".
func builtFor(program string) string {
	if info, err := buildinfo.ReadFile(program); err == nil {
		for _, s := range info.Settings {
			if s.Key == "GOPPC64" {
				return s.Value
			}
		}
	}
	return ""
}

// command returns the command that runs program, whose own arguments are argv.
func (s *setting) command(program string, argv []string) ([]string, error) {
	command := []string{s.QEMU, "-cpu", s.Model, "-0", argv[0]}
	if loader := loaderOf(program); loader != "" {
		prefix, err := s.Libraries.prefix(loader)
		if err != nil {
			return nil, fmt.Errorf("%s needs the loader %s: %w", filepath.Base(program), loader, err)
		}
		command = append(command, "-L", prefix)
	}
	return append(append(command, "--", program), argv[1:]...), nil
}

// isPPC64 reports whether file is an ELF file for big-endian ppc64.
func isPPC64(file string) bool {
	f, err := elf.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	return f.Machine == elf.EM_PPC64 && f.Data == elf.ELFDATA2MSB
}
