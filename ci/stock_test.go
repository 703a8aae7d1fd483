package ci

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// stock returns a shell and a go command for the unpatched release: one on
// PATH, or else the one that a stock go command there switches to.
func (s shell) stock() (shell, string) {
	release, switcher := s.release(), ""
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		exe := filepath.Join(dir, "go")
		out, _ := s.command(exe, "env", "GOVERSION", "GOPPCHASH").Output()
		switch version, isStock := strings.CutSuffix(string(out), "\n\n"); {
		case isStock && version == release:
			return s, exe
		case isStock:
			switcher = exe
		}
	}
	if switcher == "" {
		s.Fatal("this test needs a stock Go on PATH")
	}
	return s.with("GOTOOLCHAIN=" + release), switcher
}

// pristine returns the GOROOT of the unpatched release.
func (s shell) pristine() string {
	stock, goCommand := s.stock()
	return strings.TrimSpace(stock.stdout(goCommand, "env", "GOROOT"))
}

var (
	bytesOrRelocation = regexp.MustCompile(`^\t(0x\w+( [0-9a-f]{2})+ |rel )`)
	positionHash      = regexp.MustCompile(`#[\w+/=]+#`) // in the names of inlined closures
)

// machineCode returns the set of functions in the packages and their imports,
// each as its name, a newline, and its bytes and relocations.
func (s shell) machineCode(goCommand string, packages []string) map[string]bool {
	functions := map[string]bool{}
	var function strings.Builder
	listing := s.run(append([]string{goCommand, "build", "-gcflags=all=-S -dwarf=false", "-asmflags=all=-S"}, packages...)...)
	for line := range strings.Lines(listing + "end\n") {
		if line[0] != '\t' {
			functions[positionHash.ReplaceAllString(function.String(), "")] = true
			function.Reset()
			if name, _, ok := strings.Cut(line, " STEXT"); ok {
				function.WriteString(name + "\n")
			}
		} else if function.Len() > 0 && bytesOrRelocation.MatchString(line) {
			function.WriteString(line)
		}
	}
	return functions
}

// mended matches the functions in which stock Go applies a rule that the series fixes:
// the first counts the trailing zeros of a byte, and the others truncate a right shift.
var mended = regexp.MustCompile(`^(runtime\.adjustpointers|net/netip\.appendHex|crypto/tls\.decodeInnerClientHello|` +
	`crypto/internal/fips140/(mldsa\.power2Round|mlkem\.sampleNTT|mlkem\.polyByteDecode\[.*\]))$`)

func sameAsStock(t *testing.T, target string, packages ...string) {
	goos, goarch, _ := strings.Cut(target, "/")
	s := newModule(t, nil)
	stock, goCommand := s.stock()
	env := []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}
	want, got := stock.with(env...).machineCode(goCommand, packages), s.with(env...).machineCode("go", packages)
	if len(want) < 1000 {
		t.Fatalf("%s: only %d functions in the listing", target, len(want))
	}
	for function := range want {
		name, _, _ := strings.Cut(function, "\n")
		if !got[function] && !(strings.HasPrefix(goarch, "ppc64") && mended.MatchString(name)) {
			t.Errorf("%s: %s differs from stock Go's", target, name)
		}
	}
}

// patched imports each package of std whose files the series touches.
var patched = []string{"runtime", "math", "hash/crc32", "crypto/tls"}

func TestStockCodeWithoutGOPPC(t *testing.T) {
	sameAsStock(t, "linux/ppc64", patched...)
}

func TestSlowStockCodeOnLittleEndian(t *testing.T) {
	sameAsStock(t, "linux/ppc64le", patched...)
}

func TestSlowStockCodeOnEveryArchitecture(t *testing.T) {
	for _, target := range []string{"aix/ppc64", "linux/amd64"} {
		sameAsStock(t, target, patched...)
	}
	for _, goarch := range strings.Fields("386 arm arm64 loong64 mips mipsle mips64 mips64le riscv64 s390x") {
		sameAsStock(t, "linux/"+goarch, "runtime", "math")
	}
	sameAsStock(t, "wasip1/wasm", "runtime", "math")
}
