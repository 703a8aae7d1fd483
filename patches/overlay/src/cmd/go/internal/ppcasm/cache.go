// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"cmd/go/internal/base"
	"cmd/go/internal/cache"
	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
)

// cached returns what choose gives for dir, which holds files, from the build cache if it can.
func cached(dir string, files []fs.DirEntry, choose func(dir string) (c choice, lasts bool)) choice {
	id, ok := stateOf(dir, files)
	if ok && !cfg.BuildA {
		if data, _, err := cache.GetBytes(cache.Default(), id); err == nil {
			if len(data) == 0 {
				return choice{}
			}
			return choice{variant: Portable, tags: strings.Fields(string(data))}
		}
	}
	c, lasts := choose(dir)
	if ok && lasts {
		// An entry that could not be written only costs another probe.
		cache.PutBytes(cache.Default(), id, []byte(strings.Join(c.tags, " ")))
	}
	return c
}

// settings describes all that a choice depends on besides the package.
// It is empty if there is no build cache.
var settings = sync.OnceValue(func() string {
	assembler, err := os.Stat(base.Tool("asm"))
	if dir, _, _ := cache.DefaultDir(); dir == "off" || err != nil {
		return ""
	}
	ctxt := &cfg.BuildContext
	return fmt.Sprintf("%s %q %q %v %q %v\n", cfg.PPC.CPU.Name, ctxt.BuildTags, ctxt.ToolTags, ctxt.CgoEnabled, FlagSets(), assembler.ModTime().UnixNano())
})

// stateOf returns the key for a package. Like the module index it goes by the
// files' sizes and times, and so has none for a file so new that another write
// might leave its time the same.
func stateOf(dir string, files []fs.DirEntry) (id cache.ActionID, ok bool) {
	if settings() == "" {
		return id, false
	}
	h := cache.NewHash("ppcasm")
	fmt.Fprintf(h, "ppcasm %q %s", dir, settings())
	for _, file := range files {
		actual := fsys.Actual(filepath.Join(dir, file.Name()))
		info, err := os.Stat(actual)
		if err != nil {
			continue // a dangling link, as editors leave
		}
		if time.Since(info.ModTime()) < 2*time.Second {
			return id, false
		}
		fmt.Fprintf(h, "%q %d %d\n", actual, info.Size(), info.ModTime().UnixNano())
	}
	return h.Sum(), true
}
