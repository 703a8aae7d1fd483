// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppcasm

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"internal/lazyregexp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cmd/go/internal/fsys"
)

// fingerprint hashes the parts of p on which t's code depends:
//
//   - its assembly, and the declarations in the Go files that t replaces;
//   - each declaration that mentions one of those or of t.names, since it may
//     call our code or prepare its data;
//   - all that these use, directly or not, and any init function.
//
// Comments, layout and the order of declarations do not count. Names are matched
// without regard to scope, which can only take in too much.
func (t tuning) fingerprint(p *build.Package) (string, error) {
	var parts []string
	var pending []declaration
	touched := slices.Clone(t.names)
	for _, name := range slices.Concat(p.SFiles, p.GoFiles) {
		src, err := fsys.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return "", err
		}
		if filepath.Ext(name) != ".go" {
			parts = append(parts, name+"\n"+bareAssembly(string(src)))
			continue
		}
		decls, err := declarations(src)
		if err != nil {
			return "", err
		}
		for _, d := range decls {
			if t.replaces(name) && !d.isImport {
				d.text = name + "\n" + d.text
				touched = append(touched, d.declares...)
			}
			pending = append(pending, d)
		}
	}

	used := []string{"init"}
	for before := -1; len(pending) != before; {
		before = len(pending)
		pending = slices.DeleteFunc(pending, func(d declaration) bool {
			if !overlap(d.mentions, touched) && !overlap(d.declares, used) {
				return false
			}
			parts, used = append(parts, d.text), append(used, d.mentions...)
			return true
		})
	}
	slices.Sort(parts)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Compact(parts)))), nil
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// A declaration is a function, one import, or a group of constants, types or variables.
type declaration struct {
	declares []string
	mentions []string // every identifier in it
	text     string   // its directives and tokens
	isImport bool
}

// declarations splits a Go file.
func declarations(src []byte) ([]declaration, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var all []declaration
	for _, spec := range file.Imports {
		name := path.Base(strings.Trim(spec.Path.Value, "\"`"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		all = append(all, declaration{declares: []string{name}, text: name + " " + spec.Path.Value, isImport: true})
	}
	for _, decl := range file.Decls {
		var d declaration
		var doc *ast.CommentGroup
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d.declares, doc = []string{decl.Name.Name}, decl.Doc
		case *ast.GenDecl:
			d.declares, doc = namesIn(decl), decl.Doc
		}
		if d.declares != nil {
			offset := fset.File(decl.Pos()).Offset
			d.text, d.mentions = tokens(src[offset(decl.Pos()):offset(decl.End())])
			d.text = directives(doc) + d.text
			all = append(all, d)
		}
	}
	return all, nil
}

// namesIn returns the constants, types or variables that decl declares.
func namesIn(decl *ast.GenDecl) (names []string) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, id := range spec.Names {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// directives returns the comments in doc that speak to the compiler.
func directives(doc *ast.CommentGroup) (text string) {
	if doc != nil {
		for _, c := range doc.List {
			if strings.HasPrefix(c.Text, "//go:") {
				text += c.Text + "\n"
			}
		}
	}
	return text
}

// tokens returns Go source as one token to a line, and the identifiers among them.
func tokens(src []byte) (text string, identifiers []string) {
	var s scanner.Scanner
	var b strings.Builder
	s.Init(token.NewFileSet().AddFile("", -1, len(src)), src, nil, 0)
	for {
		_, tok, literal := s.Scan()
		switch {
		case tok == token.EOF:
			return b.String(), identifiers
		case tok == token.IDENT:
			identifiers = append(identifiers, literal)
		case !tok.IsLiteral():
			literal = tok.String()
		}
		b.WriteString(literal + "\n")
	}
}

var assemblyComment = lazyregexp.New(`//.*|(?s:/\*.*?\*/)`)

// bareAssembly returns src without comments, empty lines and the choice of white space.
func bareAssembly(src string) string {
	var lines []string
	for line := range strings.Lines(assemblyComment.ReplaceAllString(src, " ")) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}
