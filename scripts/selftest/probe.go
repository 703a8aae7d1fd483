//go:build linux && ppc64

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// The instructions about which the sources on some core disagree, or which
// QEMU's model traps. As data they leave the program legal on every core. Each
// reads R3, a pointer to aligned scratch memory, or F1, and writes R5, F2 or V2.
var probes = []struct {
	name string
	word uint32
}{
	{"isel", 0x7ca3181e}, {"popcntb", 0x7c6500f4}, {"popcntd", 0x7c6503f4}, {"bpermd", 0x7c6519f8},
	{"lbarx", 0x7ca01868}, {"lharx", 0x7ca018e8},
	{"cmpb", 0x7c651bf8}, {"ldbrx", 0x7ca01c28}, {"stdbrx", 0x7c601d28}, {"prtyd", 0x7c650174}, {"divde", 0x7ca31b52},
	{"fsqrt", 0xfc40082c}, {"fsqrts", 0xec40082c}, {"fre", 0xfc400830}, {"frsqrtes", 0xec400834},
	{"friz", 0xfc400b50}, {"fcfids", 0xec400e9c}, {"fcfidu", 0xfc400f9c}, {"fctiduz", 0xfc400f5e}, {"fcpsgn", 0xfc410810}, {"lfiwax", 0x7c401eae},
	{"vor", 0x10400484},
	{"vabsdub (e6500)", 0x10400403}, {"mvidsplt (e6500)", 0x7c4318dc}, {"lvtlx (e6500)", 0x7c401c8a},
}

// A sigaction is the kernel's.
type sigaction struct{ handler, flags, restorer, mask uintptr }

// trapHandler returns a SIGILL handler that makes runCode return true.
func trapHandler() uintptr
func runCode(code, scratch *byte) (trapped bool)
func dcbz_ppcguarded(p *byte)
func frsqrte(x float64) float64

func must(err error) {
	if err != nil && err != syscall.Errno(0) {
		log.Fatal(err)
	}
}

func newPage() []byte {
	page, err := syscall.Mmap(-1, 0, os.Getpagesize(), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	must(err)
	return page
}

func setSIGILL(action sigaction) (old sigaction) {
	_, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGILL), uintptr(unsafe.Pointer(&action)), uintptr(unsafe.Pointer(&old)), 8, 0, 0)
	must(errno)
	return old
}

func probeInstructions() {
	const (
		copies    = 256
		blr       = 0x4e800020
		saSiginfo = 0x4
		saOnstack = 0x8000000
	)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer setSIGILL(setSIGILL(sigaction{handler: trapHandler(), flags: saSiginfo | saOnstack, mask: ^uintptr(0)}))

	scratch := newPage()
	for _, p := range probes {
		// Linux makes the instruction cache agree with a page when it first becomes executable.
		code := newPage()
		copy(code, binary.BigEndian.AppendUint32(bytes.Repeat(binary.BigEndian.AppendUint32(nil, p.word), copies), blr))
		must(syscall.Mprotect(code, syscall.PROT_READ|syscall.PROT_EXEC))
		if runCode(&code[0], &scratch[0]) {
			fmt.Printf("%-18s traps\n", p.name)
			continue
		}
		ns := timeOf(5*time.Millisecond, func(n int) {
			for range n {
				runCode(&code[0], &scratch[0])
			}
		})
		fmt.Printf("%-18s runs, %.1f ns\n", p.name, ns/copies)
	}
}

func dcbzSize() int {
	page := newPage()
	for i := range page {
		page[i] = 1
	}
	dcbz_ppcguarded(&page[0])
	return bytes.Count(page, []byte{0})
}

// estimateBits sweeps two binades, after which the estimate repeats.
func estimateBits() float64 {
	worst := 0x1p-53
	for x := 1.0; x < 4; x += 0x1p-16 {
		// Squaring doubles the relative error, and avoids the Sqrt that depends on it.
		e := frsqrte(x)
		worst = max(worst, math.Abs(e*e*x-1)/2)
	}
	return -math.Log2(worst)
}
