package ci

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// boundedRoutines are the assembly routines that need no test of their yielding.
var boundedRoutines = slices.Concat(
	// They do a fixed amount of work.
	strings.Fields(`aes.encryptAsm aes.decryptAsm aes.expandKeyAsm aes.encryptSingle aes.encryptBatch aes.decryptBatch aes.subWord
		gcm.fillTables sha3.keccakF1600PPC
		atomic.Xchg8 atomic.Or8 atomic.And8 ppctest.Tripwire ppctest.tripped ppctest.trippedCode`),
	strings.Fields(`mlkem.forward mlkem.inverse mlkem.reduce mlkem.prepare mlkem.dot3 mlkem.dot4 mlkem.spreadNoise
		mlkem.acceptReduced mlkem.encode12 mlkem.decode12 mlkem.compress1 mlkem.compress4 mlkem.compress5 mlkem.compress10
		mlkem.compress11 mlkem.decompress1 mlkem.decompress4 mlkem.decompress5 mlkem.decompress10 mlkem.decompress11`),
	strings.Fields(`narrow.p224Mul narrow.p224Square narrow.p224Double narrow.p224AddAffine
		narrow.p256Mul narrow.p256Square narrow.p256Double narrow.p256AddAffine
		narrow.p384Mul narrow.p384Square narrow.p384Double narrow.p384AddAffine
		narrow.p521Mul narrow.p521Square narrow.p521Double narrow.p521AddAffine
		field.narrowMul field.narrowSquare edwards25519.narrowDouble edwards25519.narrowAdd ecdh.narrowLadderStep bigmod.windowShort`),
	// Their work grows with the modulus, which bigmod.maxNarrowWords limits.
	strings.Fields(`bigmod.multiplyRows bigmod.squareRows bigmod.reduceRows narrow.divideBatch narrow.lookup8 narrow.lookup16 narrow.lookup32`),
	// They run before any goroutine does.
	strings.Fields(`runtime.checkCPU runtime.probeTrapped runtime.auxValue runtime._rt0_ppc64_linux_pie
		runtime.measureZeroBlock_ppcguarded`),
	// They leave long input to a routine that is tested.
	strings.Fields(`bytealg.Compare bytealg.memequal bytealg.memequal_varlen bytealg.comparerest
		bytealg.Count bytealg.Index bytealg.IndexByte chacha20.inSteps poly1305.inSteps`),
	// The collector relies on their not yielding, on every architecture.
	strings.Fields(`runtime.memmove runtime.memclrNoHeapPointers runtime.zeroBlocks_ppcguarded`),
)

// Assembly cannot be preempted, so a new routine must either be listed above or
// get a case in TestPPCLongCallsYield.
func TestEveryRoutineYields(t *testing.T) {
	s := shell{T: t, dir: "../patches/overlay"}
	tested := s.read("src/crypto/internal/ppctest/yield_test.go")
	text := regexp.MustCompile(`(?m)^\s*TEXT\s+(?:\S*·)?(\w+)`)
	unseen := slices.Clone(boundedRoutines)
	s.check(fs.WalkDir(os.DirFS(s.dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(file); err != nil || ext != ".s" && ext != ".h" {
			return err
		}
		pkg := path.Base(path.Dir(file))
		if pkg == "_xcrypto" {
			pkg, _, _ = strings.Cut(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_")
		}
		for _, match := range text.FindAllStringSubmatch(s.read(file), -1) {
			name := pkg + "." + match[1]
			unseen = slices.DeleteFunc(unseen, func(listed string) bool { return listed == name })
			if !slices.Contains(boundedRoutines, name) && !strings.Contains(tested, strconv.Quote(name)) {
				t.Errorf("%s: no test shows that %s yields", file, name)
			}
		}
		return nil
	}))
	if len(unseen) > 0 {
		t.Errorf("listed, but not in the overlay: %v", unseen)
	}
}
