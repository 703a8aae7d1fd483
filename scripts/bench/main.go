// Bench prices the instructions that the jobs in testdata/bench execute when
// built for a GOPPC CPU, and when built in the ways that it competes with.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/internal/toolchain"
)

const usage = `usage: scripts/bench.sh [flags] > results.txt

Counts executed instructions under QEMU, and gives a lower bound on the e6500's
cycles. Standard output is in Go's benchmark format, for benchstat -col build.
Tables go to standard error.

  --cpu CPU       the GOPPC to measure (default e6500)
  --run REGEXP    only the jobs whose names match, such as Bytes/Copy or SHA.*n=1391;
                  Program/ and Build/ take minutes to build
  --against LIST  the other builds (default power8,portable,gccgo; '' for none):
                  power8    upstream's code, on a POWER8
                  portable  the same CPU with -tags purego
                  gccgo     gccgo -O2 for the same CPU
                  openssl   OpenSSL for the same CPU, from Debian's source
  --profile N     list the N functions with the most of each job's bound
  --release NAME  the Go release (default go1.x, the newest)
  --goroot DIR    use this patched toolchain, and build none
`

func main() {
	cpuName := flag.String("cpu", "e6500", "")
	pattern := flag.String("run", "", "")
	against := flag.String("against", "power8,portable,gccgo", "")
	profile := flag.Int("profile", 0, "")
	release := flag.String("release", "go1.x", "")
	goroot := flag.String("goroot", "", "")
	cli.Main("bench", usage, 0, func(ctx context.Context, _ []string) error {
		filter, err := regexp.Compile(*pattern)
		if err != nil {
			return fmt.Errorf("--run: %w", err)
		}
		builds, err := parseBuilds(*against)
		if err != nil {
			return err
		}
		cpu, err := harness.LookupCPU(*cpuName)
		if err != nil {
			return err
		}
		t, err := toolchain.Open(ctx, *goroot, toolchain.Options{Release: *release})
		if err != nil {
			return err
		}
		r, err := newRig(ctx, t, cpu, builds)
		if err != nil {
			return err
		}
		defer os.RemoveAll(r.work)
		r.profile = *profile > 0

		fmt.Print(exactUnits)
		var all results
		for _, b := range builds {
			log.Printf("measuring %s", b)
			list, err := r.measure(ctx, b, filter, all)
			if err != nil {
				return err
			}
			writeBenchmarks(os.Stdout, r.cpu.Name, b, list)
			all.add(b, list)
			for _, result := range list {
				writeProfile(os.Stderr, result, *profile)
			}
		}
		if len(all) == 0 {
			return fmt.Errorf("no job matches %q", filter)
		}
		writeJobs(os.Stderr, r.cpu.Name, builds[1:], all)
		writeGroups(os.Stderr, r.cpu.Name, builds[1:], all)
		return nil
	})
}

// A build is one way to compile the jobs.
type build string

const (
	goppc    build = "goppc"
	power8   build = "power8"
	portable build = "portable"
	gccgo    build = "gccgo"
	openssl  build = "openssl"
)

// parseBuilds returns our build and those named in a comma-separated list.
func parseBuilds(list string) ([]build, error) {
	builds := []build{goppc}
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		if !slices.Contains([]build{power8, portable, gccgo, openssl}, build(name)) {
			return nil, fmt.Errorf("--against: unknown build %q: use power8, portable, gccgo or openssl", name)
		}
		builds = append(builds, build(name))
	}
	return builds, nil
}
