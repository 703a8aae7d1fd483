// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Ppccheck checks the PPC64 back end of this Go tree against the meaning of each op:
//
//	cd $GOROOT/src && ../bin/go run ./cmd/compile/internal/_ppccheck [flags]
//
// It needs qemu-ppc64. This half generates the rules again, so that each tells when
// it applies and can give way to a mutant. It then runs ./check, which links to them.
package main

import (
	"cmd/compile/internal/_ppccheck/rules"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of all that is random")
	effort  = flag.Int("effort", 1, "try this many times as many cases")
	mutants = flag.Int("mutants", 100, "see how many of this many mutants of the rules are caught")
)

const (
	compilerDir = "cmd/compile/internal"
	genDir      = compilerDir + "/ssa/_gen"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("ppccheck: ")
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	all, err := rules.Read(genDir)
	if err != nil {
		return fmt.Errorf("run this in GOROOT/src: %w", err)
	}
	job := rules.Job{Rules: all, Mutants: rules.Mutants(all, *seed, *mutants), Seed: *seed, Effort: *effort}
	tmp, err := os.MkdirTemp("", "ppccheck")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tmp)

	if err := generate(tmp, job); err != nil {
		return err
	}
	replace, err := replacements(tmp, job)
	if err != nil {
		return err
	}
	overlayFile, jobFile := filepath.Join(tmp, "overlay.json"), filepath.Join(tmp, "job.json")
	if err := errors.Join(writeJSON(overlayFile, map[string]any{"Replace": replace}), writeJSON(jobFile, job)); err != nil {
		return err
	}
	return command(".", "go", "run", "-overlay", overlayFile, "./"+compilerDir+"/_ppccheck/check", jobFile).Run()
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	return cmd
}

func writeJSON(file string, v any) error {
	data, err := json.Marshal(v)
	return errors.Join(err, os.WriteFile(file, data, 0o666))
}

// generate runs the SSA generator on the instrumented rules, with tmp in the place of compilerDir.
func generate(tmp string, job rules.Job) error {
	work := filepath.Join(tmp, "ssa", "_gen")
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	// The generator reads each architecture's code generator.
	root, err := filepath.Abs(compilerDir)
	entries, readErr := os.ReadDir(root)
	err = errors.Join(err, readErr)
	for _, e := range entries {
		if e.Name() != "ssa" {
			err = errors.Join(err, os.Symlink(filepath.Join(root, e.Name()), filepath.Join(tmp, e.Name())))
		}
	}

	text := map[string]string{}
	for _, r := range job.Rules {
		if r.Renames() {
			text[r.File] += r.Text() + "\n"
			continue
		}
		intact := "true"
		for i, m := range job.Mutants {
			if m.Number == r.Number {
				text[r.File] += instrument(m, fmt.Sprint("CheckMutant == ", i+1))
				intact += fmt.Sprint(" && CheckMutant != ", i+1)
			}
		}
		text[r.File] += instrument(r, intact)
	}
	for name, lines := range text {
		err = errors.Join(err, os.WriteFile(filepath.Join(work, name), []byte(lines), 0o666))
	}
	generator := filepath.Join(tmp, "generator")
	if err := errors.Join(err, command(genDir, "go", "build", "-o", generator).Run()); err != nil {
		return err
	}
	return command(work, generator, "-ppc64").Run()
}

// instrument returns r, applying only when active holds and noting when it does.
func instrument(r rules.Rule, active string) string {
	if r.Cond != "" {
		active += " && (" + r.Cond + ")"
	}
	r.Cond = fmt.Sprintf("%s && CheckFire(%d)", active, r.Number)
	return r.Text() + "\n"
}

var (
	otherRules = regexp.MustCompile(`^rewrite([0-9A-Z]\w+|generic)\.go$`)
	entryPoint = regexp.MustCompile(`(?m)^func rewrite(Value|Block)[^_(]+\(.*\{`)
)

// replacements maps files of package ssa to the generated ones. The rules that
// are not under test become stubs, which spares most of the time to compile.
func replacements(tmp string, job rules.Job) (map[string]string, error) {
	replace := map[string]string{}
	dir, err := filepath.Abs(filepath.Join(compilerDir, "ssa"))
	entries, readErr := os.ReadDir(dir)
	err = errors.Join(err, readErr)
	for _, e := range entries {
		real, stand := filepath.Join(dir, e.Name()), filepath.Join(tmp, "ssa", e.Name())
		generated, notGenerated := os.ReadFile(stand)
		switch {
		case e.IsDir():
			continue
		case notGenerated == nil:
			generated = []byte(instrumentRenames(string(generated), e.Name(), job))
		case otherRules.MatchString(e.Name()) && !strings.HasSuffix(e.Name(), "_test.go"):
			text, readErr := os.ReadFile(real)
			err = errors.Join(err, readErr)
			generated = []byte("package ssa\n")
			for _, header := range entryPoint.FindAll(text, -1) {
				generated = fmt.Appendf(generated, "%s return false }\n", header)
			}
		default:
			continue
		}
		replace[real] = stand
		err = errors.Join(err, os.WriteFile(stand, generated, 0o666))
	}
	return replace, err
}

// instrumentRenames does for the rules that can have no condition, in their
// generated code, what instrument does for the others.
func instrumentRenames(code, name string, job rules.Job) string {
	for _, r := range job.Rules {
		if !r.Renames() || name != "rewrite"+strings.TrimSuffix(r.File, "rules")+"go" {
			continue
		}
		added := fmt.Sprintf("CheckFire(%d)\n", r.Number)
		for i, m := range job.Mutants {
			if m.Number == r.Number {
				added += fmt.Sprintf("if CheckMutant == %d { v.Op = OpPPC64%s }\n", i+1, strings.Trim(m.Result, "( .)"))
			}
		}
		code = regexp.MustCompile(`case Op`+r.Pattern().Op+`:\n.*\n`).ReplaceAllString(code, "${0}"+added)
	}
	return code
}
