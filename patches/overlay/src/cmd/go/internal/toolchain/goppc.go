// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package toolchain

import (
	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"cmd/go/internal/gover"
)

// Any other toolchain may be a stock one, which ignores GOPPC and builds for POWER8.

// staysForPPC reports whether this toolchain is to carry on in place of the one
// selected: for a GOPPC CPU it does, if it is new enough. A request for exactly
// one release, as opposed to a minimum, must also be for this minor version.
func staysForPPC(selected string, minimum bool) bool {
	if cfg.PPC.Err != nil {
		return true // to report the error
	}
	want := gover.FromToolchain(selected)
	return cfg.PPC.CPU != nil && gover.Compare(gover.Local(), want) >= 0 &&
		(minimum || gover.Lang(want) == gover.Lang(gover.Local()))
}

// refuseSwitchForPPC exits if the target is a GOPPC CPU, given the release that is needed.
func refuseSwitchForPPC(version string) {
	if cfg.PPC.CPU == nil {
		return
	}
	base.Fatalf("go%s is needed, but this is %s, and GOPPC=%s rules out switching to a stock toolchain\n"+
		"\tbuild go%[1]s with the GOPPC patches, or set GOTOOLCHAIN=local if no go line demands it",
		version, gover.LocalToolchain(), cfg.PPC.CPU.Name)
}
