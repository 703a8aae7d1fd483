package main

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/harness"
)

// measurePrograms returns the results of the commands in testdata/bench/programs.
// They are slow to build, so it builds only those whose names match.
func (r *rig) measurePrograms(ctx context.Context, b build, filter *regexp.Regexp) ([]result, error) {
	module := filepath.Join(r.source, "programs")
	var list []result
	for _, name := range []string{"HTTP", "NATS", "WireGuard"} {
		if !filter.MatchString("Program/" + name) {
			continue
		}
		program := filepath.Join(r.work, name)
		if _, err := harness.Output(r.compile(ctx, b, module, program, "./"+strings.ToLower(name))); err != nil {
			return nil, err
		}
		out, err := r.emulate(ctx, b, true, []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"}, program)
		if err != nil {
			return nil, err
		}
		measured, err := parseCounts(out, mean)
		if err != nil {
			return nil, err
		}
		for _, whole := range measured {
			list = append(list, whole, withoutCrypto(whole))
		}
	}
	return list, nil
}

// isCrypto reports whether a function is in one of the crypto packages or x/crypto.
func isCrypto(function string) bool {
	function = strings.TrimPrefix(function, "vendor/")
	return strings.HasPrefix(strings.TrimPrefix(function, "golang.org/x/"), "crypto/")
}

func withoutCrypto(whole result) result {
	rest := result{job: whole.job, cost: maps.Clone(whole.cost)}
	rest.name += "/crypto=aside"
	for function, p := range whole.functions {
		if isCrypto(function) {
			rest.cost[instructions] -= p.instructions
			rest.cost[bound] -= p.bound
		}
	}
	return rest
}

// compiledPackage is the compiler's input. It has no assembly.
const compiledPackage = "regexp/syntax"

// measureCompiler runs the compiler under QEMU, for two results. In Program/Compile
// it is built as b, and always generates upstream's code, so that each build
// does the same work. In Build/Work it is always our build, and generates b's.
func (r *rig) measureCompiler(ctx context.Context, b build, filter *regexp.Regexp) ([]result, error) {
	var list []result
	for _, c := range []struct {
		name         string
		host, target build
	}{{"Program/Compile", b, power8}, {"Build/Work", goppc, b}} {
		if !filter.MatchString(c.name) {
			continue
		}
		whole, err := r.runCompiler(ctx, c.host, c.target)
		if err != nil {
			return nil, err
		}
		list = append(list, whole.result(job{name: c.name, reps: 1}))
		if strings.HasPrefix(c.name, "Program/") {
			list = append(list, withoutCrypto(list[len(list)-1]))
		}
	}
	return list, nil
}

// runCompiler returns the cost of a whole process that compiles compiledPackage.
func (r *rig) runCompiler(ctx context.Context, host, target build) (round, error) {
	compiler := filepath.Join(r.work, "compile-"+string(host))
	// With its profile, the compiler would need a build of the library all to itself.
	if _, err := harness.Output(r.compile(ctx, host, r.work, compiler, "-pgo=off", "cmd/compile")); err != nil {
		return round{}, err
	}
	list := func(args ...string) (string, error) {
		return harness.Output(r.Go(ctx, r.target(target), r.work, append(append([]string{"list"}, args...), compiledPackage)...))
	}
	imports, err := list("-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}")
	if err != nil {
		return round{}, err
	}
	if err := os.WriteFile(filepath.Join(r.work, "importcfg"), []byte(imports), 0o666); err != nil {
		return round{}, err
	}
	files, err := list("-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`)
	if err != nil {
		return round{}, err
	}
	argv := []string{compiler, "-p", compiledPackage, "-std", "-complete", "-importcfg", "importcfg", "-o", "compiled.o"}
	argv = append(argv, strings.Split(strings.TrimSpace(files), "\n")...)
	// The pace of a concurrent collection follows the clock, and one run has too
	// few of them for that to average out. These stop the world.
	env := append(r.Env(r.target(target)), "GOMAXPROCS=1", "GOGC=100", "GODEBUG=asyncpreemptoff=1,gcstoptheworld=2")
	out, err := r.emulate(ctx, host, true, env, argv...)
	if err != nil {
		return round{}, err
	}
	_, whole, err := parseRuns(out)
	return whole, err
}
