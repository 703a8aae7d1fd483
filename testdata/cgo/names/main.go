// Names has no cgo but that of the standard library, which asks the C library for a host and a user.
package main

import (
	"fmt"
	"log"
	"net"
	"os/user"
	"runtime"
)

func main() {
	start := runtime.NumCgoCall()
	addresses, err := net.LookupIP("localhost")
	if err != nil {
		log.Fatal(err)
	}
	middle := runtime.NumCgoCall()
	root, err := user.LookupId("0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("loopback %v by C %v, user %s by C %v\n", addresses[0].IsLoopback(), middle > start, root.Username, runtime.NumCgoCall() > middle)
}
