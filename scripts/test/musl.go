package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

const crossCC = "powerpc64-linux-gnu-gcc"

// muslSpecs keeps the cross compiler's own start files and libgcc, which are
// ELFv1, out of the link.
const muslSpecs = `*startfile:
%{!shared: Scrt1.o%s} crti.o%s

*endfile:
crtn.o%s

*libgcc:
-lc

*link:
-m elf64ppc -dynamic-linker /lib/ld-musl-powerpc64.so.1 -nostdlib %{shared:-shared} %{static:-static} %{rdynamic:-export-dynamic}

`

func cgoJobs(ctx context.Context, c *cell) ([]job, error) {
	sysroot, err := buildMusl(ctx)
	if err != nil {
		return nil, err
	}
	return []job{c.checkoutJob("ci", "-run=^TestCgo", "-sysroot="+sysroot)}, nil
}

// buildMusl returns an ELFv2 sysroot made from Debian's source of musl, which it
// keeps in the cache. It is for the e5500, and so runs on the e6500 too.
func buildMusl(ctx context.Context) (string, error) {
	if err := debian.Install(ctx, debian.Needs{
		crossCC: "gcc-powerpc64-linux-gnu", "clang": "clang", "make": "make", "/usr/powerpc64-linux-gnu/include/stdio.h": "libc6-dev-ppc64-cross",
	}); err != nil {
		return "", err
	}
	cache, err := harness.CacheDir()
	if err != nil {
		return "", err
	}
	sysroot := filepath.Join(cache, "musl")
	if _, err := os.Stat(sysroot); err == nil {
		return sysroot, nil
	}

	log.Print("building musl")
	dir, err := os.MkdirTemp(cache, "musl")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	source, err := debian.Source(ctx, "musl", dir)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "musl.specs"), []byte(muslSpecs), 0o666); err != nil {
		return "", err
	}
	for _, argv := range [][]string{
		{"tar", "xf", source, "--strip-components=1"},
		// These use fsqrt and AltiVec whatever the -mcpu.
		{"rm", "src/math/powerpc64/sqrt.c", "src/math/powerpc64/sqrtf.c"},
		{"sed", "-i", "-E", `s/(st|l)vx [^;]*/nop/`, "src/setjmp/powerpc64/setjmp.s", "src/setjmp/powerpc64/longjmp.s"},
		{"./configure", "--target=powerpc64-linux-gnu", "--prefix=/", "CC=" + crossCC, "LIBCC= ",
			"CFLAGS=-mcpu=e5500 -mabi=elfv2 -mlong-double-64 -fcx-fortran-rules"},
		{"make", "-s", "-j", strconv.Itoa(runtime.GOMAXPROCS(0)), "LIBCC=", "DESTDIR=root", "install"},
		{"ln", "-sf", "libc.so", "root/lib/ld-musl-powerpc64.so.1"},
		{"mv", "musl.specs", "root/lib/"},
		{"mv", "-T", "root", sysroot},
	} {
		if _, err := harness.Output(harness.Command(ctx, dir, argv[0], argv[1:]...)); err != nil {
			return "", err
		}
	}
	return sysroot, nil
}
