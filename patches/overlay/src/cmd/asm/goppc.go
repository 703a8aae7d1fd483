// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"internal/buildcfg"
	"slices"

	"cmd/asm/internal/ppcstart"
)

// ppcDefines returns the -D list for package pkg, given the command line's.
func ppcDefines(pkg string, defines []string) []string {
	cpu := buildcfg.PPC
	if cpu == nil {
		return defines
	}
	// The go command and cmd/dist take every ppc64 for at least a POWER8.
	defines = slices.DeleteFunc(defines, func(d string) bool { return d == "GOPPC64_power8" })
	defines = append(defines, cpu.Marks("GOPPC64_")...)
	if pkg == "runtime" {
		defines = append(defines, ppcstart.Defines(cpu)...)
	}
	return defines
}
