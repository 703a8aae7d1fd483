package ci

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/harness"
)

var instructionLine = regexp.MustCompile(`^\t0x\w+ \d+ \(.*?\)\t(\w+)`)

// listing compiles and assembles packages, and returns each function's mnemonics.
func (s shell) listing(args ...string) map[string]string {
	s.Helper()
	functions := map[string]string{}
	var name string
	for line := range strings.Lines(s.run(append([]string{"go", "build", "-gcflags=-S", "-asmflags=-S"}, args...)...)) {
		if symbol, _, ok := strings.Cut(line, " STEXT"); ok {
			name = symbol
			delete(functions, name) // a wrapper for the other ABI came first
		} else if m := instructionLine.FindStringSubmatch(line); m != nil && !slices.Contains([]string{"TEXT", "FUNCDATA", "PCDATA", "NOP"}, m[1]) {
			functions[name] = strings.TrimSpace(functions[name] + " " + m[1])
		}
	}
	return functions
}

func TestCPUCodegen(t *testing.T) {
	s := inTestdata(t, "codegen")
	functions := s.with("GOPPC=" + testCPU).listing("codegen.go")
	directive := regexp.MustCompile(`(?m)^// (want|deny) (no)?(\w+): (.*)$`)
	checked := 0
	for _, f := range regexp.MustCompile(`(?m)((?:^//.*\n)+)func (\w+)`).FindAllStringSubmatch(s.read("codegen.go"), -1) {
		// A leaf returns by a jump to the link register.
		code := regexp.MustCompile(`JMP$`).ReplaceAllString(functions["command-line-arguments."+f[2]], "RET")
		for _, d := range directive.FindAllStringSubmatch(f[1], -1) {
			if !slices.Contains(harness.POWER8.Features.Names(), d[3]) {
				t.Errorf("%s: the CPU table has no feature %q", f[2], d[3])
			}
			if slices.Contains(cpu.Features.Names(), d[3]) == (d[2] == "no") {
				continue
			}
			if checked++; code == "" || regexp.MustCompile(d[4]).MatchString(code) != (d[1] == "want") {
				t.Errorf("%s: %s %s, got %s", f[2], d[1], d[4], code)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d directives applied", checked)
	}
}

// stackCheck matches the branch that depends on the size of a frame.
var stackCheck = regexp.MustCompile(`^MOVD (ADD )?CMPU BLT `)

// compareWithStock checks that each function has the same instructions of one
// kind, after renaming, on the CPU as on POWER8. It returns them.
func compareWithStock(s shell, kind *regexp.Regexp, rename *strings.Replacer, args ...string) map[string]string {
	s.Helper()
	pick := func(code string) string {
		return rename.Replace(strings.Join(kind.FindAllString(stackCheck.ReplaceAllString(code, ""), -1), " "))
	}
	// These passes move, turn and repeat what branches there are, and make none.
	args = append([]string{"-gcflags=-S -d=ssa/goppc_bounds/off,ssa/goppc_registers/off,ssa/goppc_layout/off"}, args...)
	ours, stock := s.with("GOPPC="+testCPU).listing(args...), s.with("GOPPC=power8").listing(args...)
	picked := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(stock)) {
		if picked[name] = pick(ours[name]); picked[name] != pick(stock[name]) {
			s.Errorf("%s:\n\t%s has %s\n\tpower8 has %s", name, testCPU, picked[name], pick(stock[name]))
		}
	}
	return picked
}

// An x86 host keeps memory in order, so no run under QEMU can miss a barrier.
func TestCPUBarriers(t *testing.T) {
	s := newModule(t, files{"swap.go": "package atomic\n\nfunc swapByte(p *uint8, v uint8) uint8 { return Xchg8(p, v) }\n"})
	overlay, err := json.Marshal(map[string]files{"Replace": {goroot + "/src/internal/runtime/atomic/swap.go": s.path("swap.go")}})
	s.check(err)
	s.write(files{"overlay.json": string(overlay)})

	got := compareWithStock(s, regexp.MustCompile(`\b(\w*SYNC|L[BWD]AR|ST[BWD]CCC)\b`), strings.NewReplacer("LBAR", "LWAR", "STBCCC", "STWCCC"),
		"-overlay=overlay.json", "internal/runtime/atomic", "sync/atomic")
	for name, want := range map[string]string{
		"internal/runtime/atomic.swapByte":     "LWSYNC LWAR STWCCC ISYNC",
		"internal/runtime/atomic.Xchg8":        "LWSYNC LWAR STWCCC ISYNC",
		"internal/runtime/atomic.Or8":          "LWSYNC LWAR STWCCC LWSYNC",
		"internal/runtime/atomic.(*Uint8).And": "LWSYNC LWAR STWCCC LWSYNC",
		"sync/atomic.(*Int64).Load":            "SYNC ISYNC",
		"sync/atomic.(*Int64).Store":           "SYNC",
		"sync/atomic.(*Int64).CompareAndSwap":  "LWSYNC LDAR STDCCC LWSYNC",
	} {
		if got[name] != want {
			t.Errorf("%s has %q, want %q", name, got[name], want)
		}
	}
}

func TestCPUPanicsAndTracebacks(t *testing.T) {
	inTestdata(t, "unwind").with("GOPPC="+testCPU).run("go", "test", "unwind_test.go")
}

func TestCPUConstantTimeHasNoNewBranches(t *testing.T) {
	const fips = "crypto/internal/fips140/"
	got := compareWithStock(newModule(t, nil), regexp.MustCompile(`\bB(EQ|NE|LT|LE|GT|GE)\b`), strings.NewReplacer(), "-tags=purego",
		"crypto/subtle", "crypto/internal/constanttime", fips+"subtle", fips+"bigmod", fips+"nistec/...", fips+"edwards25519/...", fips+"mlkem", fips+"rsa")
	for _, name := range []string{"Select", "ByteEq", "Eq", "LessOrEq"} {
		if branches, ok := got["crypto/subtle.ConstantTime"+name]; !ok || branches != "" {
			t.Errorf("ConstantTime%s: found %v, with branches %q", name, ok, branches)
		}
	}
}

// Where a 64-bit multiply takes a time that varies, cryptography has none,
// whether it is inlined or instantiated elsewhere or not optimised at all.
func TestCPUSecretsMeetNoSlowMultiply(t *testing.T) {
	s := newModule(t, files{
		"go.mod":        "module user\n\ngo 1.26\n\nrequire golang.org/x/crypto v0.0.0\n\nreplace golang.org/x/crypto => ./crypto\n",
		"crypto/go.mod": "module golang.org/x/crypto\n\ngo 1.26\n",
		"crypto/mul/mul.go": `package mul

import "math/bits"

func All(x, y uint64, z int64) uint64 {
	hi, lo := bits.Mul64(x, y)
	return hi ^ lo ^ x*19 ^ y*12345 ^ uint64(uint32(x)*19) ^ x/10 ^ uint64(z/10)
}

//go:noinline
func Generic[T ~uint64](x, y T) T { return x * y }
`,
		"user.go": `package user

import "golang.org/x/crypto/mul"

func Inlined(x, y uint64, z int64) uint64 { return mul.All(x, y, z) }
func Instance(x, y uint64) uint64         { return mul.Generic(x, y) }
`,
	}).with("GOPPC=" + testCPU)
	slow := regexp.MustCompile(`\t(MULLD|MULHDU?)(CC)?\t|\tMULLW\t\$`)
	want := !cpu.Lacks(harness.PPCFixedMul)
	for _, args := range [][]string{
		{"-gcflags=-S", "."},
		{"-gcflags=-S -N -l", ".", "golang.org/x/crypto/mul"},
		{"-gcflags=-S", "-tags=purego", "crypto/internal/fips140/bigmod", "vendor/golang.org/x/crypto/internal/poly1305"},
	} {
		if found := slow.FindString(s.run(append([]string{"go", "build"}, args...)...)); (found != "") != want {
			t.Errorf("go build %q: found %q, and fixedmul is %v", args, found, want)
		}
	}
}

// QEMU cannot show erratum A-006958 either.
func TestCPUTimebaseIsReadAgain(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain}).with("GOPPC=" + testCPU)
	s.run("go", "build", "-o", "exe")
	code := s.run("go", "tool", "objdump", "-s", `^runtime\.cputicks`, "exe")
	// mftb r3; cmpwi r3,0; beq .-8
	if !regexp.MustCompile(`7c6c42a6.*\n.*2c030000.*\n.*4182fff8`).MatchString(code) {
		t.Errorf("cputicks does not read again on a zero low word:\n%s", code)
	}
}
