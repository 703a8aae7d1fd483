package ci

// The suite called distro. None of the build systems runs here: these tests do
// to the exported series what their recipes do, as changed in docs/distributions.md.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// packaged has one program for each use of C: none, only in std, and its own.
var packaged = files{
	"seal/seal.go": `package seal

import (
	"hash/crc32"

	"golang.org/x/crypto/chacha20poly1305"
)

func Print() {
	aead, _ := chacha20poly1305.New(make([]byte, 32))
	println("sealed", crc32.ChecksumIEEE(aead.Seal(nil, make([]byte, 12), make([]byte, 1000), []byte("header"))))
}
`,
	"pure/main.go": "package main\n\nimport \"example.com/m/seal\"\n\nfunc main() { seal.Print() }\n",
	"user/main.go": `package main

import (
	"os/user"

	"example.com/m/seal"
)

func main() {
	if _, err := user.LookupId("0"); err != nil {
		panic(err)
	}
	seal.Print()
}
`,
	"c/main.go": `package main

// #include <stdlib.h>
import "C"

import "example.com/m/seal"

func main() {
	if C.atoi(C.CString("42")) == 42 {
		seal.Print()
	}
}
`,
}

// A cLibrary is a C toolchain for the target.
type cLibrary struct{ cc, sysroot, loader string }

var debianGlibc = cLibrary{"powerpc64-linux-gnu-gcc", "/usr/powerpc64-linux-gnu", "/lib64/ld64.so.1"}

func (s shell) muslFor(cpu string) cLibrary {
	cc := strings.TrimSpace(s.stdout(s.script("cc.sh"), cpu))
	return cLibrary{"'" + cc + "'", strings.TrimSpace(s.stdout(cc, "-print-sysroot")), "/lib/ld-musl-powerpc64.so.1"}
}

// A buildSystem builds packages with a Go that it has installed.
type buildSystem struct {
	shell            // in the packages' module, with the system's variables
	goCommand string // the installed one
	cpu       string
	libc      cLibrary // empty without cgo
	want      string   // what the programs print
}

func (b buildSystem) with(env ...string) buildSystem {
	b.shell = b.shell.with(env...)
	return b
}

// using turns cgo on, with the flags in CC.
func (b buildSystem) using(libc cLibrary, flags string) buildSystem {
	b.libc = libc
	return b.with("CGO_ENABLED=1", "CC="+libc.cc+" "+flags)
}

func (b buildSystem) build(flags []string, pkg string) []string {
	return slices.Concat([]string{b.goCommand, "build", "-buildvcs=false", "-trimpath", "-o", "exe"}, flags, []string{pkg})
}

// works builds each program, and checks that it is tuned, legal and right.
func (b buildSystem) works(name string, flags ...string) {
	b.Run(name, func(t *testing.T) {
		b.T = t
		for _, pkg := range []string{"./pure", "./user", "./c"} {
			if pkg == "./c" && b.libc.cc == "" {
				continue
			}
			b.run(b.build(flags, pkg)...)
			b.expect(b.run(b.goCommand, "version", "-m", "exe"), "GOPPC="+b.cpu+"\n", "!GOPPC.purego",
				"GOPPC.tuned=golang.org/x/crypto/chacha20,golang.org/x/crypto/chacha20poly1305,golang.org/x/crypto/internal/poly1305\n")
			b.run(b.goCommand, "tool", "ppcaudit", "exe")
			out, status := b.with("QEMU_LD_PREFIX="+b.libc.sysroot).try("qemu-ppc64", "-cpu", b.cpu, "exe")
			if out != b.want || status != 0 {
				t.Errorf("%s printed %q with exit status %d, want %q", pkg, out, status, b.want)
			}
		}
	})
}

// refuses checks that a build fails, and names the cause.
func (b buildSystem) refuses(name, cause string, flags ...string) {
	b.Run(name, func(t *testing.T) {
		b.T = t
		b.expect(b.fail(b.build(flags, "./user")...), cause)
	})
}

const noCgoIn126 = "Go 1.26 has no cgo on linux/ppc64"

