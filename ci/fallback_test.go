package ci

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// library has two packages that offer purego. One has POWER8 assembly, under a
// name from go_asm.h, and its portable version needs one more package.
var library = files{
	"go.mod":          "module example.com/lib\n\ngo 1.26\n",
	"vsx/asm.go":      "//go:build !purego\n\npackage vsx\n\nconst Name, reg = \"vsx-asm\", 3\n\nfunc F()\n",
	"vsx/asm_ppc64.s": "//go:build !purego\n\n#include \"go_asm.h\"\nTEXT ·F(SB),0,$0\n\tWORD $(0x7c000166+const_reg<<16)\n\tRET\n",
	"vsx/pure.go":     "//go:build purego\n\npackage vsx\n\nimport \"example.com/lib/extra\"\n\nconst Name = extra.Name\n\nfunc F() {}\n",
	"extra/extra.go":  "package extra\n\nconst Name = \"vsx-pure\"\n",
	"ok/asm.go":       "//go:build !purego\n\npackage ok\n\nconst Name = \"ok-asm\"\n\nfunc F()\n",
	"ok/asm_ppc64.s":  "//go:build !purego\n\nTEXT ·F(SB),0,$0\n\tVOR V0, V0, V0\n\tRET\n",
	"ok/pure.go":      "//go:build purego\n\npackage ok\n\nconst Name = \"ok-pure\"\n\nfunc F() {}\n",
	"cmd/main.go":     libraryUser,
}

const libraryUser = `package main

import (
	"example.com/lib/ok"
	"example.com/lib/vsx"
)

func main() { ok.F(); vsx.F(); println(ok.Name, vsx.Name) }
`

func under(dir string, content files) files {
	moved := files{}
	for name, text := range content {
		moved[dir+name] = text
	}
	return moved
}

func TestPuregoFallback(t *testing.T) {
	check := func(s shell, pkg string) {
		s.Helper()
		s = s.with("GOPPC=e6500")
		s.expect(s.run("go", "run", "-tags=other", pkg), "ok-asm vsx-pure")
		s.expect(s.run("go", "list", "-deps", "-f", "{{.ImportPath}}:{{.PPCVariant}}:{{.SFiles}}", pkg),
			"example.com/lib/vsx:purego:[]", "example.com/lib/ok::[asm_ppc64.s]", "example.com/lib/extra::[]")
		s.run("go", "vet", pkg)
	}
	t.Run("module", func(t *testing.T) {
		s := newModule(t, files{"main.go": libraryUser}).withProxy("example.com/lib", library)
		s.run("go", "mod", "tidy")
		check(s, ".")
		s.expect(s.with("GOPPC=e5500").run("go", "run", "."), "ok-pure vsx-pure")
		s.expect(s.with("GOPPC=power8").run("go", "run", "."), "ok-asm vsx-asm")

		s.with("GOPPC=e6500").run("go", "install", "example.com/lib/cmd@v1.0.0")
		installed := strings.TrimSpace(s.run("go", "env", "GOPATH")) + "/bin/linux_ppc64/cmd"
		s.expect(s.run("go", "version", "-m", installed), "GOPPC.purego=example.com/lib/vsx\n")

		s.run("go", "mod", "vendor")
		check(s.with("GOPROXY=off", "GOMODCACHE="+t.TempDir()), ".")
	})
	t.Run("workspace", func(t *testing.T) {
		content := under("lib/", library)
		maps.Copy(content, files{"main.go": libraryUser, "go.work": "go 1.26\n\nuse .\nuse ./lib\n"})
		check(newModule(t, content), ".")
	})
	t.Run("GOPATH", func(t *testing.T) {
		s := newModule(t, under("gopath/src/example.com/lib/", library))
		check(s.with("GO111MODULE=off", "GOPATH="+s.path("gopath")), "example.com/lib/cmd")
	})
}

// offering returns a package in dir that has assembly, with the Go declarations
// that it uses, unless tag is set.
func offering(dir, tag, decls, asm string) files {
	return under(dir+"/", files{
		"asm.go":      "//go:build !" + tag + "\n\npackage p\n\n" + decls + "\n\nfunc F()\n",
		"asm_ppc64.s": "//go:build !" + tag + "\n\n#include \"go_asm.h\"\n" + asm + "\n",
		"pure.go":     "//go:build " + tag + "\n\npackage p\n\nfunc F() {}\n",
	})
}

const (
	text      = "TEXT ·F(SB),0,$0\n"
	power8    = "\nMTVSRD R3, F1\nRET"
	variantOf = "{{.ImportPath}}:{{.PPCVariant}};"
)

