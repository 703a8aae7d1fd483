// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package lex

import (
	"internal/buildcfg"

	"cmd/asm/internal/flags"
)

// testedName is macroName for #ifdef and #ifndef. If only go_asm.h can say
// whether the macro is defined, a probe cannot tell which lines count.
func (in *Input) testedName() string {
	name := in.macroName()
	if flags.FromHeader(name) && in.macros[name] == nil && in.enabled() {
		in.Error(name, "may select an", buildcfg.PPCIllegal+buildcfg.PPC.Name)
	}
	return name
}
