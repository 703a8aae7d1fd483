// Bench runs the jobs whose names match its argument under plugin/count.c.
//
// For each it prints "job NAME BYTES REPS", and the plugin prints a count before
// and after each of six rounds: one of no operations, and five of REPS.
// The first job does nothing, and shows the cost of this program's loop.
package main

import (
	"fmt"
	"os"
	"regexp"
	"syscall"

	"bench/jobs"
)

// extra holds the jobs that need a module, which gccgo cannot build.
var extra []jobs.Job

func main() {
	filter := regexp.MustCompile(os.Args[1])
	measure(jobs.Job{Name: "Nothing", Reps: 100000, Setup: func() func() { return func() {} }})
	for _, j := range append(jobs.All(), extra...) {
		if filter.MatchString(j.Name) {
			measure(j)
		}
	}
}

func measure(j jobs.Job) {
	fmt.Println("job", j.Name, j.Bytes, j.Reps)
	op := j.Setup()
	op() // fills pools and lazily built tables
	syscall.Getppid()
	for _, n := range [...]int{0, j.Reps, j.Reps, j.Reps, j.Reps, j.Reps} {
		repeat(op, n)
		syscall.Getppid()
	}
}

//go:noinline
func repeat(op func(), n int) {
	for ; n > 0; n-- {
		op()
	}
}
