package main

// A test must match both its suite's pattern and the user's --run. go test takes
// one pattern, and no regular expression says "both", so that one lists the names.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// noTest is the pattern that selects nothing.
const noTest = "^$"

// A selector is a pattern as go test reads it: alternatives, each with an
// expression for the test and for each level of subtests.
type selector [][]*regexp.Regexp

func parseSelector(pattern string) (selector, error) {
	s := selector{nil}
	start, depth, inClass := 0, 0, false
	for i := 0; i <= len(pattern); i++ {
		switch c := (pattern + "/")[i]; {
		case i == len(pattern), depth == 0 && !inClass && (c == '/' || c == '|'):
			level, err := regexp.Compile(pattern[start:i])
			if err != nil {
				return nil, fmt.Errorf("--run: %w", err)
			}
			if s[len(s)-1], start = append(s[len(s)-1], level), i+1; c == '|' {
				s = append(s, nil)
			}
		case c == '\\' && i+1 < len(pattern):
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '(' && !inClass:
			depth++
		case c == ')' && !inClass:
			depth--
		}
	}
	return s, nil
}

// narrow returns the pattern for those of the tests that own and user both
// select. Where own goes down to subtests, it must be one from testPattern.
func narrow(own, user string, tests []string) string {
	if own == "" || user == "" {
		return cmp.Or(own, user)
	}
	owns, _ := parseSelector(own)
	users, _ := parseSelector(user) // runMatrix has checked it
	var alternatives []string
	for _, test := range tests {
		for _, o := range owns {
			for _, u := range users {
				if levels, ok := bothBelow(o[1:], u[1:]); ok && o[0].MatchString(test) && u[0].MatchString(test) {
					alternatives = append(alternatives, testPattern(test)+levels)
				}
			}
		}
	}
	return cmp.Or(strings.Join(slices.Compact(alternatives), "|"), noTest)
}

// bothBelow joins the levels of two alternatives that concern subtests.
func bothBelow(own, user []*regexp.Regexp) (levels string, ok bool) {
	for i, o := range own {
		if name, _ := o.LiteralPrefix(); i < len(user) && !user[i].MatchString(name) {
			return "", false
		}
		levels += "/" + o.String()
	}
	for _, u := range user[min(len(own), len(user)):] {
		levels += "/" + u.String()
	}
	return levels, true
}

// selects reports whether the user's --run leaves the named test in.
func (c *cell) selects(test string) bool {
	top, _, _ := strings.Cut(test, "/")
	return narrow(testPattern(test), c.run, []string{top}) != noTest
}

var testFunc = regexp.MustCompile(`(?m)^func ((?:Test|Example|Fuzz)[\pL\pN_]*)\(`)

// pattern returns the -run for the package in dir, given its job's own.
func (c *cell) pattern(own, dir string) string {
	// The files of other systems add names that do no harm. If one cannot be read, go test says so.
	entries, _ := os.ReadDir(dir)
	var tests []string
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), "_test.go") && own != "" && c.run != "" {
			source, _ := os.ReadFile(filepath.Join(dir, e.Name()))
			for _, m := range testFunc.FindAllSubmatch(source, -1) {
				tests = append(tests, string(m[1]))
			}
		}
	}
	return narrow(own, c.run, tests)
}
