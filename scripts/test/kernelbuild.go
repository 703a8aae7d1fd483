package main

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

//go:embed kernel.config
var kernelConfig string

const (
	kernelSource = "/usr/src/linux-source-6.1.tar.xz"
	// emulationConfig is added to kernelConfig, as in Linux's own configuration for QorIQ boards.
	emulationConfig = "CONFIG_MATH_EMULATION=y\nCONFIG_MATH_EMULATION_HW_UNIMPLEMENTED=y\n"
)

// kernels holds the paths of two images that differ only in math emulation.
type kernels struct {
	strict, emulating string
}

// buildKernels makes the images from Debian's source, and keeps them in the cache.
// The second comes from the tree of the first, so it costs a few files and a link.
func buildKernels(ctx context.Context) (kernels, error) {
	if err := debian.Install(ctx, debian.Needs{"qemu-system-ppc64": "qemu-system-ppc"}); err != nil {
		return kernels{}, err
	}
	cache, err := harness.CacheDir("kernel")
	if err != nil {
		return kernels{}, err
	}
	image := func(config string) string {
		return filepath.Join(cache, fmt.Sprintf("vmlinux-%.6x", sha256.Sum256([]byte(config))))
	}
	k := kernels{image(kernelConfig), image(kernelConfig + emulationConfig)}
	if _, err := os.Stat(k.emulating); err == nil {
		return k, nil
	}
	if err := debian.Install(ctx, debian.Needs{
		kernelSource: "linux-source-6.1", "powerpc64-linux-gnu-gcc": "gcc-powerpc64-linux-gnu", "/usr/include/stdio.h": "libc6-dev",
		"gcc": "gcc", "make": "make", "flex": "flex", "bison": "bison", "bc": "bc", "xz": "xz-utils",
	}); err != nil {
		return kernels{}, err
	}

	log.Print("building Linux, which takes a few minutes")
	dir, err := os.MkdirTemp("", "goppc-kernel")
	if err != nil {
		return kernels{}, err
	}
	defer os.RemoveAll(dir)
	for name, config := range map[string]string{"goppc.config": kernelConfig, "emulation.config": emulationConfig} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(config), 0o666); err != nil {
			return kernels{}, err
		}
	}
	kbuild := func(target string) []string {
		return []string{"make", "-s", fmt.Sprint("-j", runtime.GOMAXPROCS(0)), "ARCH=powerpc", "CROSS_COMPILE=powerpc64-linux-gnu-", target}
	}
	build := func(config, image string) [][]string {
		return [][]string{{"mv", config, "kernel/configs/"}, kbuild(config), kbuild("vmlinux"), {"cp", "vmlinux", image + ".new"}, {"mv", image + ".new", image}}
	}
	for _, argv := range slices.Concat(
		[][]string{{"tar", "xf", kernelSource, "--strip-components=1"}, kbuild("tinyconfig")},
		build("goppc.config", k.strict),
		build("emulation.config", k.emulating),
	) {
		if _, err := harness.Output(harness.Command(ctx, dir, argv[0], argv[1:]...)); err != nil {
			return kernels{}, err
		}
	}
	return k, nil
}
