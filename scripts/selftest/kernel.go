//go:build linux && ppc64

package main

import (
	"fmt"
	"slices"
	"syscall"
)

// describeKernel prints the kernel's release, and whether Go 1.27's programs start on it.
func describeKernel() {
	var name syscall.Utsname
	must(syscall.Uname(&name))
	release := string(name.Release[:slices.Index(name.Release[:], 0)])
	var major, minor int
	_, err := fmt.Sscanf(release, "%d.%d", &major, &minor)
	must(err)
	verdict := "new enough for Go 1.27"
	if slices.Compare([]int{major, minor}, []int{3, 13}) < 0 {
		verdict = "TOO OLD for Go 1.27, which needs Linux 3.13 or its ELFv2 support; use Go 1.26"
	}
	fmt.Printf("Linux %s: %s\n", release, verdict)
}
