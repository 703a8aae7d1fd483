// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"internal/buildcfg"
	"os"
	"os/exec"
	"path/filepath"

	"cmd/go/internal/base"
	"cmd/go/internal/cfg"
	"cmd/go/internal/fsys"
	"cmd/go/internal/str"
)

// FlagSets returns each list of flags that -asmflags might give a package.
// The package loader, which imports this package, sets it.
var FlagSets = func() [][]string { return [][]string{nil} }

// A verdict is the assembler's word on a package.
type verdict int

const (
	legal   verdict = iota
	illegal         // it has, or may have, an instruction that the CPU lacks
	broken          // it fails for another reason, which the build will meet and report
)

// probe runs the assembler on p. Only compiling p could give its go_asm.h, so
// the assembler gets an empty one, and is told which names to do without.
func probe(p *build.Package) verdict {
	if len(p.SFiles) == 0 {
		return legal
	}
	work, err := os.MkdirTemp(cfg.Getenv("GOTMPDIR"), "go-ppcasm")
	if err == nil {
		defer os.RemoveAll(work)
		err = os.WriteFile(filepath.Join(work, "go_asm.h"), nil, 0o666)
	}
	if err != nil {
		base.Fatal(err)
	}
	args := str.StringList("-p", p.Name, "-I", work, "-I", filepath.Join(cfg.GOROOT, "pkg", "include"),
		"-D", "GOOS_linux", "-D", "GOARCH_ppc64", headerPrefixes(p))

	result := broken
	for _, flags := range FlagSets() {
		passed := true
		for _, file := range p.SFiles {
			cmd := exec.Command(base.Tool("asm"), str.StringList(args, flags, "-o", filepath.Join(work, "out.o"), fsys.Actual(filepath.Join(p.Dir, file)))...)
			cmd.Dir = fsys.Actual(p.Dir)
			cmd.Env = append(os.Environ(), cfg.PPCToolEnv()...)
			if cfg.BuildX {
				os.Stderr.WriteString(cmd.String() + "\n")
			}
			out, err := cmd.CombinedOutput()
			if bytes.Contains(out, []byte(buildcfg.PPCIllegal)) {
				return illegal
			}
			passed = passed && err == nil
		}
		if passed {
			result = legal
		}
	}
	return result
}

// headerPrefixes returns the assembler's flags for how the names in p's go_asm.h can start.
func headerPrefixes(p *build.Package) []string {
	flags := []string{"-ppcprobe=const_"}
	for _, name := range p.GoFiles {
		src, _ := fsys.ReadFile(filepath.Join(p.Dir, name))
		file, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.SkipObjectResolution)
		ast.Inspect(file, func(n ast.Node) bool {
			if t, ok := n.(*ast.TypeSpec); ok {
				flags = append(flags, "-ppcprobe="+t.Name.Name+"_")
			}
			_, isFunc := n.(*ast.FuncDecl)
			return !isFunc
		})
	}
	return flags
}
