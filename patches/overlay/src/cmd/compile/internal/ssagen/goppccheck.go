// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssagen

import "cmd/compile/internal/objw"

// CheckNewState lets cmd/compile/internal/_ppccheck call a code generator.
func CheckNewState(pp *objw.Progs) *State { return &State{pp: pp} }