func TestFallbackWhateverGoAsmHolds(t *testing.T) {
	const inner = "type inner struct{ a, b int64 }\n"
	s := newModule(t, files{"other/other.go": "package other\n\ntype Point struct{ X, Y int }\n\nconst N = 4\n"}).with("GOPPC=e6500")
	const other = "import \"example.com/m/other\"\n"
	var want []string
	// Each of these is legal, and is tried with and without a POWER8 instruction after it.
	for name, c := range map[string]struct{ decls, asm string }{
		"embedded": {inner + "type state struct{ x int; inner }", text + "MOVD state_inner(R3), R4"},
		"defined":  {inner + "type state inner", text + "MOVD (state_b+8)(R3), R4\nMOVD $state__size(R3), R4"},
		"imported": {other + "type state other.Point", text + "MOVD state_Y(R3), R4"},
		"divide":   {other + "const high, low = 12, other.N", text + "MOVD $(64/(const_high-const_low)), R4"},
		"string":   {`const s = "abcde"`, "DATA s<>(SB)/5, $const_s\nGLOBL s<>(SB), 8, $5\n" + text},
		"offsets":  {inner, "DATA v<>+inner_a(SB)/8, $1\nDATA v<>+inner_b(SB)/8, $2\nGLOBL v<>(SB), 8, $inner__size\n" + text + "MOVD v<>+inner_b(SB), R4"},
		"frame":    {inner + "const flags = 4", "TEXT ·F(SB),const_flags,$inner__size-0\nMOVD R3, inner_copy-inner__size(SP)"},
		"mask":     {"const m, align = 0xff00, 16", text + "PCALIGN $const_align\nRLWNM $0, R3, $const_m, R4"},
		"jump":     {inner + "const bo = 12", text + "BC const_bo, 2, inner_end\nBR inner_end\ninner_end:"},
		"macro":    {inner, "#define inner_reg R5\n#define AT(f) (f*2-f)(inner_reg)\n" + text + "MOVD AT(inner_b), R4"},
	} {
		s.write(offering(name, "purego", c.decls, c.asm+"\nRET"))
		s.write(offering(name+"8", "purego", c.decls, c.asm+power8))
		want = append(want, "/"+name+":;", "/"+name+"8:purego;")
	}
	// In these, go_asm.h says which instructions there are.
	for name, c := range map[string]struct{ decls, asm string }{
		"word":  {other + "const op = 0x7c230166 + other.N - 4", text + "WORD $const_op\nRET"},
		"spr":   {"const dscr = 3", text + "MOVD SPR(const_dscr), R3\nRET"},
		"hint":  {"const stream = 8", text + "DCBT (R3), $const_stream\nRET"},
		"ifdef": {other + "type state other.Point", text + "#ifdef state_Y" + power8 + "\n#endif\nRET"},
	} {
		s.write(offering(name, "purego", c.decls, c.asm))
		want = append(want, "/"+name+":purego;")
	}
	s.expect(s.run("go", "list", "-f", variantOf, "./..."), want...)
	s.run("go", "build", "./...")
	s.with("GOPPC=power8").run("go", "build", "./...")

	// A mistake is not hidden.
	s.write(offering("typo", "purego", inner, text+"MOVD inner_c(R3), R4\nRET"))
	s.expect(s.fail("go", "build", "./typo"), "asm_ppc64.s:5:")
}

func TestFallbackFollowsAsmflags(t *testing.T) {
	s := newModule(t, nil).with("GOPPC=e6500")
	s.write(offering("value", "purego", "", text+"MOVD $SIZE, TMP"+power8))
	s.write(offering("on", "purego", "", text+"#ifdef SIZE"+power8+"\n#endif\nRET"))
	s.write(offering("off", "purego", "", text+"#ifndef SIZE"+power8+"\n#endif\nRET"))
	s.age()
	s.expect(s.run("go", "list", "-f", variantOf, "./..."), "/on:;", "/off:purego;")
	for _, pattern := range []string{"", "./...=", "all="} {
		flag := "-asmflags=" + pattern + "-D=SIZE=4 -D TMP=R5"
		s.expect(s.run("go", "list", flag, "-f", variantOf, "./..."), "/value:purego;", "/on:purego;")
		s.run("go", "build", flag, "./...")
	}
	s.expect(s.run("go", "list", "-asmflags=all=-D=SIZE", "-f", variantOf, "./off"), "/off:;")
}

func TestFallbackTags(t *testing.T) {
	s := newModule(t, nil).with("GOPPC=e6500")
	for _, tag := range []string{"noasm", "no_asm", "math_big_pure_go", "debug"} {
		s.write(offering(tag, tag, "", text+power8))
	}
	// Here purego is about something else, and in "both" each tag turns off one file.
	s.write(offering("unrelated", "noasm", "", text+power8))
	s.write(offering("both", "noasm", "", text+power8))
	s.write(files{
		"unrelated/safe.go": "//go:build purego\n\npackage p\n",
		"both/g_ppc64.s":    "//go:build !purego\n\nTEXT more<>(SB),0,$0" + power8 + "\n",
	})
	s.age()
	for range 2 { // the second time from the cache
		s.expect(s.run("go", "list", "-f", variantOf+"{{.GoFiles}}{{.SFiles}}", "./..."), "/noasm:purego;[pure.go][]", "/no_asm:purego;",
			"/math_big_pure_go:purego;", "/unrelated:purego;[pure.go][]", "/both:purego;[pure.go][]", "/debug:;")
	}
	s.run("go", "build", "./noasm", "./no_asm", "./math_big_pure_go", "./unrelated", "./both")
}

