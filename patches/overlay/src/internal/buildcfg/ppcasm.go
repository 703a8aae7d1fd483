// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// PPCIllegal is in each of the assembler's reports of an instruction that the
// CPU lacks. The go command looks for it.
const PPCIllegal = "illegal instruction for GOPPC="

// Defines returns the assembler's -D list for package pkg, given its command line's.
func (c *PPCCPU) Defines(pkg string, defines []string) []string {
	if c == nil {
		return defines
	}
	// The go command and cmd/dist take every ppc64 for at least a POWER8.
	defines = slices.DeleteFunc(defines, func(d string) bool { return d == "GOPPC64_power8" })
	defines = append(defines, c.Marks("GOPPC64_")...)
	if pkg == "runtime" {
		defines = append(defines, ppcTable("GOPPC_REFUSALS", c.refusals())...)
		defines = append(defines, ppcTable("GOPPC_PLATFORMS", c.platforms())...)
	}
	return defines
}

// ppcTable returns the defines that a DATA line needs to hold data.
func ppcTable(name, data string) []string {
	return []string{name + "=" + strconv.QuoteToASCII(data), name + "_SIZE=" + strconv.Itoa(len(data))}
}

// ppcProbed holds the features that runtime·checkCPU tries, each under its own
// bit. Every core with VSX has the others.
const ppcProbed = PPCAltiVec | PPCVSX | PPCIsel | PPCPopcnt | PPCLbarx | PPCFsqrt

// ppcEmulated holds those that Linux may run, very slowly, on a core without
// them. There they pass their probes.
const ppcEmulated = PPCIsel | PPCFsqrt

// platforms tells runtime·checkCPU which probes to count as failed on which
// AT_PLATFORM, as records of one byte for the set, one for the length, and the
// name with its NUL. An empty set ends them.
func (c *PPCCPU) platforms() string {
	var b strings.Builder
	for _, core := range PPCCPUs {
		if lacks := c.Features & ppcEmulated &^ core.Features; lacks != 0 && core.Platform != "" {
			b.WriteString(ppcRecord(lacks, core.Platform+"\x00"))
		}
	}
	return b.String() + ppcRecord(0, "")
}

func ppcRecord(set PPCFeature, text string) string {
	return string([]byte{byte(set), byte(len(text))}) + text
}

// refusals returns what runtime·checkCPU prints when probes fail, as records
// of one byte for the set that failed, one for the length, and the text. The
// last record has the empty set and serves for all other sets.
func (c *PPCCPU) refusals() string {
	var b strings.Builder
	record := func(failed PPCFeature, use *PPCCPU) {
		text := fmt.Sprintf("This program needs %s (GOPPC=%s) and cannot run on this CPU or kernel; build it with GOPPC=%s.\n", c.Machine, c.Name, use.Name)
		b.WriteString(ppcRecord(failed, text))
	}
	tried := c.Features & ppcProbed
	last := c.instead(tried)
	for failed := tried; failed != 0; failed = (failed - 1) & tried {
		if use := c.instead(failed); use != last {
			record(failed, use)
		}
	}
	record(0, last)
	return b.String()
}

// instead returns the CPU to build for, on a machine where the features of c
// in failed did not run. A binary cannot try features that c lacks, so a CPU
// that has some is chosen only if no other CPU fits the results.
func (c *PPCCPU) instead(failed PPCFeature) *PPCCPU {
	// Linux emulates isel, so that it ran says nothing about the core.
	telling := c.Features & ppcProbed &^ PPCIsel
	passed := c.Features & ppcProbed &^ failed
	var safe *PPCCPU
	var fits []*PPCCPU
	for _, r := range PPCCPUs {
		if r.Features&failed == 0 && r.Features&telling == passed&telling {
			fits = append(fits, r)
		}
		if r.Features&^passed == 0 && (safe == nil || bits.OnesCount16(uint16(r.Features)) > bits.OnesCount16(uint16(safe.Features))) {
			safe = r
		}
	}
	if len(fits) == 1 {
		return fits[0]
	}
	return safe
}
