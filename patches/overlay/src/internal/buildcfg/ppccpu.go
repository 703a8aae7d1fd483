// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import "fmt"

// cmd/dist and the patch set's scripts cannot import this package. They are given
// generated copies of this file, so it must not use the rest of the package.

// A PPCFeature is a set of things that POWER8 has and an earlier or embedded
// 64-bit PowerPC may lack. Most are groups of instructions.
type PPCFeature uint16

const (
	PPCAltiVec  PPCFeature = 1 << iota // the vector unit of ISA 2.03
	PPCVSX                             // VSX of ISA 2.06
	PPCIsel                            // isel
	PPCPopcnt                          // popcntb, popcntw, popcntd, bpermd
	PPCLbarx                           // lbarx, lharx, stbcx., sthcx.
	PPCFsqrt                           // fsqrt, fsqrts
	PPCFround                          // frin, friz, frip, frim
	PPCFcvt                            // fcfids, fcfidu, fctiduz, fcpsgn, lfiwax and their kin
	PPCLdbrx                           // ldbrx, stdbrx, cmpb, prtyd, prtyw
	PPCDivde                           // divde, divwe, fre, frsqrtes
	PPCFixedMul                        // mulld, mulhd, mulhdu and mulli take a time that no operand changes
	PPCPower8                          // direct moves and all else that no GOPPC CPU has
)

// ppcFeatureNames spells each feature, in bit order, for tags and messages.
var ppcFeatureNames = [...]string{
	"altivec", "vsx", "isel", "popcnt", "lbarx", "fsqrt", "fround", "fcvt", "ldbrx", "divde", "fixedmul", "power8",
}

// Names lists the features in f.
func (f PPCFeature) Names() []string {
	var names []string
	for i, name := range ppcFeatureNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// A PPCCPU is a value of GOPPC.
type PPCCPU struct {
	Name     string
	Features PPCFeature // what both the silicon and QEMU's model run
	Machine  string     // what a user must own, for messages
	Platform string     // Linux's AT_PLATFORM on that machine, if there is just one
	GCC      string     // the C compiler's -mcpu
	QEMU     []string   // the -cpu models that stand for it; go run takes the first

	// EndGroup has an n for each "ori n,n,0" that must come between a store and a
	// load of the same place. In one dispatch group, the two make the core start it again.
	EndGroup []int16
}

// PPCCPUs is the one table of CPUs. Everything else asks about features.
var PPCCPUs = []*PPCCPU{
	{"e6500", PPCAltiVec | PPCIsel | PPCPopcnt | PPCLbarx, "an NXP e6500", "ppce6500", "e6500", []string{"e6500"}, nil},
	{"e5500", PPCIsel | PPCPopcnt, "an NXP e5500", "ppce5500", "e5500", []string{"e5500"}, nil},
	{"ppc970", PPCAltiVec | PPCFsqrt | PPCFixedMul, "a PowerPC 970", "ppc970", "970", []string{"970"}, []int16{0, 0, 0}},
	{"power7", PPCAltiVec | PPCVSX | PPCIsel | PPCPopcnt | PPCFsqrt | PPCFround | PPCFcvt | PPCLdbrx | PPCDivde | PPCFixedMul, "a POWER7", "power7", "power7", []string{"power7"}, []int16{2}},
	{"generic", 0, "a 64-bit PowerPC", "", "powerpc64", []string{"power5+", "e5500", "970"}, nil},
}

// Code elsewhere asks only about VSX, and takes these for granted.
const (
	// ppcWithVSX is POWER7's set of instructions. Where there is VSX, the compiler
	// uses the vector unit's registers, and clang is told to compile for a POWER7.
	ppcWithVSX = PPCAltiVec | PPCIsel | PPCPopcnt | PPCFsqrt | ppcOnlyWithVSX

	// The start-up check does not try these. Its probe of VSX stands for them.
	ppcOnlyWithVSX = PPCFround | PPCFcvt | PPCLdbrx | PPCDivde
)

func init() {
	for _, c := range PPCCPUs {
		if err := c.checkVSX(); err != nil {
			panic(err)
		}
	}
}

// checkVSX reports a row of the table that breaks what is assumed of VSX.
func (c *PPCCPU) checkVSX() error {
	if missing := ppcWithVSX &^ c.Features; !c.Lacks(PPCVSX) && missing != 0 {
		return fmt.Errorf("GOPPC=%s has vsx without %v, which the code generators take to come with it", c.Name, missing.Names())
	}
	if untried := ppcOnlyWithVSX & c.Features; c.Lacks(PPCVSX) && untried != 0 {
		return fmt.Errorf("GOPPC=%s has %v without vsx, so the start-up check needs a new probe", c.Name, untried.Names())
	}
	return nil
}

// LookupPPC returns the named CPU. For any other name, power8 included, it
// returns nil, which stands for upstream's targets and lacks nothing.
func LookupPPC(name string) *PPCCPU {
	for _, c := range PPCCPUs {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// PPCNames lists the valid values of GOPPC, for messages.
func PPCNames() string {
	names := ""
	for _, c := range PPCCPUs {
		names += c.Name + ", "
	}
	return names + "power8"
}

// Lacks reports whether c is without any of the features in f.
func (c *PPCCPU) Lacks(f PPCFeature) bool {
	return c != nil && f&^c.Features != 0
}

// Marks returns prefix joined to the name of c and to "no" + each feature that
// c lacks. The prefix "ppc64." gives its build tags and "GOPPC64_" its
// assembler defines. The marks are negative so that code which tests them is
// upstream's wherever they are absent.
func (c *PPCCPU) Marks(prefix string) []string {
	if c == nil {
		return nil
	}
	marks := []string{prefix + c.Name}
	for _, name := range (^c.Features).Names() {
		marks = append(marks, prefix+"no"+name)
	}
	return marks
}

// MergePPC joins the values of GOPPC and GOPPC64, two spellings of one setting.
// The result is empty if neither is set.
func MergePPC(goppc, goppc64 string) (string, error) {
	switch {
	case goppc == "":
		return goppc64, nil
	case goppc != "power8" && LookupPPC(goppc) == nil:
		return "", fmt.Errorf("invalid GOPPC %q: must be %s", goppc, PPCNames())
	case goppc64 != "" && goppc64 != "power8" && goppc64 != goppc:
		// Distributions pass power8 as a matter of course, so that alone yields.
		return "", fmt.Errorf("GOPPC=%s conflicts with GOPPC64=%s: unset one of them", goppc, goppc64)
	}
	return goppc, nil
}
