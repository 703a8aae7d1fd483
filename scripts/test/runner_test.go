package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/internal/release"
)

// TestTally reads the real output of go test, on a package that ends in each possible way.
func TestTally(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n", "p_test.go": `package p
import ("os"; "testing")
func TestPass(t *testing.T) { t.Run("a", func(*testing.T) {}); t.Run("a.b", func(*testing.T) {}) }
func TestSkip(t *testing.T) { t.Skip() }
func TestFail(t *testing.T) { t.Run("sub", func(t *testing.T) { t.Error("the cause") }) }
func TestCrash(t *testing.T) { println("last words"); os.Exit(3) }
`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct {
		flag     string
		subtests bool
		want     []string
	}{
		{"-run=Pass|Skip", false, []string{"1 passed, 0 failed, 1 skipped"}},
		{"-run=Pass", true, []string{"2 passed, 0 failed ("}},
		{"-skip=" + testPattern("TestPass/a", "TestFail", "TestCrash"), true, []string{"1 passed, 0 failed ("}},
		{"-run=Pass|Fail", false, []string{"1 passed, 1 failed", "FAIL TestFail\n", "the cause"}},
		{"-run=Pass|Crash", false, []string{"1 passed, 1 failed", "TestCrash", "last words"}},
		{"-gcflags=-nonsense", false, []string{"0 passed, 1 failed", "-nonsense"}},
	} {
		cmd := exec.Command("go", "test", "-json", "-vet=off", tt.flag)
		cmd.Dir = dir
		got := runTests(cmd, tt.subtests).String()
		for _, want := range tt.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in:\n%s", tt.flag, want, got)
			}
		}
	}
}

func TestChoose(t *testing.T) {
	var jobs []job
	for _, pkg := range []string{"sync", "sync/atomic", "syncx", "math", "math/big"} {
		jobs = append(jobs, job{pkg: pkg})
	}
	for s, want := range map[shard]string{{1, 1}: "sync sync/atomic math", {1, 2}: "sync math", {2, 2}: "sync/atomic"} {
		var got []string
		for _, j := range (&options{packages: list{"sync/...", "math"}, shard: s}).choose(jobs) {
			got = append(got, j.pkg)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("shard %v: got %v, want %s", s, got, want)
		}
	}
	for _, bad := range []string{"0/2", "3/2", "1", "1/2x", "a/b"} {
		if new(shard).Set(bad) == nil {
			t.Errorf("--shard %s was accepted", bad)
		}
	}
}

func TestCPUsOfSuites(t *testing.T) {
	newest, older := release.Pins()[0], release.Pins()[1]
	for _, tt := range []struct {
		suite string
		pin   release.Pin
		o     options
		want  []string
	}{
		{"default", newest, options{}, []string{"host", everyCPU}},
		{"std", older, options{}, []string{"e6500", "e5500"}},
		{"std", older, options{cpus: list{"host", "power7"}}, []string{"power7"}},
		{"host", newest, options{cpus: list{"e6500"}}, nil},
		{"modules", older, options{}, nil},
		{"modules", older, options{releases: list{older.Version}}, []string{"e6500"}},
	} {
		s, err := lookupSuites([]string{tt.suite})
		if err != nil {
			t.Fatal(err)
		}
		if got := s[0].cpusOn(tt.pin, &tt.o); !slices.Equal(got, tt.want) {
			t.Errorf("%s on %s with %v: got %v, want %v", tt.suite, tt.pin.Version, tt.o, got, tt.want)
		}
	}
}

// TestResume interrupts a run, and checks that only what passed is kept, and
// only for the same toolchain.
func TestResume(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c := &cell{goTree: &goTree{pin: release.Pins()[0], version: "one"}, suite: suites[0], cpu: hostCPU}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ran := ""
	var jobs []job
	for _, pkg := range []string{"a", "b", "c", "d"} {
		jobs = append(jobs, job{cell: c, pkg: pkg, run: func(context.Context) (outcome, error) {
			switch ran += pkg; pkg {
			case "b":
				return outcome{}, errors.New("broken")
			case "c":
				interrupt()
			}
			return outcome{Passed: 2}, nil
		}})
	}
	o := &options{jobs: 1, resume: true}
	if err := execute(ctx, jobs, o, new(report)); err == nil || ran != "abc" {
		t.Fatalf("the interrupted run ran %q and returned %v", ran, err)
	}
	for i, tt := range []struct {
		version string
		resume  bool
		want    string
	}{{"one", true, "bcd"}, {"one", true, "b"}, {"two", true, "abcd"}, {"two", false, "abcd"}} {
		c.version, o.resume, ran = tt.version, tt.resume, ""
		r, out := new(report), new(strings.Builder)
		if err := errors.Join(execute(t.Context(), jobs, o, r), r.publish("", out)); err != nil {
			t.Fatal(err)
		}
		if ran != tt.want || !strings.HasSuffix(out.String(), "default b (set-up)\n6 passed, 1 failed\n") {
			t.Errorf("run %d ran %q, want %q, and printed\n%s", i, ran, tt.want, out)
		}
	}
}

func TestSkipFile(t *testing.T) {
	skips, err := parseSkips(skipFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range skips {
		if _, err := release.Lookup(s.release); err != nil && s.release != "all" {
			t.Errorf("%s: %v", s.test, err)
		}
		if _, err := release.Lookup(s.lender); err != nil && s.lender != "" {
			t.Errorf("%s: %v", s.test, err)
		}
		// Only these suites have a setting that stock Go can run in.
		if !slices.Contains([]string{"std", "lang"}, s.suite) {
			t.Errorf("%s is listed for the suite %s", s.test, s.suite)
		}
	}
	for _, bad := range []string{"std all os TestX stock:", "std all os TestX flaky: now and then"} {
		if _, err := parseSkips(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestBorrowedTests(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	root := t.TempDir()
	if err := (release.Tree{"src/a.go": []byte("own")}).Write(root); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second time, the view is in the cache
		view, err := viewWith(root, "go1.1", release.Tree{"test/a.go": []byte("borrowed")})
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{view + "/src/a.go": "own", view + "/test/a.go": "borrowed", root + "/test/a.go": ""} {
			if got, _ := os.ReadFile(name); string(got) != want {
				t.Errorf("%s holds %q, want %q", name, got, want)
			}
		}
	}

	lang, err := lookupSuites([]string{"lang"})
	if err != nil {
		t.Fatal(err)
	}
	c := &cell{goTree: &goTree{pin: release.Pins()[0]}, suite: lang[0]}
	own := c.skipsOf(testdirDriver)
	c.testDir.lender = release.Pins()[1].Minor()
	if borrowed := c.skipsOf(testdirDriver); len(borrowed) <= len(own) {
		t.Errorf("skips with the release's own tests: %q; with borrowed ones: %q", own, borrowed)
	}
}
