// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package work

import (
	"internal/buildcfg"

	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
)

// The compiler checks this, so a GOROOT of stock Go or of another patch set is refused.
func init() { ToolchainVersion = buildcfg.PPCVersion }

// checkPPCCompiler refuses gccgo, whose own library knows nothing of GOPPC.
func checkPPCCompiler() {
	if cfg.PPC.CPU != nil && cfg.BuildToolchainName != "gc" {
		base.Fatalf("go: GOPPC=%s needs -compiler=gc", cfg.PPC.CPU.Name)
	}
}
