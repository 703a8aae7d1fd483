package main

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"goppc/scripts/internal/toolchain"
)

// A target limits our cost on some jobs, as a multiple of another build's.
type target struct {
	title   string
	covers  func(row) bool
	against build
	by      statistic
	limit   float64
}

type statistic string

const (
	geomean statistic = "geomean"
	worst   statistic = "worst"
)

func named(pattern string) func(row) bool {
	re := regexp.MustCompile(pattern)
	return func(r row) bool { return re.MatchString(r.name) }
}

func targetsFor(cpu toolchain.CPU) []target {
	if !slices.Contains(cpu.Features, "altivec") {
		return []target{{"Every job", named(""), gccgo, worst, 1}}
	}
	general, byteRoutine := named("^General/"), named("^Bytes/")
	listed := named("^General/|^Bytes/|^Crypto/SHA(256|512)|^Float/(Floor|Round|Convert|Mixed)")
	return []target{
		{"General code", general, power8, geomean, 1.03},
		{"General code", general, power8, worst, 1.25},
		{"General code", general, gccgo, worst, 1 / 2.0},
		{"Byte routines, from 1 KB", func(r row) bool { return byteRoutine(r) && r.bytes >= 1024 }, power8, geomean, 1},
		{"Byte routines, under 64 bytes", func(r row) bool { return byteRoutine(r) && r.bytes < 64 }, power8, geomean, 1.25},
		{"Byte routines", byteRoutine, gccgo, worst, 1 / 2.0},
		{"AES-GCM, packets", named("^Crypto/AES.*GCM.*n=1420"), gccgo, worst, 1 / 3.0},
		{"AES-CTR and CBC, packets", named("^Crypto/AES.*(CTR|CBC).*n=142"), gccgo, worst, 1 / 3.0},
		{"ChaCha20-Poly1305, packets", named("ChaCha20.*n=1420"), portable, worst, 1 / 2.5},
		{"SHA-256 and SHA-512", named("^Crypto/SHA(256|512)"), gccgo, worst, 1 / 1.7},
		{"Rounding and conversions", named("^Float/Mixed"), gccgo, worst, 1 / 1.2},
		{"Every other job", func(r row) bool { return !listed(r) }, gccgo, worst, 1 / 2.0},
		{"Compile time", named("^Build/Time"), power8, worst, 1.05},
		{"Binary size", named("^Build/Size"), power8, worst, 1.05},
	}
}

// judge returns t's figure and a verdict on it. The verdict is empty if no job
// that t covers was measured.
func (t target) judge(all results) (figure float64, verdict string) {
	var logSum float64
	var jobs, over int
	var worstJob string
	for _, r := range all {
		ratio, ok := r.ratio(t.against)
		if !ok || !t.covers(r) {
			continue
		}
		jobs++
		logSum += math.Log(ratio)
		if ratio > t.limit {
			over++
		}
		if ratio > figure {
			figure, worstJob = ratio, r.name
		}
	}
	if jobs == 0 {
		return 0, ""
	}
	if t.by == geomean {
		figure = math.Exp(logSum / float64(jobs))
	}
	switch {
	case figure <= t.limit:
		return figure, "met"
	case t.by == geomean:
		return figure, "MISSED"
	}
	return figure, fmt.Sprintf("MISSED by %d of %d jobs, most by %s", over, jobs, worstJob)
}

func writeTargets(w io.Writer, targets []target, all results) {
	fmt.Fprint(w, "\nTargets, over the jobs that ran:\n\n")
	for _, t := range targets {
		if figure, verdict := t.judge(all); verdict != "" {
			fmt.Fprintf(w, "%-30s %-7s %.3fx %-8s limit %.3f  %s\n", t.title, t.by, figure, t.against, t.limit, verdict)
		}
	}
}
