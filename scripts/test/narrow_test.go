package main

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// TestNarrow gives each pair of patterns to go test, by the way that the tests in ci take.
func TestNarrow(t *testing.T) {
	checkout := t.TempDir()
	if err := (release.Tree{"go.mod": []byte("module p\n"), "ci/p_test.go": []byte(`package p
import "testing"
func subtests(t *testing.T) { for _, name := range []string{"a.go", "b"} { t.Run(name, func(*testing.T) {}) } }
func TestCPUOne(t *testing.T) { subtests(t) }
func TestCPUTwo(t *testing.T) {}
func TestSlowOne(t *testing.T) {}
`)}).Write(checkout); err != nil {
		t.Fatal(err)
	}
	passed := regexp.MustCompile(`"Action":"pass",[^}]*"Test":"Test([^"]*)"`)
	for _, tt := range []struct{ own, user, want string }{
		{"^TestCPU", "One", "CPUOne/a.go CPUOne/b CPUOne"},
		{"^TestCPU", "Slow", ""},
		{"^TestCPU", "(Slow|CPU)One/[b/]|Two", "CPUOne/b CPUOne CPUTwo"},
		{"Two|Slow", "", "CPUTwo SlowOne"},
		{"", "Slow", "SlowOne"},
		{testPattern("TestCPUOne/a.go"), "One/go$", "CPUOne/a.go CPUOne"},
		{testPattern("TestCPUOne/a.go"), "One/b", ""},
	} {
		c := &cell{goTree: &goTree{checkout: checkout}, cpu: harness.POWER8, run: tt.user}
		out, err := harness.Output(c.checkoutTest(t.Context(), "ci", "-vet=off", "-run="+tt.own))
		var got []string
		for _, m := range passed.FindAllStringSubmatch(out, -1) {
			got = append(got, m[1])
		}
		if err != nil || strings.Join(got, " ") != tt.want {
			t.Errorf("%q and %q ran %q, want %q; error %v", tt.own, tt.user, got, tt.want, err)
		}
	}
	for _, bad := range []string{"(a", "a/[", `a\`} {
		if _, err := parseSelector(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestResumeNoticesEdits(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	top := t.TempDir()
	std, err := lookupSuites([]string{"std"})
	if err != nil {
		t.Fatal(err)
	}
	c := &cell{goTree: &goTree{pin: release.Pins()[0]}, suite: std[0], cpu: hostCPU}
	defer func(text string) { skipFile = text }(skipFile)
	const all = "ci target os time"
	for _, tt := range []struct{ edited, want string }{
		{"checkout/go.mod", all},
		{"checkout/.git/index", ""},
		{"checkout/ci/a_test.go", "ci target"},
		{"checkout/ci/a_test.go", "ci target"},
		{"checkout/testdata/target/a_test.go", "ci target"},
		{"checkout/scripts/test/suites.go", all},
		{"checkout/patches/overlay/src/os/a_test.go", all},
		{"goroot/src/os/a_test.go", all},
		{"checkout/scripts/test/skips.txt", "ci target os"},
	} {
		file := filepath.Join(top, tt.edited)
		old, _ := os.ReadFile(file)
		if err := (release.Tree{tt.edited: append(old, 'x')}).Write(top); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(file, "skips.txt") {
			skipFile += "std all os TestNew stock: a reason\n"
		}
		if c.inputs, err = readInputs(filepath.Join(top, "checkout"), filepath.Join(top, "goroot")); err != nil {
			t.Fatal(err)
		}
		var ran []string
		for pkg := range strings.FieldsSeq(all) {
			if o := (job{cell: c, pkg: pkg, run: passes}).runOrResume(t.Context(), true); !o.Resumed {
				ran = append(ran, pkg)
			}
		}
		if strings.Join(ran, " ") != tt.want {
			t.Errorf("after an edit to %s: ran %q, want %q", tt.edited, ran, tt.want)
		}
	}
}

func passes(context.Context) (outcome, error) { return outcome{Passed: 1}, nil }
