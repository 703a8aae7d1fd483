// Package unwind checks the panics and tracebacks of code that the compiler has
// rearranged. ci/codegen_test.go runs it.
package unwind

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// failure returns what f panics with, and the calls that lead from f to the
// panic, each with its line as counted from the start of the function.
func failure(f func()) (message string, calls []string) {
	defer func() {
		message = fmt.Sprint(recover())
		runtime.GC() // walks the stack too, and fails on a frame of the wrong size
		pcs := make([]uintptr, 32)
		frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)])
		for frame, more := frames.Next(); more && !strings.Contains(frame.Function, ".Test"); frame, more = frames.Next() {
			if _, name, ok := strings.Cut(frame.Function, "."); ok && !strings.HasPrefix(frame.Function, "runtime.") {
				calls = append(calls, fmt.Sprint(name, "+", frame.Line-firstLine[name]))
			}
		}
	}()
	f()
	return "", nil
}

func line() int {
	_, _, n, _ := runtime.Caller(1)
	return n
}

var firstLine = map[string]int{"leaf": leafLine + 3, "inner": innerLine + 2, "outer": outerLine + 2}

var leafLine = line()

//go:noinline
func leaf(p *int, s []int, i, j int) int {
	x := *p
	x += s[i]
	x /= j
	return x + outer(s, j)
}

var outerLine = line()

func outer(s []int, j int) int {
	return inner(s, j)
}

var innerLine = line()

func inner(s []int, j int) int {
	return s[j] * 3
}

func TestLeafWithoutFrame(t *testing.T) {
	for _, c := range []struct {
		p       *int
		i, j    int
		message string
		calls   []string
	}{
		{nil, 0, 1, "nil pointer", []string{"leaf+1"}},
		{new(int), 2, 1, "[2] with length 2", []string{"leaf+2"}},
		{new(int), 0, 0, "divide by zero", []string{"leaf+3"}},
		{new(int), 0, 5, "[5] with length 2", []string{"inner+1", "outer+1", "leaf+4"}},
	} {
		message, calls := failure(func() { leaf(c.p, make([]int, 2), c.i, c.j) })
		if !strings.Contains(message, c.message) || !slices.Equal(calls, c.calls) {
			t.Errorf("got %q in %v, want %q in %v", message, calls, c.message, c.calls)
		}
	}
}

//go:noinline
func gather(b []byte) byte { return b[0] + b[1] + b[3] + b[40] }

func TestFirstFailedCheckPanics(t *testing.T) {
	for length, index := range map[int]int{0: 0, 1: 1, 2: 3, 3: 3, 4: 40, 40: 40} {
		want := fmt.Sprintf("[%d] with length %d", index, length)
		if message, _ := failure(func() { gather(make([]byte, length)) }); !strings.HasSuffix(message, want) {
			t.Errorf("got %q, want %q", message, want)
		}
	}
	if got := gather(slices.Repeat([]byte{1}, 41)); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

var (
	callback func()
	table    = make([]int, 2)
	index    int
)

// Nothing but the call itself is left to take the positions of the two closures that are inlined.
//
//go:noinline
func throughClosures() {
	last := func() {
		defer func() {}() // keeps it from being inlined
		panic("here")
	}
	second := func() { last() }
	first := func() { second() }
	first()
}

func TestInlinedFramesOfAnIndirectCall(t *testing.T) {
	_, calls := failure(throughClosures)
	calls = slices.DeleteFunc(calls, func(call string) bool { return !strings.HasPrefix(call, "throughClosures") })
	if len(calls) != 4 {
		t.Errorf("got %v, want three closures and their function", calls)
	}
}

// descend has no direct call but its panic, and still needs its frame and its stack check.
//
//go:noinline
func descend() {
	if table[index]--; table[index] > 0 {
		callback()
	}
	table[1]++
}

func TestIndirectCallIsNoLeaf(t *testing.T) {
	const depth = 100000
	callback, table[0], table[1] = descend, depth, 0
	if descend(); table[1] != depth {
		t.Errorf("%d calls returned, want %d", table[1], depth)
	}
}
