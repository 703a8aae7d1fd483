// Package target holds the project's own tests that run on the PowerPC. They are
// plain functions, so that go test and the self-test program can both run them.
package target

import "testing"

// Tests lists them.
var Tests = []testing.InternalTest{
	{Name: "AtomicAdd", F: checkAtomicAdd},
	{Name: "AtomicSwap", F: checkAtomicSwap},
	{Name: "AtomicCompareAndSwap", F: checkAtomicCompareAndSwap},
	{Name: "AtomicAndOr", F: checkAtomicAndOr},
	{Name: "AtomicLoadStore", F: checkAtomicLoadStore},
	{Name: "AtomicPointers", F: checkAtomicPointers},
	{Name: "StoreBuffering", F: checkStoreBuffering},
	{Name: "MessagePassing", F: checkMessagePassing},
	{Name: "Locks", F: checkLocks},
	{Name: "Once", F: checkOnce},
	{Name: "Rounding", F: checkRounding},
	{Name: "Sqrt", F: checkSqrt},
	{Name: "Conversions", F: checkConversions},
	{Name: "Soak", F: checkSoak},
}
