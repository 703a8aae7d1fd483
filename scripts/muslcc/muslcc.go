// Package muslcc makes C compilers for the ELFv2 ABI out of Debian's cross gcc,
// which is for ELFv1 and glibc. It gives that gcc a sysroot for each CPU: musl,
// Linux's headers, and LLVM's support routines in place of libgcc.
package muslcc

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

// GCC is Debian's cross compiler.
const GCC = triple + "-gcc"

const triple = "powerpc64-linux-gnu"

// Compilers is a directory that holds a compiler for each CPU.
type Compilers struct {
	Dir string
}

// Path returns the compiler for cpu.
func (c Compilers) Path(cpu *harness.PPCCPU) string {
	return filepath.Join(c.Dir, "bin", cpu.Name+"-linux-musl-gcc")
}

// Sysroot returns the directory that has the loader and the C library for cpu in lib.
func (c Compilers) Sysroot(cpu *harness.PPCCPU) string { return filepath.Join(c.Dir, cpu.Name) }

// Ensure returns the compilers, and builds them unless the cache has them.
func Ensure(ctx context.Context, s Sources) (Compilers, error) {
	r, err := NewRecipe(ctx, s)
	if err != nil {
		return Compilers{}, err
	}
	dir, err := r.Build(ctx, "cc", "building musl and the support routines, which takes a minute or two")
	return Compilers{dir}, err
}

// NewRecipe obtains all that the compilers are made from, and returns the way to make them.
func NewRecipe(ctx context.Context, s Sources) (Recipe, error) {
	s, err := s.Obtain(ctx)
	if err != nil {
		return Recipe{}, err
	}
	if err := debian.Install(ctx, debian.Needs{
		GCC: "gcc-" + triple, "make": "make", linuxHeaders + "/linux/netlink.h": "linux-libc-dev-ppc64-cross",
	}); err != nil {
		return Recipe{}, err
	}
	return compilersRecipe(s), nil
}

var plainPath = regexp.MustCompile(`^[\pL\pN/._+@,:=-]*$`)

// Quote returns the value of CC for the compiler at path. The go command splits
// CC into words, and make hands it to a shell. Both take quotes, but only the shell has escapes.
func Quote(path string) (string, error) {
	switch {
	case plainPath.MatchString(path):
		return path, nil
	case !strings.Contains(path, "'"):
		return "'" + path + "'", nil
	case !strings.ContainsAny(path, "\"$`\\"):
		return `"` + path + `"`, nil
	}
	return "", fmt.Errorf("CC cannot hold the path %s, because no quotes fit it: set XDG_CACHE_HOME to another directory", path)
}
