package main

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

// measureOpenSSL returns OpenSSL's results for those of our jobs that it can do.
func (r *rig) measureOpenSSL(ctx context.Context, ours results) ([]result, error) {
	library, err := buildOpenSSL(ctx, r.cpu.GCC)
	if err != nil {
		return nil, err
	}
	driver := filepath.Join(r.work, "openssl")
	if _, err := harness.Output(harness.Command(ctx, library, crossPrefix+"gcc", "-O2", "-mcpu="+r.cpu.GCC, "-Wall", "-Iinclude",
		"-o", driver, filepath.Join(r.source, "openssl", "driver.c"), "libcrypto.a")); err != nil {
		return nil, err
	}
	// QEMU fools OpenSSL's own probes. The bits stand for 64-bit floating point, AltiVec and an FPU.
	capabilities := "OPENSSL_ppccap=0x9"
	if !r.cpu.Lacks(harness.PPCAltiVec) {
		capabilities = "OPENSSL_ppccap=0xb"
	}
	argv := []string{driver, library}
	for _, row := range ours {
		argv = append(argv, row.name)
	}
	out, err := r.emulate(ctx, openssl, r.profile, []string{capabilities, "OPENSSL_CONF=/dev/null"}, argv...)
	if err != nil {
		return nil, err
	}
	return parseCounts(out, median)
}

// buildOpenSSL builds Debian's source of OpenSSL for one -mcpu, once. It returns
// the directory in the cache that has libcrypto.a, include and the driver's keys.
func buildOpenSSL(ctx context.Context, mcpu string) (string, error) {
	if err := debian.Install(ctx, debian.Needs{
		crossPrefix + "gcc": "gcc-powerpc64-linux-gnu", crossSysroot + "/include/stdio.h": "libc6-dev-ppc64-cross", "make": "make", "pod2man": "perl",
	}); err != nil {
		return "", err
	}
	cache, err := harness.CacheDir("openssl")
	if err != nil {
		return "", err
	}
	library := filepath.Join(cache, mcpu)
	if _, err := os.Stat(library); err == nil {
		return library, nil
	}

	dir, err := os.MkdirTemp(cache, "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	source, err := debian.Source(ctx, "openssl", dir)
	if err != nil {
		return "", err
	}
	log.Printf("building %s into %s", filepath.Base(source), library)
	for _, argv := range [][]string{
		{"tar", "xf", source, "--strip-components=1"},
		// The assembler must take the code for later cores too, which OpenSSL chooses at run time.
		{"./Configure", "linux-ppc64", "--cross-compile-prefix=" + crossPrefix, "CFLAGS=-O2 -mcpu=" + mcpu + " -Wa,-many", "no-shared", "no-tests"},
		{"make", "-s", "build_generated"},
		{"make", "-s", "-j", strconv.Itoa(runtime.GOMAXPROCS(0)), "libcrypto.a"},
		{"mkdir", "kept"},
		{"mv", "libcrypto.a", "include", "VERSION.dat", "kept"},
	} {
		if _, err := harness.Output(harness.Command(ctx, dir, argv[0], argv[1:]...)); err != nil {
			return "", err
		}
	}
	for _, bits := range []int{2048, 3072, 4096} {
		key, err := rsa.GenerateKey(rand.Reader, bits)
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(dir, "kept", fmt.Sprintf("rsa%d.der", bits)), x509.MarshalPKCS1PrivateKey(key), 0o666); err != nil {
			return "", err
		}
	}
	return library, os.Rename(filepath.Join(dir, "kept"), library)
}
