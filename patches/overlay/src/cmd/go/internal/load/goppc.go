// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package load

import (
	"slices"
	"strings"

	"cmd/go/internal/cfg"
	"cmd/go/internal/ppcasm"
)

// appendPPCSettings records the GOPPC CPU in the build information of p, with
// the packages that are not built from their own assembly.
func (p *Package) appendPPCSettings(appendSetting func(key, value string)) {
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
