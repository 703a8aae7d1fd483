// Program runs the checks in an executable.
package main

import "cgotest/checks"

func main() { print(checks.Run()) }
