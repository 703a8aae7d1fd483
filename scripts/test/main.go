// Test runs the matrix of Go releases, CPUs and test suites.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/debian"
	"goppc/scripts/internal/release"
)

const usage = `usage: scripts/test.sh [SUITE...] [flags]

Builds the toolchains, installs what else is missing, and runs test suites.

  default  our own tests, a core of std, and an audit of all of std
  std      go test -short std, with child processes on the same CPU model
  crypto   upstream's crypto tests, the FIPS self-tests, Wycheproof's vectors
           (downloads them), and the constant-time test at full length
  debug    an audit of all of std without optimisation
  lang     upstream's test/ directory and the compiler's run-time tests
  kernel   the runtime's tests and ours on Linux, under qemu-system-ppc64
  host     upstream's tests of the cmd/ and internal/ packages that we patch
  modules  unmodified public modules (downloads them)
  cgo      cgo and the build modes, against glibc and musl
  cgostd   upstream's tests of cgo, against glibc and musl
  tools    go run and go test under QEMU: child processes, fuzzing, coverage and profiles
  race     the race detector, under qemu-user and on Linux
  slow     the scripts that build and package whole toolchains, and our code against stock Go's
  distro   the exported series, built and used as distributions do
  board    apply.sh on an emulated board, from the toolchain packaged for it

  --release LIST   only these releases, such as go1.27
  --cpu LIST       these CPUs in place of the suite's own; "host" selects the tests that need none
  --packages LIST  only these packages, such as runtime,sync/...
  --run REGEXP     only these of the suite's tests
  --shard I/N      only the I-th of N equal shares, counting from 1
  --resume         keep what passed in the last run with the same toolchain and tests
  --recheck        check that each test skipped as failing with stock Go still does
  --jobs N         packages to run at once (default: the number of cores)
  --report FILE    write the JSON report there (default: goppc/test/ in the user's cache directory)
  --goroot DIR     test this toolchain, and build none
`

// options holds the command line.
type options struct {
	suites                   []*suite
	releases, cpus, packages list
	run, goroot, report      string
	shard                    shard
	resume, recheck          bool
	jobs                     int
}

// A list is a flag of words parted by commas or spaces.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(words string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(words, ",", " "))...)
	return nil
}

// A shard is the flag I/N.
type shard struct{ i, n int }

func (s *shard) String() string { return fmt.Sprintf("%d/%d", s.i, s.n) }

func (s *shard) Set(text string) error {
	if fmt.Sscanf(text, "%d/%d", &s.i, &s.n); s.String() != text || s.i < 1 || s.i > s.n {
		return errors.New("must be I/N, with I from 1 to N")
	}
	return nil
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == sandboxArg {
		log.Fatal(enterSandbox(os.Args[2:]))
	}

	if len(os.Args) > 2 && os.Args[1] == onKernelArg {
		os.Exit(execOnKernel(os.Args[2:]))
	}

	o := &options{shard: shard{1, 1}}
	flag.Var(&o.releases, "release", "")
	flag.Var(&o.cpus, "cpu", "")
	flag.Var(&o.packages, "packages", "")
	flag.Var(&o.shard, "shard", "")
	flag.StringVar(&o.run, "run", "", "")
	flag.StringVar(&o.goroot, "goroot", "", "")
	flag.StringVar(&o.report, "report", "", "")
	flag.BoolVar(&o.resume, "resume", false, "")
	flag.BoolVar(&o.recheck, "recheck", false, "")
	flag.IntVar(&o.jobs, "jobs", runtime.GOMAXPROCS(0), "")

	var names []string
	for len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		names = append(names, os.Args[1])
		os.Args = slices.Delete(os.Args, 1, 2)
	}
	failed := false
	cli.Main("test", usage, 0, func(ctx context.Context, _ []string) (err error) {
		if o.suites, err = lookupSuites(names); err != nil {
			return err
		}
		r, err := runMatrix(ctx, o)
		if err != nil {
			return err
		}
		failed = r.Failed > 0
		return r.publish(o.report, os.Stdout)
	})
	if failed {
		os.Exit(1)
	}
}

// runMatrix runs all that o selects, one release after the other.
func runMatrix(ctx context.Context, o *options) (*report, error) {
	if _, err := parseSelector(o.run); err != nil {
		return nil, err
	}
	checkout, err := harness.Root()
	if err != nil {
		return nil, err
	}
	pins, err := o.pins()
	if err != nil {
		return nil, err
	}
	needs := debian.Needs{"qemu-ppc64": "qemu-user", "powerpc64-linux-gnu-objdump": "binutils-powerpc64-linux-gnu"}
	if err := debian.Install(ctx, needs); err != nil {
		return nil, err
	}

	r := new(report)
	for _, pin := range pins {
		if !slices.ContainsFunc(o.suites, func(s *suite) bool { return len(s.cpusOn(pin, o)) > 0 }) {
			continue
		}
		g, err := openToolchain(ctx, checkout, pin, o.goroot)
		if err != nil {
			return nil, err
		}
		jobs, err := plan(ctx, g, o)
		if err != nil {
			return nil, err
		}
		// Planning may add to the toolchain.
		if g.inputs, err = readInputs(checkout, o.goroot); err != nil {
			return nil, err
		}
		if err := execute(ctx, jobs, o, r); err != nil {
			return nil, err
		}
	}
	if r.Passed+r.Failed+r.Skipped == 0 {
		return nil, errors.New("the selection holds no test")
	}
	return r, nil
}

// pins returns the releases to test.
func (o *options) pins() ([]release.Pin, error) {
	var pins []release.Pin
	for _, name := range o.releases {
		pin, err := release.Lookup(name)
		if err != nil {
			return nil, err
		}
		pins = append(pins, pin)
	}
	if pins == nil {
		pins = release.Pins()
	}
	if o.goroot == "" {
		return pins, nil
	}
	version, err := os.ReadFile(filepath.Join(o.goroot, "VERSION"))
	if err != nil {
		return nil, err
	}
	pins = slices.DeleteFunc(pins, func(p release.Pin) bool { return !strings.Contains(string(version), p.Minor()) })
	if len(pins) == 0 {
		return nil, fmt.Errorf("%s holds none of the selected releases", o.goroot)
	}
	return pins, nil
}
