// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Check is the second half of ppccheck, which builds and runs it.
//
// Every op has a meaning, as a Go function. It is confirmed against the op's
// instructions (codegen.go), and then judges each rule (rules.go) and the whole
// of lowering (trees.go). Mutants of the rules measure how much that finds.
package main

import (
	"cmd/compile/internal/_ppccheck/rules"
	"cmd/compile/internal/ssa"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime/debug"
	"slices"
)

// leastCaught is the share of the mutants, in percent, that must be caught.
const leastCaught = 95

var failures int

func fail(format string, args ...any) {
	failures++
	fmt.Printf("FAIL "+format+"\n", args...)
}

func main() {
	log.SetFlags(0)
	debug.SetGCPercent(800)
	var job rules.Job
	data, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = json.Unmarshal(data, &job)
	}
	if err != nil {
		log.Fatal(err)
	}

	targets := initTargets()
	defineGeneric()
	definePPC64()
	defineMemory()

	reportOps(job, targets)
	reportRules(job, targets)
	spans := 40000 * job.Effort
	if problem := checkSpans(job.Seed, spans, targets[0]); problem != "" {
		fail("a span:\n%s", problem)
	}
	fmt.Printf("spans: %d compared with values\n", spans)
	trees := 40000 * job.Effort
	for _, problem := range checkTrees(job.Seed, trees, targets) {
		fail("an expression:\n%s", problem)
	}
	fmt.Printf("expressions: %d through all of lowering\n", trees)
	reportMutants(job, targets)
	if failures > 0 {
		log.Fatalf("%d failures", failures)
	}
}

func reportOps(job rules.Job, targets []*target) {
	ran := map[string]bool{}
	for _, t := range targets {
		if t.model == "" {
			continue
		}
		problems, err := checkCodegen(job.Seed, 40*job.Effort, t, ran)
		if err != nil {
			log.Fatal(err)
		}
		for _, problem := range problems {
			fail("%s", problem)
		}
	}
	var run, excused int
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		switch {
		case declared[name].Generic:
		case ran[name]:
			run++
		case excuse(slices.Concat(notRun, pseudoOps), name) != "":
			excused++
		default:
			fail("the op %s has run on no target", name)
		}
	}
	fmt.Printf("ops: %d run under QEMU, %d left out for a listed reason\n", run, excused)
}

func reportRules(job rules.Job, targets []*target) {
	rc := newRuleChecker(job, targets)
	for _, r := range job.Rules {
		if r.Unreached() == "" {
			rc.check(r)
		}
	}
	var onGOPPC, upstreamOnly, excused int
	for _, r := range job.Rules {
		switch c := rc.covered[r.Number]; {
		case rc.problems[r.Number] != "":
			fail("%v\n%s", r, rc.problems[r.Number])
		case c.goppc > 0:
			onGOPPC++
		case c.upstream > 0:
			upstreamOnly++
		case r.Unreached() != "":
			excused++
		default:
			fail("%v\n\tnever applied", r)
		}
	}
	fmt.Printf("rules: %d in all; %d exercised on a GOPPC CPU, %d only from POWER8 on, %d left out for a listed reason\n",
		len(job.Rules), onGOPPC, upstreamOnly, excused)
}

// reportMutants counts a mutant as caught if checking its rule would fail.
func reportMutants(job rules.Job, targets []*target) {
	caught := 0
	for i, m := range job.Mutants {
		ssa.CheckMutant = i + 1
		rc := newRuleChecker(job, targets)
		if rc.check(m); len(rc.problems) > 0 || rc.covered[m.Number] == (coverage{}) {
			caught++
		} else {
			fmt.Printf("survivor: %v\n\tof %s\n", m, job.Rules[m.Number-1].Text())
		}
	}
	ssa.CheckMutant = 0
	fmt.Printf("mutants: %d of %d caught\n", caught, len(job.Mutants))
	if 100*caught < leastCaught*len(job.Mutants) {
		fail("fewer than %d%% of the mutants were caught", leastCaught)
	}
}
