// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
)

// Only a build checks. An installed GOROOT may lack some sources.
func init() {
	bootstrap := commands["bootstrap"]
	commands["bootstrap"] = func() {
		checkPPCDrift()
		bootstrap()
	}
}

// checkPPCDrift stops unless each file of goppcWatched is as the patch set was
// made for. The patches apply to a later release or a backport all the same,
// while the code that stands in for such a file lacks its fix.
func checkPPCDrift() {
	var changed string
	for _, w := range goppcWatched {
		hash := "absent"
		if data, err := os.ReadFile(pathf("%s/%s", goroot, w.path)); err == nil {
			hash = fmt.Sprintf("%x", sha256.Sum256(data))
		} else if !os.IsNotExist(err) {
			fatalf("%v", err)
		}
		if hash != w.hash {
			changed += fmt.Sprintf("\t%s (now %s)\n", w.path, hash)
		}
	}
	if changed != "" {
		fatalf("these files have changed, and the GOPPC patch set replaces them or depends on them:\n%s"+
			"Its code may lack a fix or no longer fit. Use a series that was exported for this release.\n"+
			"Or, once you have made sure that it fits, put the new hashes in src/cmd/dist/zgoppc.go.", changed)
	}
}
