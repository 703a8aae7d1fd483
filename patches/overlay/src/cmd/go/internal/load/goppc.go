// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package load

import (
	"internal/buildcfg"
	"slices"
	"strings"

	"cmd/go/internal/cfg"
	"cmd/go/internal/ppcasm"
)

func init() { ppcasm.FlagSets = BuildAsmflags.possible }

// possible returns each list of flags that f might give a package. Which one it
// does give is settled only after all packages are loaded.
func (f *PerPackageFlag) possible() [][]string {
	sets := [][]string{nil}
	for _, v := range f.values {
		sets = append(sets, v.flags)
	}
	if strings.HasPrefix(f.raw, "all=") {
		return sets[len(sets)-1:]
	}
	return sets
}

// setPPCVariant records the choice for p, whose lists of files are filled in.
func (p *Package) setPPCVariant() {
	p.PPCVariant = ppcasm.Of(p.Dir)
	for _, name := range ppcasm.AddedAssembly(p.Dir) {
		p.SFiles = append(slices.Clip(p.SFiles), name)
		p.IgnoredOtherFiles = slices.DeleteFunc(slices.Clone(p.IgnoredOtherFiles), func(ignored string) bool { return ignored == name })
	}
}

// appendPPCSettings records the patch set and the GOPPC CPU in the build information
// of p, with the packages that are not built from their own assembly.
func (p *Package) appendPPCSettings(appendSetting func(key, value string)) {
	appendSetting("GOPPCHASH", buildcfg.PPCHash)
	if cfg.PPC.CPU == nil {
		return
	}
	appendSetting("GOPPC", cfg.PPC.CPU.Name)
	packages := map[ppcasm.Variant][]string{}
	for _, dep := range PackageList([]*Package{p}) {
		packages[dep.PPCVariant] = append(packages[dep.PPCVariant], dep.ImportPath)
	}
	for _, variant := range []ppcasm.Variant{ppcasm.Portable, ppcasm.Tuned} {
		if paths := packages[variant]; paths != nil {
			slices.Sort(paths)
			appendSetting("GOPPC."+string(variant), strings.Join(paths, ","))
		}
	}
}
