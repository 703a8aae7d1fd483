// Bare imports no cgo. Linked externally, it gets runtime/cgo from the linker.
package main

import "runtime"

func main() {
	if runtime.NumCgoCall() > 0 {
		println("C has started Go")
	}
}
