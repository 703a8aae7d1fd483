// Package checks crosses between Go and C in each way that depends on the CPU.
// Every build mode runs it.
package checks

/*
#include <signal.h>
double mix(long, double, float);
long callBackFromThreads(int);
void raiseAndSpin(int, volatile int *);
int surviveFault(void);
const char *compiledFor(void);
*/
import "C"

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"unsafe"
)

// Run returns a line with the result of each check.
func Run() string {
	return fmt.Sprintf("call %v, threads %v, signal %v, fault in C %v, fault in Go %v, process %v, crypto %v, C for %s\n",
		C.mix(1<<40, 0.5, 0.25) == 1<<40+0.75,
		C.callBackFromThreads(4) == 4*100*7,
		signalInC(), C.surviveFault() == 1, faultInGo(),
		len(os.Args) > 0 && os.Getenv("GOPPC") != "" && os.Getpagesize() == 4096, sealAndOpen(), C.GoString(C.compiledFor()))
}

// goCallback returns its argument, by way of the scratch slot, the vector unit and the collector.
//
//export goCallback
func goCallback(n C.long) C.long {
	big := make([]byte, 1<<16)
	big[len(big)-1] = byte(math.Sqrt(float64(n * n)))
	copy(big, big[1:])
	runtime.Gosched()
	return C.long(big[len(big)-2])
}

// signalInC has a signal arrive while C code runs.
func signalInC() bool {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	defer signal.Stop(signals)
	var seen atomic.Int32
	go func() {
		<-signals
		runtime.GC()
		seen.Store(1)
	}()
	C.raiseAndSpin(C.SIGUSR1, (*C.int)(unsafe.Pointer(&seen)))
	return seen.Load() == 1
}

// sealAndOpen runs assembly that reaches its tables differently in position-independent code.
func sealAndOpen() bool {
	key := sha256.Sum256(make([]byte, 1000))
	block, _ := aes.NewCipher(key[:])
	gcm, _ := cipher.NewGCM(block)
	sealed := gcm.Seal(nil, key[:12], make([]byte, 1000), nil)
	_, err := gcm.Open(nil, key[:12], sealed, nil)
	return err == nil && crc32.ChecksumIEEE(sealed) == 0xc520c953 // as on amd64
}

var nowhere *int

func faultInGo() (recovered bool) {
	defer func() { _, recovered = recover().(runtime.Error) }()
	return *nowhere == 0
}
