package target

// These check the guarantees of https://go.dev/ref/mem. An x86 host that runs
// QEMU orders all but a store and a later load by itself, so most can fail only
// on a board. The tests of the generated barriers stand in for them there.

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// A message is plain data that spans several cache lines.
type message [5][16]int

func (m *message) write(n int) {
	for i := range m {
		m[i][0] = n
	}
}

func (m *message) is(n int) bool {
	for i := range m {
		if m[i][0] != n {
			return false
		}
	}
	return true
}

// pair runs two functions at once.
func pair(a, b func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var wg sync.WaitGroup
	wg.Go(a)
	wg.Go(b)
	wg.Wait()
}

// checkStoreBuffering has each side store its own flag and load the other's.
// Atomics are sequentially consistent, so at least one side sees a flag set.
func checkStoreBuffering(t *testing.T) {
	const n = rounds / 5
	var flags [2][n]atomic.Int32
	var saw [2][n]int32
	var reached [2]atomic.Int32
	side := func(me int) func() {
		return func() {
			for i := range int32(n) {
				reached[me].Store(i + 1)
				// Wait a little for the other side, which may have no processor.
				for spins := 0; spins < 2000 && reached[1-me].Load() <= i; spins++ {
				}
				flags[me][i].Store(1)
				saw[me][i] = flags[1-me][i].Load()
			}
		}
	}
	pair(side(0), side(1))
	for i := range n {
		if saw[0][i]+saw[1][i] == 0 {
			t.Fatalf("round %d: both loads passed the other side's store", i)
		}
	}
}

// An edge is a way for what comes before signal to happen before what follows wait.
type edge func() (signal, wait func())

var edges = map[string]edge{
	"send": func() (signal, wait func()) {
		c := make(chan struct{}, 1)
		return func() { c <- struct{}{} }, func() { <-c }
	},
	"close": func() (signal, wait func()) {
		c := make(chan struct{})
		return func() { close(c) }, func() { <-c }
	},
	"unbuffered receive": func() (signal, wait func()) {
		c := make(chan struct{})
		return func() { <-c }, func() { c <- struct{}{} }
	},
	"receive from a full buffer": func() (signal, wait func()) {
		c := make(chan struct{}, 1)
		c <- struct{}{}
		return func() { <-c }, func() { c <- struct{}{} }
	},
	"Mutex": func() (signal, wait func()) {
		mu := new(sync.Mutex)
		mu.Lock()
		return mu.Unlock, mu.Lock
	},
	"RWMutex": func() (signal, wait func()) {
		mu := new(sync.RWMutex)
		mu.Lock()
		return mu.Unlock, mu.RLock
	},
	"WaitGroup": func() (signal, wait func()) {
		wg := new(sync.WaitGroup)
		wg.Add(1)
		return wg.Done, wg.Wait
	},
	"atomic store": func() (signal, wait func()) {
		flag := new(atomic.Bool)
		return func() { flag.Store(true) }, func() { await(flag.Load) }
	},
	"atomic update": func() (signal, wait func()) {
		n := new(atomic.Int64)
		return func() { n.Add(1) }, func() { await(func() bool { return n.CompareAndSwap(1, 2) }) }
	},
}

func checkMessagePassing(t *testing.T) {
	for name, newEdge := range edges {
		trials := make([]struct {
			message
			signal, wait func()
		}, rounds/10)
		for i := range trials {
			trials[i].signal, trials[i].wait = newEdge()
		}
		stale := 0
		pair(func() {
			for i := range trials {
				trials[i].write(i + 1)
				trials[i].signal()
			}
		}, func() {
			for i := range trials {
				if trials[i].wait(); !trials[i].is(i + 1) {
					stale++
				}
			}
		})
		if stale > 0 {
			t.Errorf("%s: %d of %d messages were stale", name, stale, len(trials))
		}
	}
}

// A semaphore is a channel used as a lock.
type semaphore chan struct{}

func (s semaphore) Lock()   { s <- struct{}{} }
func (s semaphore) Unlock() { <-s }

func checkLocks(t *testing.T) {
	mu, rw, sem := new(sync.Mutex), new(sync.RWMutex), make(semaphore, 1)
	for name, lock := range map[string]struct{ writer, reader sync.Locker }{
		"Mutex": {mu, mu}, "RWMutex": {rw, rw.RLocker()}, "channel": {sem, sem},
	} {
		var m message
		var torn atomic.Int32
		writes := 0
		contend(func(int) {
			for i := range rounds / 10 {
				lock.writer.Lock()
				writes++
				if i%16 == 0 {
					runtime.Gosched() // so that others find the lock held
				}
				m.write(writes)
				lock.writer.Unlock()
				if i%16 == 8 {
					runtime.Gosched()
				}
				lock.reader.Lock()
				if !m.is(writes) {
					torn.Add(1)
				}
				lock.reader.Unlock()
			}
		})
		if want := workers * rounds / 10; writes != want || torn.Load() > 0 {
			t.Errorf("%s: %d writes of %d, and %d torn reads", name, writes, want, torn.Load())
		}
	}
}

func checkOnce(t *testing.T) {
	trials := make([]struct {
		once sync.Once
		message
		calls int
	}, rounds/5)
	contend(func(int) {
		for i := range trials {
			trial := &trials[i]
			trial.once.Do(func() {
				trial.calls++
				trial.write(i + 1)
			})
			if trial.calls != 1 || !trial.is(i+1) {
				t.Errorf("Do returned after %d calls, or before the first had ended", trial.calls)
				return
			}
		}
	})
}
