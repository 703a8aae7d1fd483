package main

import (
	"math"
	"strings"
	"testing"
)

// A mark costs 50 instructions and the loop 10 an operation, at two a cycle. The
// copy costs 32 and has a bound of 20. Two of its rounds are disturbed.
const counts = `job Nothing 0 100
count 1000 1000
count 50 50
count 1050 1050
job Bytes/Copy/n=64 64 10
count 1700 1700
count 1050 1050
count 2480 2480
in 150 150 main.repeat
in 200 250 main.copy[go.shape.struct { a int }]
in 120 150 main.copy[go.shape.struct { a int }]
count 470 550
count 460 540
exit 9 9
`

func TestCountsBecomeBenchmarks(t *testing.T) {
	list, err := parseCounts(counts, median)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	writeBenchmarks(&got, "e6500", goppc, list)
	writeProfile(&got, list[0], 1)
	want := "cpu: e6500\nbuild: goppc\nBenchmarkBytes/Copy/n=64\t10\t32.0 instr/op\t0.5 instr/B\t20.0 cycle-bound/op\t0.3125 cycle-bound/B\n" + `
| Bytes/Copy/n=64                      | share | cycle-bound | instr |
| ------------------------------------ | ----: | ----------: | ----: |
| main.copy[go.shape.struct { a int }] | 72.7% |          20 |    32 |
`
	if got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
	for _, bad := range []string{"", "job Nothing 0 100\njob Next 0 1\n", "count 1 1\n", counts + "count 7\n", counts + "panic\n", strings.TrimSuffix(counts, "exit 9 9\n")} {
		if _, err := parseCounts(bad, median); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestProgramsPayForEveryRoundButCrypto(t *testing.T) {
	const program = `job Nothing 0 1
count 9 9
count 0 0
count 0 0
job Program/A 0 10
count 9 9
count 0 0
in 100 400 vendor/golang.org/x/crypto/chacha20.block
in 100 100 main.crypto/x
count 200 500
in 60 60 crypto/sha256.block
in 40 40 golang.org/x/crypto/blake2s.block
in 900 900 runtime.gcDrain
count 1000 1000
exit 9 9
`
	list, err := parseCounts(program, mean)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	writeBenchmarks(&got, "e6500", goppc, []result{list[0], withoutCrypto(list[0])})
	const want = "cpu: e6500\nbuild: goppc\nBenchmarkProgram/A\t10\t60.0 instr/op\t37.5 cycle-bound/op\n" +
		"BenchmarkProgram/A/crypto=aside\t10\t50.0 instr/op\t25.0 cycle-bound/op\n"
	if got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}

func TestSummary(t *testing.T) {
	var all results
	all.add(goppc, []result{single("A", 10, bound), single("B", 80, bound), single("OursOnly", 999, bound)})
	all.add(gccgo, []result{single("B", 40, bound), single("A", 80, bound), single("TheirsOnly", 1, bound)})
	for _, c := range []struct {
		pattern string
		against build
		want    summary
	}{
		{"", gccgo, summary{2, 0.5, 2, "B"}},
		{"A", gccgo, summary{1, 0.125, 0.125, "A"}},
		{"", power8, summary{0, 1, 0, ""}},
	} {
		got := all.summarize(named("", c.pattern).covers, c.against, bound)
		got.geomean = math.Round(got.geomean*1e6) / 1e6
		if got != c.want {
			t.Errorf("%q against %s: got %v, want %v", c.pattern, c.against, got, c.want)
		}
	}
}
