// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package toolchain

import (
	"os"
	"slices"
	"strings"

	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"cmd/go/internal/gover"
)

// Any other toolchain may be a stock one, which ignores GOPPC and builds for POWER8.

// whyNoSwitch returns what rules out a switch of toolchain, or "" if nothing does.
func whyNoSwitch() string {
	if cfg.PPC.CPU != nil {
		return "GOPPC=" + cfg.PPC.CPU.Name + " rules out switching to a stock toolchain"
	}
	// These commands put their own toolchain first on the PATH of the programs
	// that they run, and such a program may go on to build for a CPU.
	// In the go command's tests, the other toolchain is this one again.
	i := slices.IndexFunc(os.Args[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if i >= 0 && slices.Contains([]string{"generate", "run", "test", "tool"}, os.Args[1+i]) && TestVersionSwitch == "" {
		return "after a switch, 'go " + os.Args[1+i] + "' would give its programs a stock toolchain, which ignores GOPPC"
	}
	return ""
}

// staysForPPC reports whether this toolchain is to carry on in place of the one
// selected: where it may not switch it does, if it is new enough. A request for exactly
// one release, as opposed to a minimum, must also be for this minor version.
func staysForPPC(selected string, minimum bool) bool {
	if cfg.PPC.Err != nil {
		return true // to report the error
	}
	want := gover.FromToolchain(selected)
	return whyNoSwitch() != "" && gover.Compare(gover.Local(), want) >= 0 &&
		(minimum || gover.Lang(want) == gover.Lang(gover.Local()))
}

// refuseSwitchForPPC exits if there may be no switch, given the release that is needed.
func refuseSwitchForPPC(version string) {
	if why := whyNoSwitch(); why != "" {
		base.Fatalf("go%s is needed, but this is %s, and %s\n"+
			"\tbuild go%[1]s with the GOPPC patches, or set GOTOOLCHAIN=local if no go line demands it",
			version, gover.LocalToolchain(), why)
	}
}
