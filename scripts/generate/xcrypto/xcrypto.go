// Package xcrypto generates assembly that the go command puts into packages of
// golang.org/x/crypto. The files need no build constraint, since it reads those
// of the files that they replace.
package xcrypto

import "goppc/scripts/generate/asm"

// Files returns the assembly by its paths under GOROOT.
func Files() map[string][]byte {
	return map[string][]byte{
		"src/crypto/internal/_xcrypto/blake2s.s":         blake2s(),
		"src/crypto/internal/_xcrypto/chacha20_scalar.s": chacha20(),
		"src/crypto/internal/_xcrypto/poly1305_mullw.s":  poly1305(),
	}
}

// wordIndexes returns the indexes of four words in a row, for byte-reversed
// accesses, which take no displacement. define is Op or Var.
func wordIndexes(define func(string, ...any) *asm.Value) [4]any {
	return [4]any{"R0", define("MOVD", 4), define("MOVD", 8), define("MOVD", 12)}
}

// A longFunc is a function that takes buffers of any length.
type longFunc struct {
	name     string
	argSize  int
	pointers []string // the arguments that point to the buffers
	length   string   // the one that has their length
}

// maxRun bounds the bytes between two stack checks, since assembly cannot be preempted.
const maxRun = 32 << 10

// add adds the function to file. body handles the first n bytes of the buffers,
// and leaves the arguments alone. For any more, the function starts again, which
// is where the goroutine yields. scratch is 64 bytes of the frame.
func (l longFunc) add(file *asm.File, body func(f *asm.Func, n *asm.Value, scratch asm.Mem)) {
	file.Func(l.name, l.argSize, func(f *asm.Func) {
		// With less, the assembler would leave out a leaf's stack check.
		const leastFrame = 96
		scratch := f.Local(leastFrame)

		n := f.Var("MOVD", l.length)
		f.Do("CMPU", n, maxRun)
		f.Do("BLE", "run")
		f.Set(n, "MOVD", maxRun)
		f.Label("run")
		body(f, n, scratch)

		rest := f.Var("ADD", -maxRun, f.Op("MOVD", l.length))
		f.Do("CMP", rest, 0)
		f.Do("BLE", "done")
		f.Do("MOVD", rest, l.length)
		for _, p := range l.pointers {
			f.Do("MOVD", f.Op("ADD", maxRun, f.Op("MOVD", p)), p)
		}
		f.Do("RET", "·"+l.name+"(SB)")
		f.Label("done")
	})
}
