// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package work

import (
	"internal/platform"
	"path/filepath"
	"slices"
	"strings"

	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
)

// checkPPCRace exits unless -race has all that it needs on linux/ppc64.
func checkPPCRace() {
	if !cfg.BuildRace || cfg.Goos != "linux" || cfg.Goarch != "ppc64" {
		return
	}
	if !platform.CgoSupported(cfg.Goos, cfg.Goarch) {
		base.Fatalf("go: -race needs cgo, which Go 1.26 lacks on linux/ppc64: use the toolchain that goppc's \"scripts/apply.sh go1.27 --race\" builds")
	}
	object := filepath.Join(cfg.GOROOTsrc, "runtime", "race", "race_linux_ppc64.syso")
	if _, err := fsys.Stat(object); err != nil {
		base.Fatalf("go: -race needs LLVM's race runtime, and this toolchain has no %s\n"+
			"\tIf goppc's scripts/apply.sh made this toolchain, run that command again with --race.\n"+
			"\tOtherwise run \"scripts/apply.sh go1.27 --race\", and use the toolchain that it builds or copy the file from there.", object)
	}

	name := "CPU"
	if cpu := cfg.PPC.CPU; cpu != nil {
		name = cpu.Name
	}
	useMusl := "CC=$(scripts/cc.sh " + name + ")"
	if !cfg.BuildContext.CgoEnabled {
		base.Fatalf("go: -race needs cgo: set CGO_ENABLED=1 and %s", useMusl)
	}
	// The flags may be what chooses the ABI. A compiler for another machine has its own message.
	compiler := envList("CC", cfg.DefaultCC(cfg.Goos, cfg.Goarch))
	m := predefined(slices.Concat(compiler, envList("CGO_CPPFLAGS", ""), envList("CGO_CFLAGS", "")))
	if m.isPPC64() && m.abi() == elfV1 {
		base.Fatalf("go: -race needs a C compiler for the ELFv2 ABI, and CC (%s) is for ELFv1: set %s", strings.Join(compiler, " "), useMusl)
	}

	// The runtime has shadow memory only for the low addresses at which Linux loads a program.
	const inLibrary = "go: -race cannot be used with %s on linux/ppc64: the race runtime does not work in a shared library"
	if cfg.BuildLinkshared {
		base.Fatalf(inLibrary, "-linkshared")
	}
	if mode := cfg.BuildBuildmode; mode == "c-shared" || mode == "shared" {
		base.Fatalf(inLibrary, "-buildmode="+mode)
	}
}
