// Race does what its argument names, under the race detector.
package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
)

var shared int

func main() {
	map[string]func(){"racy": racy, "atomics": atomics}[os.Args[1]]()
}

func racy() {
	var wg sync.WaitGroup
	wg.Go(increment)
	wg.Go(increment)
	wg.Wait()
	fmt.Println(shared)
}

//go:noinline
func increment() { shared++ }

// atomics passes 32-bit arguments and results to the race runtime, where the
// wrong half of a doubleword would show in them or in the neighbours.
func atomics() {
	v := &[3]int32{1, -2, 3}
	p := &v[1]
	fmt.Println(atomic.LoadInt32(p), atomic.AddInt32(p, -5), atomic.SwapInt32(p, 12), atomic.AndInt32(p, 6), atomic.OrInt32(p, 1),
		atomic.CompareAndSwapInt32(p, 4, 8), atomic.CompareAndSwapInt32(p, 5, 9), atomic.LoadInt32(p))
	atomic.StoreInt32(p, -1)
	fmt.Println(*v)
}
