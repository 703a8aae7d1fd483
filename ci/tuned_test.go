package ci

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// withXCrypto returns a module in which a copy of what Go vendors, in the folder x,
// stands in for golang.org/x/crypto, which would need a download.
func withXCrypto(t *testing.T, content files) shell {
	s := newModule(t, content).with("GOPPC=e6500")
	s.check(os.CopyFS(s.path("x"), os.DirFS(goroot+"/src/vendor/golang.org/x/crypto")))
	s.write(files{
		"go.mod":   "module example.com/m\n\ngo 1.26\n\nrequire golang.org/x/crypto v0.0.0\n\nreplace golang.org/x/crypto => ./x\n",
		"x/go.mod": "module golang.org/x/crypto\n\ngo 1.26\n",
	})
	return s
}

// edit replaces each old in a file, which must have one.
func (s shell) edit(name, old, new string) {
	s.Helper()
	text := s.read(name)
	if !strings.Contains(text, old) {
		s.Fatalf("%s lacks %q", name, old)
	}
	s.write(files{name: strings.ReplaceAll(text, old, new)})
}

func TestTunedCodeGoesByMeaning(t *testing.T) {
	s := withXCrypto(t, nil)
	const (
		chacha = "chacha20/chacha_generic.go"
		poly   = "internal/poly1305/sum_generic.go"
		aead   = "chacha20poly1305/chacha20poly1305_generic.go"
	)
	for _, c := range []struct {
		tuned          bool
		file, old, new string
	}{
		{true, chacha, "\n", "\r\n"},
		{true, chacha, "type Cipher struct {", "// More words.\ntype Cipher struct { /* and more */\n"},
		{true, chacha, "\ntype Cipher struct", "\nfunc unrelated() int { return 1 }\n\ntype Cipher struct"},
		{true, "chacha20/chacha_ppc64x.go", "(ppc64 ||", "(sparc64 || ppc64 ||"},
		{true, "chacha20/chacha_ppc64x.s", "\nTEXT ", "\n\n// More words.\n  TEXT\t"},

		{false, chacha, "key     [8]uint32", "key     [9]uint32"},
		{false, chacha, "0x61707865", "0x61707866"},
		{false, chacha, "\ntype Cipher struct", "\nfunc init() {}\n\ntype Cipher struct"},
		{false, "chacha20/chacha_ppc64x.go", "bufSize = 256", "bufSize, more = 256, 1"},
		{false, "chacha20/chacha_ppc64x.go", "//go:noescape", ""},
		{false, "chacha20/chacha_ppc64x.s", "\tRET", "\tADD $1, R3\n\tRET"},
		{false, poly, "0x0FFFFFFC0FFFFFFC", "0xFFFFFFFC0FFFFFFC"},
		{false, poly, "\ntype macState struct", "\nfunc another() { update(nil, nil) }\n\ntype macState struct"},
		{false, aead, "s.SetCounter(1)", "s.SetCounter(2)"},
		{false, aead, "x/crypto/chacha20\"", "x/other/chacha20\""},
		{false, aead, "\nfunc writeUint64", "\nfunc writeBlocks() {}\n\nfunc writeUint64"},
	} {
		original := files{"x/" + c.file: s.read("x/" + c.file)}
		s.edit("x/"+c.file, c.old, c.new)
		out := s.run("go", "list", "-find", "-v", "-f", variantOf, "golang.org/x/crypto/"+path.Dir(c.file))
		if strings.Contains(out, ":tuned;") != c.tuned || notTuned.MatchString(out) == c.tuned {
			t.Errorf("with %q for %q in %s, want tuned to be %t:\n%s", c.new, c.old, c.file, c.tuned, out)
		}
		s.write(original)
	}
}

var notTuned = regexp.MustCompile(`is not tuned: .* fingerprint, [0-9a-f]{64}\n`)

