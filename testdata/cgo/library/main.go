// Library runs the checks for host.c, as an archive or a shared library.
package main

import "C"

import "cgotest/checks"

//export RunChecks
func RunChecks() { print(checks.Run()) }

func main() {}
