package ci

import (
	"flag"
	"slices"
	"strings"
	"testing"
)

var (
	randomFunctions = flag.Int("random-functions", 1000, "how many functions TestCPURandomPrograms tries")
	randomFirst     = flag.Int("random-first", 0, "the seed of its first function; each function takes the next")
)

const (
	functionsPerProgram = 2000
	unoptimisedShare    = 20 // one function in so many is also built with -N -l
)

// TestCPURandomPrograms compares what seeded functions compute on each model of
// the CPU with what they compute on the host. The host's optimiser has bugs of
// its own, so it is off.
func TestCPURandomPrograms(t *testing.T) {
	t.Parallel()
	s := newModule(t, nil)
	var emulators [][]string
	for _, model := range cpu.QEMU {
		emulators = append(emulators, []string{"qemu-ppc64", "-cpu", model})
	}
	host := newPlatform(s, [][]string{nil})
	target := newPlatform(s.with("GOOS=linux", "GOARCH=ppc64", "GOPPC="+testCPU), emulators)

	wrong := map[int]bool{}
	for done := 0; done < *randomFunctions; done += functionsPerProgram {
		var program []randomFunction
		for i := range min(functionsPerProgram, *randomFunctions-done) {
			program = append(program, newRandomFunction(*randomFirst+done+i))
		}
		want := host.evaluate(program, "-N", "-l")
		compare := func(program []randomFunction, gcflags ...string) {
			got := target.evaluate(program, gcflags...)
			for _, f := range program {
				oracle := want[f.seed][0]
				if strings.Trim(oracle, "0123456789") != "" {
					t.Errorf("seed %d has no result on the host: %s\n%s", f.seed, oracle, f.source)
				} else if i := slices.IndexFunc(got[f.seed], func(result string) bool { return result != oracle }); i >= 0 {
					wrong[f.seed] = true
					t.Errorf("seed %d, gcflags %q, %s: want %s, got %s\n%s", f.seed, gcflags, emulators[i], oracle, got[f.seed][i], f.source)
				}
			}
		}
		compare(program)
		compare(slices.DeleteFunc(program, func(f randomFunction) bool { return f.seed%unoptimisedShare != 0 }), "-N", "-l")
	}
	t.Logf("GOPPC=%s: %d of %d functions differ, from seed %d", testCPU, len(wrong), *randomFunctions, *randomFirst)
}
