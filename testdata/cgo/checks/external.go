//go:build !internal

package checks

/*
#include <stdlib.h>
#include "calls.h"
static __thread long local;
static long bumpLocal(void) { return ++local; }
*/
import "C"

import (
	"fmt"
	"runtime"
)

func init() {
	external = func() string {
		return fmt.Sprintf(", thread locals %v, pointer into the library %v", threadLocals(), pointerIntoLibrary())
	}
}

// threadLocals has two of Go's threads count in turn, in one thread-local variable of C's.
func threadLocals() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	first := C.bumpLocal()
	other := make(chan C.long)
	go func() {
		runtime.LockOSThread()
		other <- C.bumpLocal()
	}()
	return first == 1 && <-other == 1 && C.bumpLocal() == 2
}

func pointerIntoLibrary() bool {
	text := [...]C.char{'1', '2', '3', 0}
	return C.parseBy(C.Parser(C.atol), &text[0]) == 123
}
