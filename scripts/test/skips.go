package main

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

//go:embed skips.txt
var skipFile string

// A skip is a line of the skip file.
type skip struct {
	suite, release, pkg, test string
	lender                    string // if set, it applies only to a test/ directory borrowed from this release
	failsOnStock              bool   // or else it asserts what only POWER8 has
}

func parseSkips(text string) ([]skip, error) {
	var skips []skip
	for line := range strings.Lines(text) {
		f := strings.Fields(line)
		if len(f) == 0 || strings.HasPrefix(f[0], "#") {
			continue
		}
		if len(f) < 6 || f[4] != "stock:" && f[4] != "power8:" {
			return nil, fmt.Errorf("skips.txt: want suite, release, package, test, stock: or power8:, and a reason: %s", line)
		}
		release, lender, _ := strings.Cut(f[1], "+")
		skips = append(skips, skip{f[0], release, f[2], f[3], lender, f[4] == "stock:"})
	}
	return skips, nil
}

// skips returns the lines of the skip file that apply to c.
func (c *cell) skips() []skip {
	all, err := parseSkips(skipFile)
	if err != nil {
		panic(err) // the file is part of this program
	}
	return slices.DeleteFunc(all, func(s skip) bool {
		return s.suite != c.suite.name || s.release != "all" && s.release != c.pin.Minor() || s.lender != "" && s.lender != c.testDir.lender
	})
}

func (c *cell) skipsOf(pkg string) []string {
	var tests []string
	for _, s := range c.skips() {
		if s.pkg == pkg {
			tests = append(tests, s.test)
		}
	}
	return tests
}

// testPattern matches exactly the named tests and subtests.
func testPattern(tests ...string) string {
	var alternatives []string
	for _, test := range tests {
		alternatives = append(alternatives, "^"+strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^")+"$")
	}
	return strings.Join(alternatives, "|")
}

// recheckJobs pass where a test that is listed as failing with stock Go does fail.
func recheckJobs(_ context.Context, c *cell) ([]job, error) {
	if c.suite.name == "lang" {
		if err := c.findTestDir(); err != nil {
			return nil, err
		}
	}
	var jobs []job
	for _, s := range c.skips() {
		if !s.failsOnStock || !c.selects(s.test) {
			continue
		}
		jobs = append(jobs, job{c, s.pkg, s.test, func(ctx context.Context) (outcome, error) {
			// Some fail only now and then, and some hang.
			args := []string{"-count=5", "-failfast", "-timeout=2m"}
			o, err := c.goTest(ctx, goTest{pkg: s.pkg, run: testPattern(s.test), sandbox: true, args: args})
			top, _, _ := strings.Cut(s.test, "/")
			if slices.ContainsFunc(o.Failures, func(f failure) bool { return strings.Contains(f.Test, top) }) {
				return outcome{Passed: 1}, err
			}
			return outcome{Failures: []failure{{s.test, fmt.Sprintf("is listed as failing with stock Go, which gave %v\n", o)}}}, err
		}})
	}
	return jobs, nil
}
