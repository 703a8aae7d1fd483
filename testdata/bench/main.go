// Bench runs the jobs whose names match its argument under plugin/count.c.
package main

import (
	"os"

	"bench/jobs"
)

// extra holds the jobs that need a module, which gccgo cannot build.
var extra []jobs.Job

func main() {
	jobs.Measure(append(jobs.All(), extra...), os.Args[1])
}
