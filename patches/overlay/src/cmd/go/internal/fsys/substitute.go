// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package fsys

import "sync"

var substitutes sync.Map // file name → file name

// Substitute makes the build tools read actual in place of name. Unlike an
// overlay, it may be called at any time and for a file in the module cache.
func Substitute(name, actual string) { substitutes.Store(name, actual) }

func substitute(name string) string {
	if actual, ok := substitutes.Load(name); ok {
		return actual.(string)
	}
	return name
}
