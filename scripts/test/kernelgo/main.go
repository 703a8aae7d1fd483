// Kernelgo stands in for the go command in a machine, as far as runtime/race's
// cases use it. For "go run FILE.go" it starts /FILE, which was built beforehand.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"syscall"
	"time"
)

func main() {
	switch os.Args[1] {
	case "tool": // testenv asks whether the compiler exists
		fmt.Println(os.Args[0])
	case "run":
		// The case before leaves 4,094 goroutines running, and they must end while a
		// build would last. Among so many, the detector forgets accesses and misses races.
		time.Sleep(30 * time.Second)
		program := "/" + strings.TrimSuffix(os.Args[len(os.Args)-1], ".go")
		log.Fatal(syscall.Exec(program, []string{program}, os.Environ()))
	default:
		log.Fatalf("this machine cannot run %q", os.Args)
	}
}
