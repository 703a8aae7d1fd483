package ci

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/qemuplugin"
)

var secretJobs = flag.String("secret-jobs", "", "trace only the jobs of testdata/secrets that match")

// excused are the functions that branch on public values which follow from a
// secret. They are not traced, nor is what they call.
var excused = []string{
	// They move the public key into big.Ints and out of them.
	"crypto/ecdsa.pointToAffine",
	"crypto/ecdsa.pointFromAffine",
	// It counts the bits of the digest and of the signature's r.
	"crypto/internal/fips140/bigmod.(*Nat).SetOverflowingBytes",
	// It drops the leading zeros of r and s.
	"crypto/ecdsa.encodeSignature",
	// It samples the matrix by rejection, from a seed that is part of the public key.
	"crypto/internal/fips140/mlkem.sampleNTT",
}

// planted is what each canary leaks.
var planted = map[string]leak{
	"branch":   {leakBranch, "main.secretBranch"},
	"index":    {leakAddress, "main.secretIndex"},
	"prefetch": {leakAddress, "main.secretPrefetch"},
	"mulld":    {leakMultiply, "main.secretMulld"},
	"mulhd":    {leakMultiply, "main.secretMulhd"},
	"mulhdu":   {leakMultiply, "main.secretMulhdu"},
	"mulli":    {leakMultiply, "main.secretMulli"},
	"divd":     {leakDivide, "main.secretDivd"},
	"divwu":    {leakDivide, "main.secretDivwu"},
	"fdiv":     {leakDivide, "main.secretFdiv"},
}

// docs/constant-time.md says what this shows, and how.
func TestCPUConstantTime(t *testing.T) {
	t.Parallel()
	s := inTestdata(t, "secrets")
	s.expect(s.moduleVariants(), "/blake2s:tuned", "/chacha20:tuned", "/chacha20poly1305:tuned", "/poly1305:tuned")
	traceSecrets(s, "-run="+*secretJobs, rsaKeys(2048, largerFirst))
}

func TestCryptoConstantTime(t *testing.T) {
	// RSA has code of its own for some sizes, so one of these is uncommon.
	traceSecrets(inTestdata(t, "secrets"), "-thorough", "-run="+*secretJobs,
		rsaKeys(1280, largerFirst), rsaKeys(2048, smallerFirst), rsaKeys(3072, smallerFirst), rsaKeys(4096, largerFirst))
}

// A version of x/crypto that the go command does not know gets no stand-in.
func TestCPUConstantTimeFallback(t *testing.T) {
	t.Parallel()
	s := shell{T: t, dir: t.TempDir()}
	s.check(os.CopyFS(s.dir, os.DirFS(inTestdata(t, "secrets").dir)))
	s.run("go", "mod", "vendor")
	for _, file := range []string{"blake2s/blake2s.go", "chacha20/chacha_generic.go", "chacha20poly1305/chacha20poly1305.go", "internal/poly1305/sum_generic.go"} {
		file = "vendor/golang.org/x/crypto/" + file
		s.write(files{file: s.read(file) + "\nfunc init() {} // another version\n"})
	}
	s.expect(s.moduleVariants(), "/chacha20:purego", "!:tuned")
	traceSecrets(s, "-run=^x/crypto/")
}

// moduleVariants says which code each imported package outside std is built from.
func (s shell) moduleVariants() string {
	return s.with("GOPPC="+testCPU).run("go", "list", "-buildvcs=false", "-deps", "-f", "{{if not .Standard}}"+variantOf+"{{end}}")
}

// traceSecrets builds and runs the program in source's directory, and has a subtest for each job.
func traceSecrets(source shell, args ...string) {
	s := shell{T: source.T, dir: source.TempDir()}
	checkout, err := filepath.Abs("..")
	s.check(err)
	plugin, err := qemuplugin.Trace.Build(s.Context(), checkout, s.dir)
	s.check(err)
	source.with("GOPPC="+testCPU).run("go", "build", "-buildvcs=false", fmt.Sprintf("-ldflags=-w -T=%#x", textAddress+0x1000), "-o", s.path("program"))
	program := s.probe("program", !cpu.Lacks(harness.PPCFixedMul))
	plugin += fmt.Sprintf(",text=%x", textAddress)
	for _, function := range excused {
		if program.LookupFunc(function) == nil {
			s.Errorf("%s is excused, but the program has no such function", function)
		}
		plugin += ",skip=" + function
	}

	cmd := s.command(slices.Concat([]string{"qemu-ppc64", "-cpu", cpu.QEMU[0], "-plugin", plugin, "program"}, args)...)
	cmd.Stderr = s.Output()
	out, err := cmd.Output()
	s.check(err)
	canaries, others := 0, 0
	for _, job := range strings.Split(string(out), "job ")[1:] {
		name, runs, _ := strings.Cut(job, "\n")
		traces := strings.Split(runs, "trace\n")[1:]
		want := map[leak]bool{}
		if canary, ok := strings.CutPrefix(name, "canary/"); !ok {
			others++
		} else if l, ok := planted[canary]; ok {
			canaries++
			if l.kind != leakMultiply || cpu.Lacks(harness.PPCFixedMul) {
				want[l] = true
			}
		}
		s.Run(name, func(t *testing.T) {
			if len(traces) < 2 {
				t.Fatalf("%d traces", len(traces))
			}
			found := shell{T: t}.leaks(program, traces)
			for l := range want {
				if found[l] == "" {
					t.Errorf("the %s in %s was not found", l.kind, l.function)
				}
				delete(found, l)
			}
			if len(found) > 0 {
				t.Errorf("on %s, these depend on a secret:\n%s", testCPU, describe(found))
			}
		})
	}
	if canaries != len(planted) || others == 0 {
		s.Errorf("%d of %d canaries ran, and %d other jobs", canaries, len(planted), others)
	}
}

// A primeOrder is the same for all keys of a job. Loading a key allocates by
// which prime is larger, and that would move what the operation allocates.
type primeOrder bool

const largerFirst, smallerFirst primeOrder = true, false

// rsaKeys returns four keys as testdata/secrets takes them. Of their primes two
// are random, one is nearly all ones and one nearly all zeros.
func rsaKeys(bits int, order primeOrder) string {
	source := rand.NewChaCha8([32]byte{})
	// prime fills all but the first and the last 8 bytes with pattern, if there is one.
	prime := func(pattern ...byte) string {
		b := make([]byte, bits/16)
		for {
			source.Read(b)
			b[0] |= 0xc0
			b[len(b)-1] |= 1
			copy(b[8:len(b)-8], slices.Repeat(pattern, len(b)))
			if p := new(big.Int).SetBytes(b); p.ProbablyPrime(0) {
				return p.Text(16)
			}
		}
	}
	key := func(p, q string) string {
		if order == largerFirst {
			return max(p, q) + min(p, q)
		}
		return min(p, q) + max(p, q)
	}
	first, second, ones, zeros := prime(), prime(), prime(0xff), prime(0)
	return strings.Join([]string{key(first, second), key(ones, zeros), key(first, ones), key(second, zeros)}, ",")
}
