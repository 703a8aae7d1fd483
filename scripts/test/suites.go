package main

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
	"goppc/scripts/internal/release"
)

// A suite says what runs, and where it must pass.
type suite struct {
	name          string
	newest, older []string // the CPUs on the newest release and on the others
	jobs          func(context.Context, *cell) ([]job, error)
}

const everyCPU = "all"

var suites = []*suite{
	{"default", []string{"host", everyCPU}, []string{"host", "e6500"}, defaultJobs},
	{"std", []string{everyCPU}, []string{"e6500", "e5500"}, stdJobs},
	{"crypto", []string{everyCPU}, []string{everyCPU}, cryptoJobs},
	{"debug", []string{everyCPU}, []string{"e6500", "e5500"}, debugJobs},
	{"lang", []string{"e6500", "generic"}, []string{"e6500", "generic"}, langJobs},
	{"kernel", kernelCPUs, kernelCPUs, kernelJobs},
	{"host", []string{"host"}, []string{"host"}, hostJobs},
	{"modules", []string{"e6500"}, nil, ciJobs("^TestModules")},
	{"cgo", []string{"e6500", "e5500"}, nil, cgoJobs},
	{"cgostd", []string{"e6500"}, nil, cgoStdJobs},
	{"tools", []string{"e6500"}, []string{"e6500"}, ciJobs("^TestTools")},
	{"race", []string{everyCPU}, nil, raceJobs},
	{"slow", []string{"host"}, []string{"host"}, slowJobs},
	{"distro", []string{"e6500"}, []string{"e6500"}, distroJobs},
	{"board", []string{"e6500"}, nil, boardJobs},
}

func lookupSuites(names []string) ([]*suite, error) {
	if len(names) == 0 {
		return suites[:1], nil
	}
	var found []*suite
	for _, name := range names {
		i := slices.IndexFunc(suites, func(s *suite) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown suite %q: --help lists them", name)
		}
		found = append(found, suites[i])
	}
	return found, nil
}

// cpusOn names the CPUs to run s for on a release. The user may ask for a cell
// that is not in the matrix, unless s has nothing to run on that kind of CPU.
func (s *suite) cpusOn(pin release.Pin, o *options) []string {
	own := s.older
	if pin.Newest() || own == nil && (o.releases != nil || o.goroot != "") {
		own = s.newest
	}
	if o.cpus == nil {
		return own
	}
	return slices.DeleteFunc(slices.Clone(o.cpus), func(asked string) bool {
		return !slices.ContainsFunc(own, func(name string) bool { return (name == hostCPU.Name) == (asked == hostCPU.Name) })
	})
}

// core is the part of std that leans most on our code generation and assembly,
// runs in seconds, and starts no child process.
var core = []string{
	"bytes", "strings", "strconv", "encoding/binary", "math", "math/bits", "math/cmplx", "sync/atomic",
	"internal/runtime/atomic", "hash/crc32", "crypto/aes", "crypto/sha256", "crypto/sha512", "crypto/subtle",
}

// alikeOnAllCPUs have tests of ours that take long to build, and that check
// nothing in which the CPUs differ. The default suite runs them on the first.
var alikeOnAllCPUs = []string{"crypto/tls", "syscall"}

// longBuilds are the tests in ci that build the compiler, the linker or much of std
// once more. For an older release they are in the suite called host, to keep the default short.
const longBuilds = "^Test(BackEnd|FixToTheLinker|StockCodeWithoutGOPPC|FIPS|SqrtSurvivesAPoorEstimate|FloatsUnoptimisedAndOnPOWER8)$"

// unoptimised are the compiler's flags for a debugger.
const unoptimised = "-N -l -dwarf=false"

// ownTarget is the module in testdata that holds our tests for the target.
const ownTarget = "target"

func defaultJobs(ctx context.Context, c *cell) ([]job, error) {
	onHost, onTarget := c.overlayTests()
	if c.cpu == hostCPU {
		const inOtherJobs = "^Test(CPU|Modules|Cgo|Race|Crypto|Slow|Board|Distro|Tools)"
		jobs := []job{c.checkoutJob("ci", "-skip="+inOtherJobs), c.checkoutJob("scripts/...")}
		if !c.pin.Newest() {
			jobs = []job{c.checkoutJob("ci", "-skip="+inOtherJobs+"|"+longBuilds)}
		}
		for _, pkg := range onHost {
			jobs = append(jobs, c.job(goTest{pkg: pkg, run: "^TestPPC"}))
		}
		return jobs, nil
	}

	jobs := []job{c.auditJob("")}
	if c.cpu.Features == 0 {
		// Here the most instructions are illegal. The suite called debug has the other CPUs.
		jobs = append(jobs, c.auditJob(unoptimised))
	}
	jobs = append(jobs, c.cpuJob("^TestCPU"))
	withExports := sync.OnceValues(func() (string, error) { return c.buildWithExports(ctx) })
	for _, pkg := range core {
		t := goTest{pkg: pkg}
		if slices.Contains(exporting, pkg) {
			t.buildFlag = withExports
		}
		jobs = append(jobs, c.job(t))
	}
	for _, pkg := range onTarget {
		if !slices.Contains(core, pkg) && (!slices.Contains(alikeOnAllCPUs, pkg) || c.cpu == harness.PPCCPUs[0]) {
			jobs = append(jobs, c.job(goTest{pkg: pkg, run: "^TestPPC"}))
		}
	}
	for _, model := range c.cpu.QEMU {
		jobs = append(jobs, c.job(goTest{pkg: ownTarget, model: model, part: "on " + model, countSubtests: true}))
	}
	return jobs, nil
}

