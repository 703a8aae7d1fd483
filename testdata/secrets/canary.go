package main

import "encoding/binary"

// canaries returns a job for each kind of leak, which the test must find, and
// one that leans on the runtime and in which it must find nothing.
func canaries() []job {
	canary := func(name string, f func(uint64)) job {
		return job{"canary/" + name, anyBytes(8), whole(func(secret []byte) { f(binary.BigEndian.Uint64(secret)) })}
	}
	return []job{
		canary("branch", secretBranch),
		canary("index", secretIndex),
		canary("prefetch", secretPrefetch),
		canary("mulld", secretMulld),
		canary("mulhd", secretMulhd),
		canary("mulhdu", secretMulhdu),
		canary("mulli", secretMulli),
		canary("divd", secretDivd),
		canary("divwu", secretDivwu),
		canary("fdiv", secretFdiv),
		canary("clean", func(x uint64) { allocate(x, 100) }),
	}
}

func secretBranch(x uint64)
func secretIndex(x uint64)
func secretPrefetch(x uint64)
func secretMulld(x uint64)
func secretMulhd(x uint64)
func secretMulhdu(x uint64)
func secretMulli(x uint64)
func secretDivd(x uint64)
func secretDivwu(x uint64)
func secretFdiv(x uint64)

// Sink takes results, so that the compiler drops no work.
var Sink []uint64

// allocate grows the heap, and leaves copies of x on it and on the stack.
func allocate(x uint64, depth int) {
	if depth > 0 {
		Sink = append(make([]uint64, 100*depth), x)
		allocate(x, depth-1)
	}
}
