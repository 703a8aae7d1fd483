// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Ppcexec is installed as go_linux_ppc64_exec, through which go run and go test
// start linux/ppc64 programs on other machines. It runs a program under QEMU's
// model of the CPU that the program was built for.
package main

import (
	"debug/buildinfo"
	"internal/buildcfg"
	"log"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("go_linux_ppc64_exec: ")
	if len(os.Args) < 2 {
		log.Fatal("usage: go_linux_ppc64_exec program [arguments]")
	}
	model := qemuModel(os.Args[1])
	qemu, err := exec.LookPath("qemu-ppc64")
	if err != nil {
		log.Fatalf("install qemu-user to run linux/ppc64 programs here: %v", err)
	}
	// Child processes inherit the variable, where they would not inherit -cpu.
	os.Setenv("QEMU_CPU", model)
	log.Fatal(syscall.Exec(qemu, append([]string{qemu, "--"}, os.Args[1:]...), os.Environ()))
}

func qemuModel(program string) string {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range info.Settings {
		if s.Key != "GOPPC64" {
			continue
		}
		if cpu := buildcfg.LookupPPC(s.Value); cpu != nil {
			return cpu.QEMU[0]
		}
		return s.Value // upstream's values are QEMU's names too
	}
	log.Fatalf("the build information of %s names no ppc64 CPU", program)
	panic("unreachable")
}
