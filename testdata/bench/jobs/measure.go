package jobs

import (
	"fmt"
	"regexp"
	"syscall"
)

// Measure runs the jobs whose names match pattern, for plugin/count.c.
//
// For each it prints "job NAME BYTES REPS", and the plugin prints a count after
// the setup, after a round of no operations, and after each of five rounds of REPS.
// The first job does nothing, and shows the cost of the loop.
func Measure(list []Job, pattern string) {
	filter := regexp.MustCompile(pattern)
	measure(Job{Name: "Nothing", Reps: 100000, Setup: func() func() { return func() {} }})
	for _, j := range list {
		if filter.MatchString(j.Name) {
			measure(j)
		}
	}
}

func measure(j Job) {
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