func TestDistro(t *testing.T) {
	s := withXCrypto(t, packaged)
	s.check(os.CopyFS(s.path("sys"), os.DirFS(goroot+"/src/vendor/golang.org/x/sys")))
	s.write(files{"sys/go.mod": "module golang.org/x/sys\n\ngo 1.26\n"})
	s.run("go", "mod", "edit", "-require=golang.org/x/sys@v0.0.0", "-replace=golang.org/x/sys=./sys")
	s.run("go", "mod", "vendor")
	s.env = nil
	want := s.run("go", "run", "./pure")
	hasCgo := !strings.HasPrefix(s.release(), "go1.26")
	tree := s.builtFromExport(hasCgo)

	// system installs the parts of the tree, and sets the variables that all three do.
	system := func(t *testing.T, cpu string, parts ...string) (b buildSystem, root string) {
		root = install(t, tree, parts...)
		in := shell{t, s.dir, []string{"GOOS=linux", "GOARCH=ppc64", "GOPPC64=" + cpu, "CGO_ENABLED=0", "GOPROXY=off"}}
		return buildSystem{shell: in, goCommand: root + "/bin/go", cpu: cpu, want: want}, root
	}
	hostTools := "pkg/tool/" + strings.Join(strings.Fields(s.run("go", "env", "GOHOSTOS", "GOHOSTARCH")), "_")

	// Its host Go is built with no CPU, so here the variable names another than the tree's default.
	t.Run("OpenWrt", func(t *testing.T) {
		b, _ := system(t, "e5500", "VERSION", "go.env", "bin/go", "pkg/include", hostTools, "src")
		b = b.with("GO386=", "GOAMD64=", "GOARM=", "GOARM64=", "GOMIPS=", "GOMIPS64=",
			"CGO_CFLAGS=-Os -pipe -mcpu=e5500 -fstack-protector -D_FORTIFY_SOURCE=1", "CGO_LDFLAGS=-znow -zrelro")
		const internal = "-ldflags=all=-buildid '1' -extldflags '-Wl,-z,now -Wl,-z,relro'"
		const external = internal + " -linkmode external"
		if !hasCgo {
			b.using(b.muslFor(b.cpu), "").refuses("unchanged", noCgoIn126, external)
			b.refuses("external", "requires external (cgo) linking", external)
			b.works("internal", internal)
			return
		}
		b = b.using(b.muslFor(b.cpu), "")
		b.works("external", external)
		b.works("PIE", external, "-buildmode=pie")
	})

	t.Run("Buildroot", func(t *testing.T) {
		b, root := system(t, testCPU, "bin/go", "lib", "pkg/include", "pkg/tool", "src")
		b = b.with("GOROOT="+root, "GO111MODULE=on", "GOFLAGS=-mod=vendor", "GOBIN=", "GOTOOLDIR="+root+"/pkg/tool/linux_ppc64",
			"CGO_CFLAGS=-D_LARGEFILE_SOURCE -D_FILE_OFFSET_BITS=64 -O2 -g0 -D_FORTIFY_SOURCE=1")
		if !hasCgo {
			b.using(debianGlibc, "").refuses("unchanged", noCgoIn126)
			b.works("no cgo", "-modcacherw")
			return
		}
		b.using(debianGlibc, "").works("glibc", "-modcacherw")
		b.using(b.muslFor(b.cpu), "").works("static musl", "-tags=osusergo netgo", "-ldflags=-extldflags '-static'")
	})

	// Its GOROOT is in the target's sysroot, apart from the go command, and holds no more than
	// headers and the folders of src. A patch of its own finds the tools, as the link does here.
	t.Run("Yocto", func(t *testing.T) {
		b, native := system(t, testCPU, "bin/go", hostTools)
		sysroot := shell{T: t, dir: install(t, tree, "pkg/include", "src")}
		sysroot.run("find", "src", "-maxdepth", "1", "-type", "f", "-delete")
		sysroot.run("find", "src", "-name", "testdata", "-prune", "-exec", "rm", "-r", "{}", "+")
		sysroot.run("ln", "-s", native+"/pkg/tool", "pkg/tool")
		const ld = "-Wl,-O1 -Wl,--hash-style=gnu -Wl,--as-needed -Wl,-z,relro,-z,now"
		arch := "-m64 -mhard-float -mcpu=" + cpu.GCC + " -fstack-protector-strong -O2 -D_FORTIFY_SOURCE=2"
		ldflags := func(libc cLibrary) string {
			return "-ldflags=-I " + libc.loader + " -extldflags '" + arch + " " + ld + "'"
		}
		b = b.with("GOROOT="+sysroot.dir, "CGO_CFLAGS=-O2 -pipe -g", "CGO_LDFLAGS="+ld)
		if !hasCgo {
			b.using(debianGlibc, "").refuses("cgo", noCgoIn126)
			b.refuses("PIE", "-buildmode=pie not supported on linux/ppc64", "-buildmode=pie")
			b.refuses("shared", "-linkshared not supported on linux/ppc64", "-linkshared")
			b.works("no cgo", ldflags(debianGlibc))
			return
		}
		glibc, musl := b.using(debianGlibc, arch), b.using(b.muslFor(b.cpu), arch)
		glibc.refuses("shared", "-linkshared", "-linkshared")
		glibc.works("glibc", "-buildmode=pie", ldflags(glibc.libc))
		musl.works("musl", "-buildmode=pie", ldflags(musl.libc))
	})

	t.Run("on the board", func(t *testing.T) {
		board := shell{T: t, dir: install(t, tree, "VERSION", "go.env", "bin/linux_ppc64", "pkg/include", "pkg/tool/linux_ppc64", "src")}
		board.run("mv", "bin/linux_ppc64/go", "bin/linux_ppc64/gofmt", "bin")
		tools, err := filepath.Glob(board.path("pkg/tool/linux_ppc64/*"))
		board.check(err)
		board.run(slices.Concat([]string{tree + "/bin/go", "tool", "ppcaudit", "-cpu", testCPU, "bin/go", "bin/gofmt"}, tools)...)
		goCommand := []string{"qemu-ppc64", "-cpu", cpu.QEMU[0], "bin/go"}
		board = board.with("CGO_ENABLED=0")
		board.expect(board.run(append(goCommand, "env", "GOHOSTARCH", "GOPPC")...), "ppc64\n"+testCPU+"\n")
		board.expect(board.run(append(goCommand, "list", "-f", variantOf, "vendor/golang.org/x/crypto/chacha20")...), ":tuned;")
	})
}

// install copies parts of a built tree to a new GOROOT, and returns that.
func install(t *testing.T, tree string, parts ...string) string {
	root := t.TempDir()
	shell{T: t, dir: tree}.run(slices.Concat([]string{"cp", "-a", "--parents", "-t", root}, parts)...)
	return root
}
