package muslcc

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

// Sources names directories of source code. An empty one stands for Debian's package.
type Sources struct {
	Musl string
	LLVM string // the whole project, or its folder compiler-rt
}

// SourcesUsage describes the flags of SourcesFlags.
const SourcesUsage = `  --llvm DIR            LLVM's source, or its folder compiler-rt (default: Debian's source package)
  --musl DIR            musl's source (default: Debian's source package)
`

// SourcesFlags defines the flags that fill in a Sources.
func SourcesFlags() *Sources {
	s := new(Sources)
	flag.StringVar(&s.LLVM, "llvm", "", "")
	flag.StringVar(&s.Musl, "musl", "", "")
	return s
}

const llvmPackage = "llvm-toolchain-19"

// Obtain checks the directories that s names and downloads the others, unless
// the cache has them. The paths that it returns are absolute, and LLVM is compiler-rt.
func (s Sources) Obtain(ctx context.Context) (Sources, error) {
	var err error
	if s.Musl != "" {
		if s.Musl, err = find("musl's source", "src/setjmp/powerpc64/setjmp.s", s.Musl); err != nil {
			return s, err
		}
	}
	if s.LLVM != "" {
		if s.LLVM, err = find("LLVM's source", "lib/builtins/udivti3.c", s.LLVM, filepath.Join(s.LLVM, "compiler-rt")); err != nil {
			return s, err
		}
	}
	if s.Musl == "" {
		if s.Musl, err = download(ctx, "musl", "--musl", unpackPatched); err != nil {
			return s, err
		}
	}
	if s.LLVM == "" {
		s.LLVM, err = download(ctx, llvmPackage, "--llvm", unpackCompilerRT)
	}
	return s, err
}

// find returns the first of dirs that has file.
func find(what, file string, dirs ...string) (string, error) {
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
			return filepath.Abs(dir)
		}
	}
	return "", fmt.Errorf("%s is not %s: it lacks %s", dirs[0], what, file)
}

// An unpacker turns the source package in work, whose upstream part is archive, into work/out.
type unpacker func(ctx context.Context, work, archive string) error

func download(ctx context.Context, pkg, option string, unpack unpacker) (string, error) {
	return harness.Cached(ctx, "sources", pkg, func(work string) error {
		log.Printf("downloading Debian's source package %s", pkg)
		archive, err := debian.Source(ctx, pkg, work)
		if err != nil {
			return fmt.Errorf("cannot download the source package %s, so give cc.sh or apply.sh a copy with %s DIR: %w", pkg, option, err)
		}
		return unpack(ctx, work, archive)
	})
}

// unpackPatched applies Debian's patches, which is where its security fixes are.
func unpackPatched(ctx context.Context, work, _ string) error {
	if err := debian.Install(ctx, debian.Needs{"dpkg-source": "dpkg-dev"}); err != nil {
		return err
	}
	control, err := glob(work, "*.dsc")
	if err != nil {
		return err
	}
	return run(ctx, work, step{"dpkg-source", "--extract", control[0], "out"})
}

// unpackCompilerRT takes the two folders that are used, which are a hundredth of LLVM.
func unpackCompilerRT(ctx context.Context, work, archive string) error {
	if err := debian.Install(ctx, debian.Needs{"xz": "xz-utils"}); err != nil {
		return err
	}
	return run(ctx, work, step{"mkdir", "out"}, step{"tar", "-xf", filepath.Base(archive), "-C", "out", "--no-same-owner", "--strip-components=2",
		"--wildcards", "--no-wildcards-match-slash", "*/compiler-rt/lib", "*/compiler-rt/include"})
}
