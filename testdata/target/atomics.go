package target

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
)

const (
	workers = 4
	rounds  = 10000
)

// contend runs work on several threads that start together.
func contend(work func(worker int)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	var waiting atomic.Int32
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			waiting.Add(1)
			await(func() bool { return waiting.Load() == workers })
			work(w)
		})
	}
	wg.Wait()
}

// await spins, to see a store as early as the hardware lets it, but also lets
// the other side run on a machine with one processor.
func await(done func() bool) {
	for spins := 1; !done(); spins++ {
		if spins%64 == 0 {
			runtime.Gosched()
		}
	}
}

type integer interface {
	int32 | uint32 | int64 | uint64 | uintptr
}

// An atomicInt is one of sync/atomic's integer types.
type atomicInt[T integer] interface {
	Load() T
	Store(T)
	Add(T) T
	Swap(T) T
	CompareAndSwap(old, new T) bool
	And(T) T
	Or(T) T
}

// A word gives one operation on one of those types the same shape for all.
// Values are truncated on the way in, and zero-extended on the way out.
type word struct {
	bits               int
	load               func() uint64
	store              func(uint64)
	add, swap, and, or func(uint64) uint64
	cas                func(old, new uint64) bool
}

func (w word) mask() uint64 { return 1<<w.bits - 1 }

func wordOf[T integer](a atomicInt[T]) word {
	w := word{bits: 8 * int(unsafe.Sizeof(T(0)))}
	widen := func(op func(T) T) func(uint64) uint64 {
		return func(x uint64) uint64 { return uint64(op(T(x))) & w.mask() }
	}
	w.load = func() uint64 { return uint64(a.Load()) & w.mask() }
	w.store = func(x uint64) { a.Store(T(x)) }
	w.cas = func(old, new uint64) bool { return a.CompareAndSwap(T(old), T(new)) }
	w.add, w.swap, w.and, w.or = widen(a.Add), widen(a.Swap), widen(a.And), widen(a.Or)
	return w
}

// eachWidth runs check on a zero of each type. The two 32-bit ones share a
// doubleword, and whatever is not under test must stay as it was.
func eachWidth(t *testing.T, check func(t *testing.T, w word)) {
	var v struct {
		i64 atomic.Int64
		i32 atomic.Int32
		u32 atomic.Uint32
		u64 atomic.Uint64
		ptr atomic.Uintptr
	}
	words := map[string]word{
		"int32": wordOf(&v.i32), "uint32": wordOf(&v.u32), "int64": wordOf(&v.i64), "uint64": wordOf(&v.u64), "uintptr": wordOf(&v.ptr),
	}
	const canary = 0xa5c3_96e1
	for name, w := range words {
		for _, other := range words {
			other.store(canary)
		}
		w.store(0)
		t.Run(name, func(t *testing.T) { check(t, w) })
		for otherName, other := range words {
			if otherName != name && other.load() != canary {
				t.Errorf("operations on the %s changed the %s to %#x", name, otherName, other.load())
			}
		}
	}
}

// step has bits in both halves of any width, so that sums carry and change sign.
const step = 0x9e37_79b9_7f4a_7c15

func checkAtomicAdd(t *testing.T) {
	eachWidth(t, func(t *testing.T, w word) {
		// Each multiple of step is returned once, in whatever order.
		var sums [workers]uint64
		contend(func(worker int) {
			for range rounds {
				sums[worker] += w.add(step)
			}
		})
		var last, want uint64
		for range workers * rounds {
			last = (last + step) & w.mask()
			want += last
		}
		if got := total(sums); got != want || w.load() != last {
			t.Errorf("results sum to %#x and end at %#x, want %#x and %#x", got, w.load(), want, last)
		}
	})
}

func total(sums [workers]uint64) (sum uint64) {
	for _, s := range sums {
		sum += s
	}
	return sum
}

func checkAtomicSwap(t *testing.T) {
	eachWidth(t, func(t *testing.T, w word) {
		// All that goes in comes out once.
		var in, out [workers]uint64
		contend(func(worker int) {
			for i := range rounds {
				x := uint64(i*workers+worker) * step & w.mask()
				in[worker] += x
				out[worker] += w.swap(x)
			}
		})
		if got := total(out) + w.load(); got != total(in) {
			t.Errorf("swapped out %#x in all, but swapped in %#x", got, total(in))
		}
	})
}

func checkAtomicCompareAndSwap(t *testing.T) {
	eachWidth(t, func(t *testing.T, w word) {
		contend(func(int) {
			for range rounds {
				for old := w.load(); !w.cas(old, old+step); old = w.load() {
				}
			}
		})
		n := uint64(workers * rounds)
		want := n * step & w.mask()
		if w.load() != want {
			t.Errorf("ended at %#x, want %#x", w.load(), want)
		}
		for bit := range w.bits {
			if w.cas(want^1<<bit, 0) || w.load() != want {
				t.Fatalf("the comparison ignores bit %d", bit)
			}
		}
	})
}

func checkAtomicAndOr(t *testing.T) {
	eachWidth(t, func(t *testing.T, w word) {
		// Each worker owns some bits, and must find them as it left them.
		contend(func(worker int) {
			mine := uint64(0x1111_1111_1111_1111) << worker & w.mask()
			for range rounds {
				if old := w.or(mine); old&mine != 0 {
					t.Errorf("Or(%#x) found %#x", mine, old)
					return
				}
				if old := w.and(^mine); old&mine != mine {
					t.Errorf("And(^%#x) found %#x", mine, old)
					return
				}
			}
		})
	})
}

func checkAtomicLoadStore(t *testing.T) {
	eachWidth(t, func(t *testing.T, w word) {
		// Every value stored has all its bytes alike.
		ones := w.mask() / 0xff
		contend(func(worker int) {
			for i := range rounds {
				if i%64 == 0 {
					runtime.Gosched() // so that readers and writers overlap on any machine
				}
				if worker%2 == 0 {
					w.store(uint64(byte(i+worker)) * ones)
				} else if x := w.load(); x != x&0xff*ones {
					t.Errorf("loaded %#x, which is torn", x)
					return
				}
			}
		})
	})
}

// checkAtomicPointers pushes on a shared stack, while the collector runs, and
// counts under an atomic.Bool and through an atomic.Value.
func checkAtomicPointers(t *testing.T) {
	type node struct {
		next  *node
		value int
	}
	var top, spare atomic.Pointer[node]
	var busy atomic.Bool
	var boxed atomic.Value
	boxed.Store(0)
	guarded := 0
	contend(func(worker int) {
		for i := range rounds {
			n := spare.Swap(&node{value: 1})
			if n == nil {
				n = &node{value: 1}
			}
			for n.next = top.Load(); !top.CompareAndSwap(n.next, n); n.next = top.Load() {
			}
			for old := boxed.Load(); !boxed.CompareAndSwap(old, old.(int)+1); old = boxed.Load() {
			}
			await(func() bool { return !busy.Swap(true) })
			guarded++
			busy.Store(false)
			if i == worker*rounds/workers {
				runtime.GC()
			}
		}
	})
	pushed := 0
	for n := top.Load(); n != nil && pushed <= workers*rounds; n = n.next {
		pushed += n.value
	}
	if want := workers * rounds; pushed != want || guarded != want || boxed.Load() != want {
		t.Errorf("counted %d by Pointer, %d by Bool and %d by Value, want %d", pushed, guarded, boxed.Load(), want)
	}
}
