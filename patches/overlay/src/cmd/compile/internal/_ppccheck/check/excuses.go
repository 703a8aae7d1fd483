// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import "regexp"

// An exception gives the reason why what matches it is left out.
type exception struct{ pattern, reason string }

// notRun lists the ops whose code does not run here, by name.
var notRun = []exception{
	{`^CALL|^LoweredWB$|^LoweredPanicBounds`, "it calls a function, and the tests of the runtime cover it"},
	{`^LoweredGet(ClosurePtr|CallerSP|CallerPC)$`, "it needs a frame, and the tests of the runtime cover it"},
	{`^RLWMI$`, "no rule makes it"},
}

// pseudoOps lists the ops that must be gone by the end of lowering.
var pseudoOps = []exception{
	{`^(InvertFlags|Flag(EQ|LT|GT)|(Not)?Equal|F?(Less|Greater)(Than|Equal))$`, "it stands for no instruction"},
}

func excuse(list []exception, text string) string {
	for _, e := range list {
		if regexp.MustCompile(e.pattern).MatchString(text) {
			return e.reason
		}
	}
	return ""
}
