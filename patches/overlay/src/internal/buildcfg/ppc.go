// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
)

// PPCVersion is how the tools and the build cache know this toolchain. Programs
// get the plain release, which is all that security scanners can parse.
const PPCVersion = version + "-ppc." + PPCHash

// PPCIllegal is in each of the assembler's reports of an instruction that the
// CPU lacks. The go command looks for it.
const PPCIllegal = "illegal instruction for GOPPC="

// A PPCTarget is what GOOS, GOARCH, GOPPC and GOPPC64 come to together.
type PPCTarget struct {
	GOOS    string
	GOARCH  string
	GOPPC64 string  // the effective value: a GOPPC CPU, or one of upstream's
	CPU     *PPCCPU // nil unless the target is a GOPPC CPU
	Implied bool    // GOARCH is ppc64 only because a CPU was named
	Err     error
}

// ppcTarget is the target of the process environment.
var ppcTarget = ResolvePPC(os.Getenv)

// PPC is the GOPPC CPU being built for, or nil for any of upstream's targets.
var PPC = ppcTarget.CPU

// ResolvePPC works out the target from the settings that getenv gives.
func ResolvePPC(getenv func(string) string) PPCTarget {
	return resolvePPC(getenv, defaultGOOS, defaultGOARCH, DefaultGOPPC64)
}

func resolvePPC(getenv func(string) string, defOS, defArch, def string) PPCTarget {
	goppc, goppc64 := getenv("GOPPC"), getenv("GOPPC64")
	t := PPCTarget{GOOS: getenv("GOOS"), GOARCH: getenv("GOARCH")}
	if goppc != "" || LookupPPC(goppc64) != nil {
		t.Implied = t.GOARCH == ""
		if t.GOARCH = cmp.Or(t.GOARCH, "ppc64"); t.GOARCH == "ppc64" {
			defOS = "linux"
		}
	}
	t.GOOS, t.GOARCH = cmp.Or(t.GOOS, defOS), cmp.Or(t.GOARCH, defArch)

	supported := t.GOOS == "linux" && t.GOARCH == "ppc64"
	if LookupPPC(def) != nil && !supported {
		def = "power8"
	}
	if strings.HasPrefix(t.GOARCH, "ppc64") {
		goppc64, t.Err = MergePPC(goppc, goppc64)
	} else if LookupPPC(goppc64) != nil {
		goppc64 = ""
	}
	t.GOPPC64 = cmp.Or(goppc64, def)

	switch t.CPU = LookupPPC(t.GOPPC64); {
	case t.CPU != nil && !supported:
		t.Err = fmt.Errorf("GOPPC=%s is for linux/ppc64 (big-endian), not %s/%s", t.CPU.Name, t.GOOS, t.GOARCH)
		t.CPU, t.GOPPC64 = nil, def
	case t.CPU == nil && ppcLevel[t.GOPPC64] == 0:
		t.Err = fmt.Errorf("invalid GOPPC64: must be power8, power9, power10 or a value of GOPPC: %s", PPCNames())
	}
	if t.Err != nil {
		t.Err = ppcError{t.Err}
	}
	return t
}

var ppcLevel = map[string]int{"power8": 8, "power9": 9, "power10": 10}

// level returns the value of the variable GOPPC64, and reports t.Err.
// Upstream compares the level only by thresholds, so 7 takes its POWER8 paths
// and leaves out the tag ppc64.power8.
func (t PPCTarget) level() int {
	if t.Err != nil {
		Error = t.Err
	}
	if t.CPU != nil {
		return 7
	}
	return cmp.Or(ppcLevel[t.GOPPC64], 8)
}

// A ppcError is an Error that Retarget may withdraw.
type ppcError struct{ error }

// Retarget makes t this package's target, and returns its tags. It is for the
// go command, which also reads its env file and also builds for the host.
func (t PPCTarget) Retarget() (tags []string) {
	if errors.As(Error, new(ppcError)) {
		Error = nil
	}
	ppcTarget, GOOS, GOARCH, PPC, GOPPC64 = t, t.GOOS, t.GOARCH, t.CPU, t.level()
	return gogoarchTags()
}
