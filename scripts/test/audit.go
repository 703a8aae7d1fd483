package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/harness"
)

// auditJob builds std with gcflags, which puts every word through the
// assembler's check. It then links all that a program can reach of it, and
// gives the result to ppcaudit.
func (c *cell) auditJob(gcflags string) job {
	return job{c, "audit", gcflags, func(ctx context.Context) (outcome, error) {
		if !c.selects("audit") {
			return outcome{}, nil
		}
		dir, err := os.MkdirTemp("", "goppc-audit")
		if err != nil {
			return outcome{}, err
		}
		defer os.RemoveAll(dir)
		source, err := c.programUsingStd(ctx)
		if err != nil {
			return outcome{}, err
		}
		if err := os.WriteFile(filepath.Join(dir, "std.go"), []byte(source), 0o666); err != nil {
			return outcome{}, err
		}
		if err := c.buildStd(); err != nil {
			return outcome{}, err
		}
		for _, step := range []struct {
			cpu  cpu
			args []string
		}{
			{c.cpu, []string{"build", "-gcflags=all=" + gcflags, "std"}},
			{c.cpu, []string{"build", "-gcflags=all=" + gcflags, "-ldflags=-w", "std.go"}},
			{hostCPU, []string{"tool", "ppcaudit", "-cpu", c.cpu.Name, "std"}},
		} {
			cmd := c.command(ctx, step.cpu, step.args...)
			cmd.Dir = dir
			if out, err := harness.Output(cmd); err != nil {
				return outcome{Failures: []failure{{"audit", out + err.Error()}}}, nil
			}
		}
		return outcome{Passed: 1}, nil
	}}
}

// programUsingStd returns a program that keeps every exported function and type
// of std. As it also looks methods up by name, the linker keeps those too.
func (c *cell) programUsingStd(ctx context.Context) (string, error) {
	packages, err := c.list(ctx, c.cpu, `{{if .GoFiles}}{{.ImportPath}} {{join .GoFiles " "}}{{end}}`)
	if err != nil {
		return "", err
	}
	private := regexp.MustCompile(`\b(internal|vendor|unsafe)\b|^runtime/cgo$`)
	var imports, uses strings.Builder
	for i, line := range packages {
		pkg, files, _ := strings.Cut(line, " ")
		if private.MatchString(pkg) {
			continue
		}
		name := "_"
		for file := range strings.FieldsSeq(files) {
			// The release may have syntax that this Go lacks, which leaves the rest of f usable.
			f, err := parser.ParseFile(token.NewFileSet(), filepath.Join(c.Root, "src", pkg, file), nil, parser.SkipObjectResolution)
			if f == nil {
				return "", err
			}
			for _, format := range exportsOf(f) {
				name = fmt.Sprint("p", i)
				fmt.Fprintf(&uses, format+",\n", name)
			}
		}
		fmt.Fprintf(&imports, "%s %q\n", name, pkg)
	}
	return fmt.Sprintf(`package main
import ("os"; "reflect")
import (%s)
var all = []any{%s}
func main() { reflect.ValueOf(all[len(os.Args)]).MethodByName(os.Args[0]).Call(nil) }
`, &imports, &uses), nil
}

// exportsOf returns an expression for each function and concrete type that f
// exports, generic ones aside, with %s for the package's name.
func exportsOf(f *ast.File) []string {
	var list []string
	ast.Inspect(f, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Name.IsExported() && n.Recv == nil && n.Type.TypeParams == nil {
				list = append(list, "%s."+n.Name.Name)
			}
			return false
		case *ast.TypeSpec:
			if _, isInterface := n.Type.(*ast.InterfaceType); n.Name.IsExported() && n.TypeParams == nil && !isInterface {
				list = append(list, "(*%s."+n.Name.Name+")(nil)")
			}
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return list
}
