// Package race builds LLVM's race runtime for linux/ppc64, for which Go ships none.
package race

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
	"goppc/scripts/muslcc"
)

// File is the place of the runtime under GOROOT.
const File = "src/runtime/race/race_linux_ppc64.syso"

// An edit replaces what a pattern matches in a file of compiler-rt. There must be a match.
type edit struct{ file, pattern, replacement string }

var edits = []edit{
	// LLVM picks a layout by the address of the stack, and under qemu-user that
	// tells nothing. Every kernel gives at least 46 bits, so one layout serves all.
	{"lib/tsan/rtl/tsan_platform_linux.cpp", `\bvmaSize =\s+\(?MostSignificantSetBitIndex[^;]*;`, "vmaSize = 46;"},

	// Its shadow memory moves from 0x2000_0000_0000 up to 0x3000_0000_0000. With
	// 47 bits and no limit on the stack, Linux puts the C library at the first.
	{"lib/tsan/rtl/tsan_platform.h", `(struct MappingGoPPC64_46 \{[^}]*?kMetaShadowBeg *= 0x)2([^}]*?kMetaShadowEnd *= 0x)2` +
		`([^}]*?kShadowBeg *= 0x)2([^}]*?kShadowEnd *= 0x)2([^}]*?kShadowAdd *= 0x)2`, "${1}3${2}3${3}3${4}3${5}3"},

	// This would turn off address randomisation and start the program again, which
	// qemu-user cannot do. Go's data and heap are at fixed addresses as it is.
	{"lib/tsan/rtl/tsan_rtl.cpp", `\bCheckASLR\(\);`, ""},

	// Otherwise a goroutine that ends without one instrumented access may crash
	// the program. Go's own objects for other architectures have this fix too.
	{"lib/tsan/rtl/tsan_trace.h", `\blocal_head( = nullptr)?;`, "local_head = nullptr;"},
}

// Build returns the runtime, which is one object for every CPU, from the cache if that has it.
func Build(ctx context.Context, sources muslcc.Sources) ([]byte, error) {
	sources, err := sources.Obtain(ctx)
	if err != nil {
		return nil, err
	}
	edited, err := applyEdits(sources.LLVM)
	if err != nil {
		return nil, err
	}
	// Only its compiler proper is used, and not its library.
	if err := debian.Install(ctx, debian.Needs{"powerpc64-linux-gnu-g++": "g++-powerpc64-linux-gnu"}); err != nil {
		return nil, err
	}
	compilers, err := muslcc.Ensure(ctx, sources)
	if err != nil {
		return nil, err
	}

	const scriptDir = "lib/tsan/go"
	name := path.Base(File)
	dir, err := muslcc.Recipe{
		Inputs: map[string]string{"lib": filepath.Join(sources.LLVM, "lib"), "include": filepath.Join(sources.LLVM, "include")},
		Files:  edited,
		Steps: [][]string{
			// The script splits CC at spaces.
			{"ln", "-s", compilers.Path(harness.LookupPPC("generic")), scriptDir + "/cc"},
			// The source counts on signal.h to bring in asm/ptrace.h, as glibc's does.
			{"env", "-C", scriptDir, "GOOS=linux", "GOARCH=ppc64", "CC=./cc", "CFLAGS=-w -nostdinc++ -include asm/ptrace.h", "SKIP_TEST=1", "sh", "buildgo.sh"},
			{"install", "-D", scriptDir + "/" + name, "out/" + name},
		},
	}.Build(ctx, "race", "building the race runtime")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, name))
}

// applyEdits returns the edited files of the compiler-rt in dir, by name.
func applyEdits(dir string) (map[string]string, error) {
	files := map[string]string{}
	for _, e := range edits {
		file := filepath.Join(dir, e.file)
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		pattern := regexp.MustCompile(e.pattern)
		if !pattern.Match(text) {
			return nil, fmt.Errorf("this version of LLVM does not fit, so use LLVM 19: nothing in %s matches %s", file, pattern)
		}
		files[e.file] = pattern.ReplaceAllString(string(text), e.replacement)
	}
	return files, nil
}
