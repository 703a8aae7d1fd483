package ci

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A platform builds and runs random programs. It calls the compiler and the
// linker itself, which keeps the programs out of the build cache.
type platform struct {
	shell
	runners   [][]string // each is a command that runs the program named after it
	tools     string
	importcfg string
	prelude   []string
}

// randomImports gives each package that a random function may use, and a use of it.
var randomImports = map[string]string{
	`"encoding/binary"`:                 "binary.BigEndian",
	`"math"`:                            "math.Pi",
	`"math/bits"`:                       "bits.UintSize",
	`"sync/atomic"`:                     "atomic.AddInt32",
	`atomic8 "internal/runtime/atomic"`: "atomic8.Or8",
}

func newPlatform(s shell, runners [][]string) platform {
	prelude, err := filepath.Glob(inTestdata(s.T, "random").path("*.go"))
	s.check(err)
	return platform{
		shell:     s,
		runners:   runners,
		tools:     strings.TrimSpace(s.run("go", "env", "GOTOOLDIR")),
		importcfg: s.run("go", "list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "encoding/binary", "sync/atomic"),
		prelude:   prelude,
	}
}

// evaluate returns, by seed, the digest that each function gives with each
// runner, or else how it broke the build or the run.
func (p platform) evaluate(program []randomFunction, gcflags ...string) map[int][]string {
	results := map[int][]string{}
	if len(program) == 0 {
		return results
	}
	digests, err := p.execute(program, gcflags)
	switch {
	case err == nil:
		for i, f := range program {
			for _, lines := range digests {
				results[f.seed] = append(results[f.seed], lines[i])
			}
		}
	case len(program) == 1:
		results[program[0].seed] = []string{fmt.Sprintf("%.1500v", err)}
	default:
		if _, err := p.execute(nil, gcflags); err != nil {
			p.Fatalf("without any random function: %v", err)
		}
		for _, part := range isolate(program, err.Error()) {
			maps.Copy(results, p.evaluate(part, gcflags...))
		}
	}
	return results
}

// execute returns the lines that a program prints with each runner.
func (p platform) execute(program []randomFunction, gcflags []string) ([][]string, error) {
	p.write(files{"importcfg": p.importcfg, "functions.go": generatedHalf(program)})
	compile := []string{filepath.Join(p.tools, "compile"), "-p=main", "-complete", "-e", "-dwarf=false", "-importcfg=importcfg", "-o=program.a"}
	link := []string{filepath.Join(p.tools, "link"), "-s", "-w", "-importcfg=importcfg", "-o=program", "program.a"}
	for _, step := range [][]string{slices.Concat(compile, gcflags, p.prelude, []string{"functions.go"}), link} {
		if out, status := p.try(step...); status != 0 {
			return nil, fmt.Errorf("a failed build:\n%s", out)
		}
	}
	var digests [][]string
	for _, runner := range p.runners {
		// Wrong code may never leave a loop.
		out, status := p.try(slices.Concat([]string{"timeout", "--signal=QUIT", "--kill-after=10", "120"}, runner, []string{"./program"})...)
		lines := strings.Split(out, "\n")
		if status != 0 || len(lines) != len(program)+1 {
			return nil, fmt.Errorf("exit status %d from %q:\n%s", status, runner, out)
		}
		digests = append(digests, lines)
	}
	return digests, nil
}

// generatedHalf returns the file that completes testdata/random. To the tools,
// each function seems to be in a file of its own name.
func generatedHalf(program []randomFunction) string {
	var imports, uses, names, sources strings.Builder
	for _, spec := range slices.Sorted(maps.Keys(randomImports)) {
		fmt.Fprintf(&imports, "import %s\n", spec)
		fmt.Fprintf(&uses, "var _ = %s\n", randomImports[spec])
	}
	for _, f := range program {
		fmt.Fprintf(&names, "%s,\n", f.name())
		fmt.Fprintf(&sources, "//line %s.go:1\n%s", f.name(), f.source)
	}
	return fmt.Sprintf("package main\n%s%svar generated = [...]function{\n%s}\nfunc init() { functions = generated[:] }\n%s", &imports, &uses, &names, &sources)
}

var functionName = regexp.MustCompile(`\bseed\d+\b`)

// isolate splits a program that failed with a message: into each function that
// the message names and the rest, or else into halves.
func isolate(program []randomFunction, message string) [][]randomFunction {
	named := functionName.FindAllString(message, -1)
	var parts [][]randomFunction
	var rest []randomFunction
	for _, f := range program {
		if slices.Contains(named, f.name()) {
			parts = append(parts, []randomFunction{f})
		} else {
			rest = append(rest, f)
		}
	}
	if parts == nil {
		return [][]randomFunction{program[:len(program)/2], program[len(program)/2:]}
	}
	return append(parts, rest)
}
