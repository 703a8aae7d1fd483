// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Ppcaudit checks that a CPU can run every instruction in a finished ELF file.
//
// Usage:
//
//	go tool ppcaudit [-cpu CPU] [-json] FILE...
//	go tool ppcaudit -list [-json]
//
// It judges by the assembler's own list, but reads executables, libraries and
// objects from any toolchain. The CPU is the GOPPC value given by -cpu, or else
// the one in the file's build information, or else generic.
//
// Instructions in a function whose name ends in _ppcguarded are listed apart
// and do not count as illegal: the name promises a check at run time. So are
// those that glibc's copies of AT_HWCAP and AT_HWCAP2 keep the CPU away from.
//
// The exit status is 0 if all files are legal, 1 if one holds an illegal
// instruction, and 2 if one cannot be read, is damaged, holds no code or is not
// for big-endian ppc64.
//
// The -list flag prints the table of CPUs.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"internal/buildcfg"
	"io"
	"os"
	"strings"
	"text/tabwriter"
)

// Exit statuses. The worst file decides.
const (
	exitLegal = iota
	exitIllegal
	exitUnreadable
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("ppcaudit", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: go tool ppcaudit [-cpu CPU] [-json] FILE...\n       go tool ppcaudit -list [-json]")
		flags.PrintDefaults()
	}
	var cpu *buildcfg.PPCCPU
	flags.Func("cpu", "check for this `CPU` (default: the file's GOPPC, or else generic)", func(name string) error {
		if cpu = buildcfg.LookupPPC(name); cpu == nil {
			return fmt.Errorf("must be one of %s", strings.Join(namesOf(buildcfg.PPCCPUs), ", "))
		}
		return nil
	})
	asJSON := flags.Bool("json", false, "print a JSON object for each file or CPU")
	list := flags.Bool("list", false, "print the table of CPUs")
	if flags.Parse(args) != nil {
		return exitUnreadable
	}
	if *list == (flags.NArg() > 0) {
		flags.Usage()
		return exitUnreadable
	}

	table := tabwriter.NewWriter(stdout, 0, 8, 2, ' ', 0)
	defer table.Flush()
	emit := func(v interface{ print(io.Writer) }) {
		if *asJSON {
			json.NewEncoder(stdout).Encode(v)
		} else {
			v.print(table)
		}
	}

	if *list {
		for _, c := range buildcfg.PPCCPUs {
			emit(cpuRow{c.Name, append([]string{}, c.Features.Names()...), c.GCC, c.QEMU})
		}
	}
	status := exitLegal
	for _, file := range flags.Args() {
		r, err := auditFile(file, cpu)
		if err != nil {
			fmt.Fprintf(stderr, "ppcaudit: %v\n", err)
			status = exitUnreadable
			continue
		}
		emit(r)
		if !r.Legal {
			status = max(status, exitIllegal)
		}
	}
	return status
}

func auditFile(file string, cpu *buildcfg.PPCCPU) (*report, error) {
	// To open a pipe would block.
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", file)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := audit(f, uint64(info.Size()), cpu)
	if err != nil {
		return nil, fmt.Errorf("%s: %v", file, err)
	}
	r.File = file
	return r, nil
}

// A cpuRow is a line of -list.
type cpuRow struct {
	Name     string   `json:"name"`
	Features []string `json:"features"`
	GCC      string   `json:"gcc"`
	QEMU     []string `json:"qemu"`
}

func (c cpuRow) print(w io.Writer) {
	fmt.Fprintf(w, "%s\tqemu: %s\tfeatures: %s\n", c.Name, strings.Join(c.QEMU, ", "), listOrNone(c.Features))
}
