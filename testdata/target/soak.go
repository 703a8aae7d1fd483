package target

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"crypto/sha512"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// soakJobs each return a digest of their work, which depends only on the seed.
// They keep live values where an interruption could spoil them: in the stack
// slot that conversions go through, in vector registers, and half-way through a
// copy of pointers.
var soakJobs = map[string]func(rng *rand.Rand) uint64{
	"conversions": soakConversions,
	"copies":      soakCopies,
	"allocation":  soakAllocation,
	"crypto":      soakCrypto,
}

func mix(digest, x uint64) uint64 { return (digest<<5 | digest>>59 ^ x) * step }

// frameless converts in a leaf function that has no frame of its own.
//
//go:noinline
func frameless(x uint64) uint64 { return math.Float64bits(float64(int64(x))) }

// soakConversions makes no other call in its loop, so a signal must stop it.
func soakConversions(rng *rand.Rand) (digest uint64) {
	x := rng.Uint64()
	for i := range 5000 {
		x = x*step + 1
		f := float64(int64(x)>>12) / 1024
		digest = mix(digest, math.Float64bits(f)^uint64(math.Float32bits(float32(int64(x)))))
		digest = mix(digest, uint64(int64(math.Floor(f))+3*int64(math.Ceil(f))+5*int64(math.Round(f))+7*int64(math.Trunc(f))))
		digest = mix(digest, math.Float64bits(math.Copysign(math.Sqrt(float64(x)), math.Float64frombits(x))))
		if i%64 == 0 {
			digest = mix(digest, frameless(x))
		}
	}
	return digest
}

func randomBytes(rng *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(rng.Uint32())
	}
	return data
}

func soakCopies(rng *rand.Rand) (digest uint64) {
	const span = 4096
	data := randomBytes(rng, 2*span)
	for range 100 {
		n := rng.IntN(span) >> rng.IntN(8)
		a, b := data[rng.IntN(span):][:n], data[rng.IntN(span):][:n]
		digest = mix(digest, uint64(bytes.Compare(a, b)))
		copy(a, b)
		digest = mix(digest, uint64(bytes.IndexByte(a, 7)+bytes.Count(b, []byte{9})<<16+bytes.Index(data, a[n/2:min(n, n/2+9)])<<32))
		clear(b[:n/16])
	}
	for _, b := range data {
		digest = mix(digest, uint64(b))
	}
	return digest
}

func soakAllocation(rng *rand.Rand) (digest uint64) {
	type record struct {
		value *uint64
		name  []byte
		fill  [9]uint64
	}
	var records []record
	byKey := map[uint64]*record{}
	for range 300 {
		x := rng.Uint64()
		r := record{&x, make([]byte, x%300), [9]uint64{8: x}}
		digest = mix(digest, uint64(bytes.Count(r.name, []byte{0})))
		for i := range r.name {
			r.name[i] = byte(x) | 1 // for the next owner of this memory to clear
		}
		byKey[x%64] = &r
		// Slide the only pointers to the values along, under the collector.
		at := rng.IntN(len(records) + 1)
		records = append(records, record{})
		copy(records[at+1:], records[at:])
		records[at] = r
	}
	for _, r := range records {
		digest = mix(digest, *r.value+r.fill[8]*3+*byKey[*r.value%64].value*5+uint64(bytes.Count(r.name, []byte{byte(*r.value) | 1})))
	}
	return digest
}

func soakCrypto(rng *rand.Rand) uint64 {
	data := randomBytes(rng, 3000+rng.IntN(100))
	key := sha256.Sum256(data)
	block, _ := aes.NewCipher(key[:]) // the sizes are right
	gcm, _ := cipher.NewGCM(block)
	sum := sha512.Sum512(gcm.Seal(nil, data[:gcm.NonceSize()], data, nil))
	return uint64(crc32.ChecksumIEEE(append(data, sum[:]...)))
}

// checkSoak runs each job in peace, and then again and again under signals,
// profiling, preemption and the collector. The results must not change.
func checkSoak(t *testing.T) {
	const seeds = 8
	run := func(name string, seed int) uint64 { return soakJobs[name](rand.New(rand.NewPCG(uint64(seed), 0))) }
	want := map[string][]uint64{}
	for name := range soakJobs {
		for seed := range seeds {
			want[name] = append(want[name], run(name, seed))
		}
	}

	var signals, collections atomic.Int32
	defer disturb(t, &signals, &collections)()
	duration := 10 * time.Second
	if testing.Short() {
		duration = time.Second
	}
	end := time.Now().Add(duration)
	contend(func(worker int) {
		// However slow the machine, the disturbance must have been real.
		for i := worker; !t.Failed() && (time.Now().Before(end) || signals.Load() < 10 || collections.Load() < 3); i++ {
			for name := range soakJobs {
				if got := run(name, i%seeds); got != want[name][i%seeds] {
					t.Errorf("%s with seed %d gave %#x when disturbed, and %#x before", name, i%seeds, got, want[name][i%seeds])
				}
			}
		}
	})
}

// disturb counts the signals and collections that it causes until stop is called.
func disturb(t *testing.T, signals, collections *atomic.Int32) (stop func()) {
	if err := pprof.StartCPUProfile(io.Discard); err != nil {
		t.Fatal(err)
	}
	delivered := make(chan os.Signal, 1)
	signal.Notify(delivered, syscall.SIGUSR1)
	var stopped atomic.Bool
	var wg sync.WaitGroup
	wg.Go(func() {
		for !stopped.Load() {
			syscall.Kill(os.Getpid(), syscall.SIGUSR1)
			<-delivered
			signals.Add(1)
		}
	})
	wg.Go(func() {
		for !stopped.Load() {
			runtime.GC()
			collections.Add(1)
		}
	})
	return func() {
		stopped.Store(true)
		wg.Wait()
		signal.Stop(delivered)
		pprof.StopCPUProfile()
	}
}
