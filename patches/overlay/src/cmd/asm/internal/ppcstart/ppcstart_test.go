// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcstart

import (
	"internal/buildcfg"
	"testing"
)

// On any core of the table, the advice must be a build that the core runs,
// whether or not its kernel emulates isel or supports its vector unit.
func TestPPCAdviceIsSafe(t *testing.T) {
	for _, built := range buildcfg.PPCCPUs {
		for _, core := range buildcfg.PPCCPUs {
			for _, runs := range []buildcfg.PPCFeature{core.Features, core.Features | buildcfg.PPCIsel, core.Features &^ (buildcfg.PPCAltiVec | buildcfg.PPCVSX)} {
				failed := built.Features & probed &^ runs
				if use := instead(built, failed); failed != 0 && use.Features&^runs != 0 {
					t.Errorf("a build for %s, where only %v run, advises %s", built.Name, runs.Names(), use.Name)
				}
			}
		}
	}
}

// A core that passes every probe must have the instructions that are not tried, too.
func TestPPCProbesSuffice(t *testing.T) {
	for _, built := range buildcfg.PPCCPUs {
		for _, core := range buildcfg.PPCCPUs {
			missing := built.Features &^ core.Features &^ buildcfg.PPCFixedMul
			if missing != 0 && missing&probed == 0 {
				t.Errorf("a build for %s starts on %s, which lacks %v", built.Name, core.Name, missing.Names())
			}
		}
	}
}
