// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package cache

import "internal/buildcfg"

// Stock Go and other patch sets have the same runtime.Version.
func init() { hashSalt = []byte(buildcfg.PPCVersion) }
