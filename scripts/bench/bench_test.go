package main

import (
	"math"
	"strings"
	"testing"
)

func TestCountsBecomeBenchmarks(t *testing.T) {
	// A mark costs 50, the loop 10 an operation, and the copy 32. Two of its rounds are disturbed.
	const out = "job Nothing 0 100\ncount 1000\ncount 1050\ncount 2100\ncount 3150\ncount 4200\ncount 5250\ncount 6300\n" +
		"job Bytes/Copy/n=64 64 10\ncount 8000\ncount 9050\ncount 9520\ncount 12000\ncount 12470\ncount 12940\ncount 13410\n"
	list, err := parseCounts(out)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	writeBenchmarks(&got, "e6500", goppc, list)
	if want := "cpu: e6500\nbuild: goppc\nBenchmarkBytes/Copy/n=64\t10\t32.0 instr/op\t0.5 instr/B\n"; got.String() != want {
		t.Errorf("got %q, want %q", &got, want)
	}
	for _, bad := range []string{"", "job Nothing 0 100\njob Next 0 1\n", out[:len(out)-12]} {
		if _, err := parseCounts(bad); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestJudge(t *testing.T) {
	var all results
	all.add(goppc, []result{{name: "A", value: 10}, {name: "B", value: 80}, {name: "OursOnly", value: 999}})
	all.add(gccgo, []result{{name: "B", value: 40}, {name: "A", value: 80}})
	for _, c := range []struct {
		target  target
		figure  float64
		verdict string
	}{
		{target{"", named(""), gccgo, geomean, 0.6}, 0.5, "met"},
		{target{"", named(""), gccgo, geomean, 0.4}, 0.5, "MISSED"},
		{target{"", named(""), gccgo, worst, 1}, 2, "MISSED by 1 of 2 jobs, most by B"},
		{target{"", named("A"), gccgo, worst, 1}, 0.125, "met"},
		{target{"", named(""), power8, worst, 1}, 0, ""},
	} {
		if figure, verdict := c.target.judge(all); math.Abs(figure-c.figure) > 1e-9 || verdict != c.verdict {
			t.Errorf("%s limit %g: got %g %q, want %g %q", c.target.by, c.target.limit, figure, verdict, c.figure, c.verdict)
		}
	}
}
