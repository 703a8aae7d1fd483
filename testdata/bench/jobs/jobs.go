// Package jobs holds the work that the benchmarks measure. It keeps to the
// language and library of Go 1.18, so that gccgo can build it.
package jobs

import (
	"fmt"
	"math/rand"
	"unsafe"
)

// A Job is one operation to be measured.
type Job struct {
	Name  string // Kind/Work, then any /key=value
	Bytes int    // the size of the operation's input, or 0
	Reps  int    // how many operations make a steady count
	Setup func() (op func())
}

// gcOnly holds the jobs that need a newer library than gccgo's.
var gcOnly []Job

// All returns every job.
func All() []Job {
	var all []Job
	for _, kind := range [][]Job{generalJobs(), heldOutJobs(), floatJobs(), byteJobs(), cryptoJobs(), publicKeyJobs(), gcOnly} {
		all = append(all, kind...)
	}
	return all
}

// Sink takes the jobs' results, so that no compiler drops the work.
var Sink struct {
	Int   int
	Bool  bool
	Float float64
	Any   any
}

// A shape is the size of an input and its distance from an aligned address.
type shape struct{ n, off int }

// sized returns a job for each shape. Each is repeated over about total bytes.
func sized(name string, total int, shapes []shape, setup func(shape) func()) []Job {
	var list []Job
	for _, s := range shapes {
		s := s
		list = append(list, Job{
			Name:  fmt.Sprintf("%s/n=%d/off=%d", name, s.n, s.off),
			Bytes: s.n,
			Reps:  1 + total/(s.n+32),
			Setup: func() func() { return setup(s) },
		})
	}
	return list
}

// place returns n zero bytes that start off bytes after a multiple of 128.
func place(n, off int) []byte {
	b := make([]byte, n+128+off)
	Sink.Any = &b[0] // on the heap, b never moves
	start := int(-uintptr(unsafe.Pointer(&b[0]))%128) + off
	return b[start : start+n]
}

func seeded() *rand.Rand { return rand.New(rand.NewSource(1)) }

// words returns n made-up lower-case words, the common ones repeated as in prose.
func words(n int) []string {
	const letters = "eeeeeetttttaaaaooooiiiinnnnsssshhhrrrddllccuummwfgypbvk"
	r := seeded()
	known := make([]string, 1+n/4)
	for i := range known {
		w := make([]byte, 2+r.Intn(8))
		for j := range w {
			w[j] = letters[r.Intn(len(letters))]
		}
		known[i] = string(w)
	}
	list := make([]string, n)
	for i := range list {
		list[i] = known[r.Intn(1+r.Intn(len(known)))]
	}
	return list
}

var prose []byte

// text returns place(n, off) filled with words and spaces.
func text(n, off int) []byte {
	if prose == nil {
		for _, w := range words(8000) {
			prose = append(append(prose, w...), ' ')
		}
	}
	b := place(n, off)
	for i := 0; i < n; {
		i += copy(b[i:], prose)
	}
	return b
}

// Check ends the program if a job fails.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

func require(ok bool, otherwise string) {
	if !ok {
		panic(otherwise)
	}
}
