// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package ppcstart makes the tables of runtime·checkCPU, which refuses to start
// a program on a CPU that cannot run it.
package ppcstart

import (
	"fmt"
	"internal/buildcfg"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Defines returns the tables for a program built for c, as the assembler's -D takes them.
func Defines(c *buildcfg.PPCCPU) []string {
	return slices.Concat(table("GOPPC_REFUSALS", refusals(c)), table("GOPPC_PLATFORMS", platforms(c)))
}

// table returns the defines that a DATA line needs to hold data.
func table(name, data string) []string {
	return []string{name + "=" + strconv.QuoteToASCII(data), name + "_SIZE=" + strconv.Itoa(len(data))}
}

// probed holds the features that runtime·checkCPU tries, each under its own
// bit. The others come only with VSX.
const probed = buildcfg.PPCAltiVec | buildcfg.PPCVSX | buildcfg.PPCIsel | buildcfg.PPCPopcnt | buildcfg.PPCLbarx | buildcfg.PPCFsqrt

// emulated holds those that Linux may run, very slowly, on a core without
// them. There they pass their probes.
const emulated = buildcfg.PPCIsel | buildcfg.PPCFsqrt

// platforms tells runtime·checkCPU which probes to count as failed on which
// AT_PLATFORM, as records of one byte for the set, one for the length, and the
// name with its NUL. An empty set ends them.
func platforms(c *buildcfg.PPCCPU) string {
	var b strings.Builder
	for _, core := range buildcfg.PPCCPUs {
		if lacks := c.Features & emulated &^ core.Features; lacks != 0 && core.Platform != "" {
			b.WriteString(record(lacks, core.Platform+"\x00"))
		}
	}
	return b.String() + record(0, "")
}

func record(set buildcfg.PPCFeature, text string) string {
	return string([]byte{byte(set), byte(len(text))}) + text
}

// refusals returns what runtime·checkCPU prints when probes fail, as records
// of one byte for the set that failed, one for the length, and the text. The
// last record has the empty set and serves for all other sets.
func refusals(c *buildcfg.PPCCPU) string {
	var b strings.Builder
	refuse := func(failed buildcfg.PPCFeature, use *buildcfg.PPCCPU) {
		text := fmt.Sprintf("This program needs %s (GOPPC=%s) and cannot run on this CPU or kernel; build it with GOPPC=%s.\n", c.Machine, c.Name, use.Name)
		b.WriteString(record(failed, text))
	}
	tried := c.Features & probed
	last := instead(c, tried)
	for failed := tried; failed != 0; failed = (failed - 1) & tried {
		if use := instead(c, failed); use != last {
			refuse(failed, use)
		}
	}
	refuse(0, last)
	return b.String()
}

// instead returns the CPU to build for, on a machine where the features of c
// in failed did not run. A binary cannot try features that c lacks, so a CPU
// that has some is chosen only if no other CPU fits the results.
func instead(c *buildcfg.PPCCPU, failed buildcfg.PPCFeature) *buildcfg.PPCCPU {
	// Linux emulates isel, so that it ran says nothing about the core.
	telling := c.Features & probed &^ buildcfg.PPCIsel
	passed := c.Features & probed &^ failed
	var safe *buildcfg.PPCCPU
	var fits []*buildcfg.PPCCPU
	for _, r := range buildcfg.PPCCPUs {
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
