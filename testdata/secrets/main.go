// Secrets runs each cryptographic job under several secrets, for the plugin
// called trace. ci/constanttime_test.go builds it and compares the traces.
//
// Each run is a fork of this process, so all runs of a job start with the same
// heap, stack and runtime, and whatever differs between them is due to the
// secret. That holds as long as nothing else runs: the collector is off, there
// is one P, and the test stops the thread that would preempt.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"unsafe"
)

// A job is an operation whose trace must be the same for all its secrets.
type job struct {
	name string
	// secrets returns byte strings of one length.
	secrets func() [][]byte
	// load does what is not traced, and returns what is. It has to allocate
	// alike for all secrets.
	load func(secret []byte) func()
}

// whole is the load of a job that is traced from the secret on.
func whole(f func(secret []byte)) func([]byte) func() {
	return func(secret []byte) func() { return func() { f(secret) } }
}

var (
	filter   = flag.String("run", "", "run only the canaries and the jobs that match")
	thorough = flag.Bool("thorough", false, "try more secrets")
)

func main() {
	flag.Parse()
	debug.SetGCPercent(-1)
	runtime.GOMAXPROCS(1)
	selected := regexp.MustCompile(*filter)
	jobs := slices.Concat(aesJobs(), chachaJobs(), hashJobs(), curveJobs(), rsaJobs(flag.Args()), mlkemJobs())
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return !selected.MatchString(j.name) })
	for _, j := range slices.Concat(canaries(), jobs) {
		j.run()
	}
}

func (j job) run() {
	secrets := j.secrets()
	buffer := slices.Clone(secrets[0])
	j.load(buffer)() // builds tables that are made on first use, and has QEMU translate the code
	fmt.Printf("job %s\n", j.name)
	for _, secret := range secrets {
		// Nothing in this loop may allocate in the parent, or enter the scheduler.
		copy(buffer, secret)
		child, _, errno := syscall.RawSyscall(syscall.SYS_CLONE, uintptr(syscall.SIGCHLD), 0, 0)
		if errno != 0 {
			log.Fatalf("fork: %v", errno)
		}
		if child == 0 {
			traced := j.load(buffer)
			toggleTrace()
			traced()
			toggleTrace()
			log.Fatal("the plugin, which ends a run, is missing")
		}
		var status syscall.WaitStatus
		if _, _, errno := syscall.RawSyscall6(syscall.SYS_WAIT4, child, uintptr(unsafe.Pointer(&status)), 0, 0, 0, 0); errno != 0 || status != 0 {
			log.Fatalf("%s: wait status %#x, errno %d", j.name, status, errno)
		}
	}
}

func toggleTrace() { syscall.RawSyscall(syscall.SYS_GETPPID, 0, 0, 0) }

// random returns n bytes that depend only on seed.
func random(seed, n int) []byte {
	b := make([]byte, n)
	rand.NewChaCha8([32]byte{byte(seed)}).Read(b)
	return b
}

// randoms returns the random secrets of n bytes that every job starts with.
func randoms(n int) [][]byte {
	count := 2
	if *thorough {
		count = 6
	}
	var secrets [][]byte
	for seed := range count {
		secrets = append(secrets, random(seed, n))
	}
	return secrets
}

// anyBytes returns the secrets of a job that takes any n bytes.
func anyBytes(n int) func() [][]byte {
	return func() [][]byte { return append(randoms(n), make([]byte, n), slices.Repeat([]byte{0xff}, n)) }
}

func must[T any](x T, err error) T {
	check(err)
	return x
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