// age gives the files of the last minute the time of an hour ago, since the
// go command caches nothing about a file that has only just been written.
func (s shell) age() {
	s.check(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, d fs.DirEntry, err error) error {
		if info, _ := os.Stat(s.path(name)); err != nil || time.Since(info.ModTime()) > time.Minute {
			return err
		}
		return os.Chtimes(s.path(name), time.Time{}, time.Now().Add(-time.Hour))
	}))
}

func TestFallbackIsCached(t *testing.T) {
	s := newModule(t, offering("p", "purego", "", text+"#include \"body.h\"\nRET")).with("GOPPC=e6500", "GOTMPDIR="+t.TempDir())
	check := func(s shell, variant string, flags ...string) {
		t.Helper()
		s.age()
		list := slices.Concat([]string{"go", "list", "-f", variantOf}, flags, []string{"./p"})
		want := fmt.Sprintf("/p:%s;", variant)
		s.expect(s.run(list...), want)
		// A probe needs a temporary directory.
		s.expect(s.with("GOTMPDIR="+s.path("missing")).run(list...), want)
	}
	s.write(files{"p/body.h": "VOR V0, V0, V0\n"})
	check(s, "")
	check(s.with("GOPPC=e5500"), "purego")
	s.write(files{"p/body.h": "MTVSRD R3, F10\n"})
	check(s, "purego")
	check(s, "", "-tags=purego")
	s.write(files{"other.s": text + "RET\n", "overlay.json": `{"Replace": {"p/asm_ppc64.s": "other.s"}}`})
	check(s, "", "-overlay=overlay.json")
}

func TestIllegalAssemblyStopsTheBuild(t *testing.T) {
	s := newModule(t, files{"main.go": "package main\n\nfunc f()\n\nfunc main() { f() }\n"}).with("GOPPC=e6500")
	for instruction, name := range map[string]string{
		"FSQRT F1, F2":        "fsqrt",
		"MTVSRD R3, F1":       "mtvsrd",
		"VCMPEQUD V1, V2, V3": "vcmpequd",
		"MOVDBR (R3), R4":     "ldbrx",
		"DCBZ (R3)":           "dcbz",
		"WORD $0xfc20082c":    "fsqrt",
		"WORD $0x14000000":    "0x14000000",
	} {
		s.write(files{"f.s": "TEXT ·f(SB),0,$0\n\tMOVD $1, R3\n\t" + instruction + "\n\tRET\n"})
		s.expect(s.fail("go", "build"), "f.s:3: illegal instruction for GOPPC=e6500: "+name, "purego", "_ppcguarded")
	}

	// The way out covers its own function and no other.
	const guarded = "TEXT ·root_ppcguarded(SB),0,$0\n\tFSQRT F1, F2\n\tRET\nTEXT local_ppcguarded<>(SB),0,$0\n\tFSQRT F1, F2\n\tRET\n"
	s.write(files{"f.s": guarded + "TEXT ·f(SB),0,$0\n\tFMOVD $0.0, F1\n\tRET\n"})
	s.run("go", "run", ".")
	s.write(files{"f.s": guarded + "TEXT ·f(SB),0,$0\n\tFSQRT F1, F2\n\tRET\n"})
	s.expect(s.fail("go", "build"), "f.s:8: illegal", "!f.s:2:")
}

func TestFIPS(t *testing.T) {
	s := newModule(t, files{"main.go": `package main

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/fips140"
	"crypto/sha512"
)

func main() {
	key := sha512.Sum512_256(nil)
	block, _ := aes.NewCipher(key[:])
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	text, err := gcm.Open(nil, nil, gcm.Seal(nil, nil, []byte("sealed"), nil), nil)
	println(fips140.Enabled(), string(text), err == nil)
}
`}).with("GOPPC=e6500")
	s.expect(s.with("GODEBUG=fips140=on").run("go", "run", "."), "true sealed true")
	snapshot := s.with("GOFIPS140=v1.0.0")
	snapshot.run("go", "build", "-o", "exe")
	s.expect(s.run("go_linux_ppc64_exec", "exe"), "true sealed true")
	s.expect(s.run("go", "version", "-m", "exe"), "GOPPC.purego=crypto/internal/fips140/v1.0.0")
}