func TestTunedCodeRuns(t *testing.T) {
	s := withXCrypto(t, files{
		"main.go": `package main

import "golang.org/x/crypto/chacha20"

func main() {
	c, _ := chacha20.NewUnauthenticatedCipher(make([]byte, 32), make([]byte, 12))
	stream := make([]byte, 300)
	c.XORKeyStream(stream, stream)
	println(stream[0], stream[1], stream[64], stream[65])
}
`})
	check := func(info []string, flags ...string) {
		t.Helper()
		s.run(append([]string{"go", "build", "-trimpath", "-o", "exe"}, flags...)...)
		s.expect(s.run("go_linux_ppc64_exec", "exe"), "118 184 159 7\n") // RFC 8439, A.1
		s.expect(s.run("go", "version", "-m", "exe"), info...)
		if strings.Contains(s.read("exe"), goroot) {
			t.Error("-trimpath leaves GOROOT in the binary")
		}
	}
	check([]string{"GOPPC.tuned=golang.org/x/crypto/chacha20\n", "!GOPPC.purego"})
	check([]string{"!GOPPC."}, "-tags=purego")
	s.edit("x/chacha20/chacha_generic.go", "type Cipher struct {", "type Cipher struct {\n\tspare int")
	check([]string{"GOPPC.purego=golang.org/x/crypto/chacha20\n", "!GOPPC.tuned"})

	s.expect(s.run("go", "list", "-f", "{{.PPCVariant}}", "vendor/golang.org/x/crypto/chacha20", "vendor/golang.org/x/crypto/chacha20poly1305",
		"vendor/golang.org/x/crypto/internal/poly1305"), "tuned\ntuned\ntuned\n")
}

// BLAKE2s has no assembly for ppc64 to replace, so the go command adds a file.
func TestModulesGetTunedBLAKE2s(t *testing.T) {
	const pkg = "golang.org/x/crypto/blake2s"
	for _, version := range []string{"v0.31.0", "v0.62.0"} {
		s := newModule(t, files{"main.go": `package main

import "golang.org/x/crypto/blake2s"

func main() {
	sum := blake2s.Sum256([]byte("abc"))
	println(sum[0], sum[1], sum[31])
}
`}).with("GOPPC=" + testCPU)
		check := func(tuned bool, flags ...string) {
			t.Helper()
			s.run(append([]string{"go", "build", "-o", "exe"}, flags...)...)
			s.expect(s.run("go_linux_ppc64_exec", "exe"), "80 140 130\n") // RFC 7693, appendix B
			not := map[bool]string{false: "!"}[tuned]
			s.expect(s.run("go", "version", "-m", "exe"), not+"GOPPC.tuned="+pkg+"\n")
			s.expect(s.run("go", "tool", "nm", "exe"), not+"hashBlocksPPC")
		}
		s.run("go", "get", pkg+"@"+version)
		check(true, "-mod=mod")
		check(true, "-trimpath")
		check(false, "-tags=purego")
		s.run("go", "vet", ".", pkg)
		s.expect(s.run("go", "test", pkg), "ok  \t"+pkg)
		s.expect(s.run("go", "test", "-cover", "-run=TestMarshal", pkg), "ok  \t"+pkg)

		s.run("go", "mod", "vendor")
		const file = "vendor/" + pkg + "/blake2s_generic.go"
		s.expect(s.read(file), "!hashBlocksPPC")
		check(true)
		s.edit(file, "v12 ^= c0", "v12 = v12 ^ c0")
		check(false)
	}
}

// This fails on the day that a new version changes what our code relies on.
func TestModulesEveryXCryptoIsTuned(t *testing.T) {
	const module, oldest = "golang.org/x/crypto", "v0.31.0"
	versions := strings.Fields(newModule(t, nil).stdout("go", "list", "-m", "-versions", module))
	first := slices.Index(versions, oldest)
	if first < 0 {
		t.Fatalf("%s is not among the versions served: %v", oldest, versions)
	}
	for _, version := range versions[first:] {
		out := inPublicModule(t, module+"@"+version).run("go", "list", "-find", "-v", "-f", variantOf,
			"./blake2s", "./chacha20", "./chacha20poly1305", "./internal/poly1305")
		if strings.Count(out, ":tuned;") != 4 {
			t.Errorf("%s is not tuned; docs/maintaining.md says what to do:\n%s", version, out)
		}
	}
}
