// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package work

import (
	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"internal/platform"
	"strings"
)

// checkPPCCompiler refuses gccgo, whose own library knows nothing of GOPPC.
func checkPPCCompiler() {
	if cfg.PPC.CPU != nil && cfg.BuildToolchainName != "gc" {
		base.Fatalf("go: GOPPC=%s needs -compiler=gc", cfg.PPC.CPU.Name)
	}
}

// ppcCFlags returns the C compiler's flags for a GOPPC CPU: the assembler's
// defines, and -mcpu unless the compiler command has one. A -mcpu in CGO_CFLAGS
// comes later on the command line, and wins.
func ppcCFlags() []string {
	cpu := cfg.PPC.CPU
	if cpu == nil || !platform.CgoSupported(cfg.Goos, cfg.Goarch) {
		return nil
	}
	flags := cpu.Marks("-DGOPPC64_")
	if !strings.Contains(cfg.Getenv("CC"), "-mcpu=") {
		flags = append(flags, "-mcpu="+cpu.GCC)
	}
	return flags
}
