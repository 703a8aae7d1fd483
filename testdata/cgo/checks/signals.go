package checks

/*
#include <signal.h>
void spin(int, volatile int *, _Bool);
int surviveFault(void);
int surviveFaultAlone(void);
extern _Bool handlerCameFirst;
void traceback(void *);
void symbolize(void *);
int takeSamples(void);
*/
import "C"

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

// inC raises sig in C, on Go's thread or one of C's, and stays there until wait returns.
func inC(sig syscall.Signal, onOwnThread bool, wait func()) {
	var done atomic.Int32
	go func() {
		wait()
		done.Store(1)
	}()
	C.spin(C.int(sig), (*C.int)(unsafe.Pointer(&done)), C._Bool(onOwnThread))
}

// signalsInC hangs unless a signal that arrives in C reaches Go.
func signalsInC() bool {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	defer signal.Stop(signals)
	var seen atomic.Int32
	for _, onOwnThread := range []bool{false, true} {
		inC(syscall.SIGUSR1, onOwnThread, func() {
			<-signals
			runtime.GC()
			seen.Add(1)
		})
	}
	return seen.Load() == 2
}

func faultInC() bool { return C.surviveFaultAlone() == 1 }

// forwarded is false where C's constructors run after Go has started, or not at all.
func forwarded() bool { return bool(C.handlerCameFirst) && C.surviveFault() == 1 }

var nowhere *int

func faultInGo() (recovered bool) {
	defer func() { _, recovered = recover().(runtime.Error) }()
	return *nowhere == 0
}

// profile samples C code on Go's thread, then on one of C's.
func profile() bool {
	runtime.SetCgoTraceback(0, C.traceback, nil, C.symbolize)
	for _, onOwnThread := range []bool{false, true} {
		var packed bytes.Buffer
		if pprof.StartCPUProfile(&packed) != nil {
			return false
		}
		C.takeSamples()
		inC(0, onOwnThread, func() {
			for n, start := C.int(0), time.Now(); n < 5 && time.Since(start) < time.Minute; n += C.takeSamples() {
				time.Sleep(20 * time.Millisecond)
			}
		})
		pprof.StopCPUProfile()
		r, err := gzip.NewReader(&packed)
		if err != nil {
			return false
		}
		if text, _ := io.ReadAll(r); !bytes.Contains(text, []byte("sampledInC")) {
			return false
		}
	}
	return true
}
