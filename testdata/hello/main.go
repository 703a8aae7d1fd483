// Hello is the program that apply.sh tries a new toolchain on. It imports
// nothing that would take time to build.
package main

import "runtime"

func main() {
	println("hello from", runtime.Version(), "on", runtime.GOOS+"/"+runtime.GOARCH)
}
