// Started prints what shows that it has started well: a greeting that takes
// relocations of each kind to put together, whether its relocated constants are
// protected, and the address of a variable.
package main

import "unsafe"

type greeter interface{ greet() string }

type greeting struct{ text *string }

func (g greeting) greet() string { return *g.text }

var (
	text            = "ran"
	someone greeter = greeting{&text}
)

// This is runtime/debug.SetPanicOnFault. That package would take much longer to build than the program.
//
//go:linkname setPanicOnFault runtime/debug.setPanicOnFault
func setPanicOnFault(bool) bool

func isProtected(p *uintptr) (faulted bool) {
	setPanicOnFault(true)
	defer func() { faulted = recover() != nil }()
	*p = 0
	return false
}

func main() {
	methods := *(**uintptr)(unsafe.Pointer(&someone))
	println(someone.greet(), "protected:", isProtected(methods), "at", &text)
}