func stdJobs(ctx context.Context, c *cell) ([]job, error) {
	packages, err := c.list(ctx, c.cpu, "{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}")
	var jobs []job
	for _, pkg := range packages {
		jobs = append(jobs, c.job(goTest{pkg: pkg, sandbox: true}))
	}
	return jobs, err
}

func cryptoJobs(ctx context.Context, c *cell) ([]job, error) {
	// The self-tests, and what that package checks of the curves and modes.
	const quick = "^Test(CASTPasses|Conditionals|FIPS140|IntegrityCheck|ScalarMult|Equivalents|P256OrdInverse|.*Allocations|CMAC|CounterDRBG)$"
	selfTests := c.job(goTest{pkg: "crypto/internal/fips140test", run: quick, env: []string{"GODEBUG=fips140=on"}, sandbox: true})
	selfTests.pkg = "fips" // so that --packages can choose them without the rest of their package
	jobs := []job{c.cpuJob("^TestCrypto"), selfTests}
	std, err := stdJobs(ctx, c)
	return append(jobs, slices.DeleteFunc(std, func(j job) bool { return !strings.Contains(j.pkg, "crypto") })...), err
}

func debugJobs(_ context.Context, c *cell) ([]job, error) { return []job{c.auditJob(unoptimised)}, nil }

// slowJobs leaves the scripts to the newest release, since they treat all alike.
func slowJobs(ctx context.Context, c *cell) ([]job, error) {
	if !c.pin.Newest() {
		return ciJobs("^TestSlow(StockCodeOnLittleEndian|SwitchedOffFilesAreWatched)$")(ctx, c)
	}
	return ciJobs("^TestSlow")(ctx, c)
}

func hostJobs(_ context.Context, c *cell) ([]job, error) {
	files := c.series.Overlay.Names()
	for _, p := range c.series.Patches {
		for _, d := range p.Diffs {
			files = append(files, d.Path)
		}
	}
	var jobs []job
	if !c.pin.Newest() {
		jobs = append(jobs, c.checkoutJob("ci", "-run="+longBuilds))
	}
	for _, pkg := range packagesOf(files) {
		if matchesPackage([]string{"cmd/...", "internal/..."}, pkg) {
			jobs = append(jobs, c.job(goTest{pkg: pkg}))
		}
	}
	return jobs, nil
}

func ciJobs(pattern string) func(context.Context, *cell) ([]job, error) {
	return func(_ context.Context, c *cell) ([]job, error) {
		return []job{c.checkoutJob("ci", "-run="+pattern)}, nil
	}
}

// boardJobs stands in for a board: in the sandbox, its programs run unaided.
func boardJobs(ctx context.Context, c *cell) ([]job, error) {
	err := debian.Install(ctx, debian.Needs{crossCC: "gcc-powerpc64-linux-gnu"})
	return []job{{cell: c, pkg: "ci", run: func(ctx context.Context) (outcome, error) {
		cmd := c.checkoutTest(ctx, "ci", "-run=^TestBoard")
		c.sandbox(cmd, c.cpu.QEMU[0])
		return runTests(cmd, false), nil
	}}}, err
}

// packagesOf returns the packages that hold files, which are paths under GOROOT.
func packagesOf(files []string) []string {
	var packages []string
	for _, file := range files {
		pkg, ok := strings.CutPrefix(path.Dir(file), "src/")
		if ok && !strings.Contains(pkg, "/_") && !strings.Contains(pkg, "/testdata") {
			packages = append(packages, pkg)
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages)
}

// overlayTests returns the packages that the overlay adds tests to.
func (g *goTree) overlayTests() (onHost, onTarget []string) {
	tests := slices.DeleteFunc(g.series.Overlay.Names(), func(file string) bool { return !strings.HasSuffix(file, "_test.go") })
	for _, pkg := range packagesOf(tests) {
		if matchesPackage([]string{"cmd/...", "internal/buildcfg"}, pkg) {
			onHost = append(onHost, pkg)
		} else {
			onTarget = append(onTarget, pkg)
		}
	}
	return onHost, onTarget
}
