//go:build linux && ppc64

// Selftest tries a build on a real board, and prints a report for a bug.
// scripts/package.sh --selftest builds it.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"bench/jobs"
	"target"
)

// tests also gets those of the overlay, from a file that package.sh adds.
var tests = target.Tests

func main() {
	testing.Init()
	describe()
	fmt.Println("\n## Instructions (one that takes 50 ns or more is probably emulated by the kernel)")
	probeInstructions()
	fmt.Printf("\ndcbz clears %d bytes\n", dcbzSize())
	fmt.Printf("frsqrte is good to %.1f bits; Sqrt needs 5\n", estimateBits())

	fmt.Println("\n## Times")
	timeJobs()

	// This ends the program, with status 1 if a test fails.
	fmt.Println("\n## Tests")
	if err := flag.Set("test.v", "true"); err != nil {
		log.Fatal(err)
	}
	testing.Main(regexp.MatchString, tests, nil, nil)
}

func describe() {
	fmt.Println("# GOPPC self-test")
	fmt.Print(runtime.Version())
	info, _ := debug.ReadBuildInfo()
	for _, s := range info.Settings {
		if s.Key == "GOPPC" || s.Key == "GOPPCHASH" {
			fmt.Print(" ", s.Key, "=", s.Value)
		}
	}
	fmt.Printf(", %d CPUs, pages of %d bytes\n", runtime.NumCPU(), os.Getpagesize())
	describeKernel()
	cpuinfo, _ := os.ReadFile("/proc/cpuinfo")
	for _, key := range []string{"cpu", "clock", "revision", "platform", "model"} {
		fmt.Printf("%s", regexp.MustCompile(`(?m)^`+key+`\s*:.*\n`).Find(cpuinfo))
	}
}

// timeJobs times each kind of work once, at the size nearest to a network packet's.
func timeJobs() {
	distance := func(j jobs.Job) float64 { return math.Abs(math.Log(float64(j.Bytes) / 1420)) }
	var chosen []jobs.Job
	index := map[string]int{}
	for _, j := range jobs.All() {
		work, _, _ := strings.Cut(j.Name, "/n=")
		if i, seen := index[work]; !seen {
			index[work] = len(chosen)
			chosen = append(chosen, j)
		} else if distance(j) < distance(chosen[i]) {
			chosen[i] = j
		}
	}
	for _, j := range chosen {
		op := j.Setup()
		op()
		ns := timeOf(200*time.Millisecond, func(n int) {
			for range n {
				op()
			}
		})
		fmt.Printf("%-48s %12.0f ns/op", j.Name, ns)
		if j.Bytes > 0 {
			fmt.Printf(" %9.1f MB/s", float64(j.Bytes)*1e3/ns)
		}
		fmt.Println()
	}
}

// timeOf returns the nanoseconds per repetition of a run that lasts at least d.
func timeOf(d time.Duration, repeat func(n int)) float64 {
	for n := 1; ; n *= 2 {
		start := time.Now()
		repeat(n)
		if took := time.Since(start); took >= d {
			return float64(took) / float64(n)
		}
	}
}
