// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"bytes"
	"fmt"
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
)

// illegal reports whether the assembler finds an instruction in p that the CPU
// lacks. Any other failure is left for the build to meet and report.
func illegal(p *build.Package) bool {
	work, err := os.MkdirTemp(cfg.Getenv("GOTMPDIR"), "go-ppcasm")
	if err == nil {
		defer os.RemoveAll(work)
		err = os.WriteFile(filepath.Join(work, "go_asm.h"), roughAsmHeader(p), 0o666)
	}
	if err != nil {
		base.Fatal(err)
	}
	for _, file := range p.SFiles {
		cmd := exec.Command(base.Tool("asm"), "-p", p.Name, "-D", "GOOS_linux", "-D", "GOARCH_ppc64",
			"-I", work, "-I", filepath.Join(cfg.GOROOT, "pkg", "include"),
			"-o", filepath.Join(work, "out.o"), fsys.Actual(filepath.Join(p.Dir, file)))
		cmd.Dir = fsys.Actual(p.Dir)
		cmd.Env = append(os.Environ(), cfg.PPCToolEnv()...)
		if out, _ := cmd.CombinedOutput(); bytes.Contains(out, []byte(buildcfg.PPCIllegal)) {
			return true
		}
	}
	return false
}

// roughAsmHeader stands in for go_asm.h, which only compiling p can give. It
// has the right names, all with one value: which instructions a file uses does
// not depend on their offsets.
func roughAsmHeader(p *build.Package) []byte {
	var header bytes.Buffer
	seen := map[string]bool{}
	define := func(prefix string, names ...*ast.Ident) {
		for _, name := range names {
			if macro := prefix + name.Name; !seen[macro] {
				seen[macro] = true
				fmt.Fprintf(&header, "#define %s 8\n", macro)
			}
		}
	}
	for _, name := range p.GoFiles {
		src, _ := fsys.ReadFile(filepath.Join(p.Dir, name))
		file, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.SkipObjectResolution)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.ValueSpec:
				define("const_", n.Names...)
			case *ast.TypeSpec:
				if s, ok := n.Type.(*ast.StructType); ok {
					define(n.Name.Name, ast.NewIdent("__size"))
					for _, field := range s.Fields.List {
						define(n.Name.Name+"_", field.Names...)
					}
				}
			case *ast.FuncDecl:
				return false
			}
			return true
		})
	}
	return header.Bytes()
}
