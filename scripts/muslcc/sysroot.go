package muslcc

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strings"

	"goppc/scripts/harness"
)

//go:embed wrapper.sh
var wrapper string

// specs keeps gcc's own library directories, which hold ELFv1 code, out of the
// link. It also names the cause for C++, which would fail at its first header.
const specs = `*link_libgcc:
-nostdlib -L%R/lib

*cc1plus:
+ %{!nostdinc++:%ethis compiler has no C++ library: for C++, set CC and CXX to powerpc64-linux-gnu-gcc and powerpc64-linux-gnu-g++}

`

const linuxHeaders = "/usr/" + triple + "/include"

// Linux's headers share their directory with glibc's.
var linuxFolders = strings.Fields("asm asm-generic drm linux misc mtd rdma scsi sound video")

// portable compiles for musl's ABI and for every CPU.
var portable = []string{"-mabi=elfv2", "-mlong-double-64", "-mcpu=powerpc64"}

// routines are those of libgcc that gcc calls on a 64-bit PowerPC with a
// floating-point unit, and what they call in turn, by their files in compiler-rt.
var routines = strings.Fields(`
	divti3 modti3 divmodti4 udivti3 umodti3 udivmodti4 multi3 negti2 ashlti3 ashrti3 lshrti3 cmpti2 ucmpti2
	fixsfti fixdfti fixunssfti fixunsdfti floattisf floattidf floatuntisf floatuntidf
	fixunssfdi fixunsdfdi floatdisf floatundisf floatundidf
	clzdi2 clzti2 ctzdi2 ctzti2 ffsdi2 ffsti2 popcountdi2 popcountti2 paritydi2 parityti2 bswapsi2 bswapdi2
	absvsi2 absvdi2 absvti2 addvsi3 addvdi3 addvti3 subvsi3 subvdi3 subvti3 mulvsi3 mulvdi3 mulvti3 negvsi2 negvdi2 negvti2
	mulsc3 muldc3 divsc3 divdc3 powisf2 powidf2 clear_cache int_util`)

// libcFeatures are all that musl's code for PowerPC uses whatever the -mcpu.
const libcFeatures = harness.PPCAltiVec | harness.PPCFsqrt

// compilersRecipe compiles everything once, for every CPU. Each CPU's libc then
// differs only in the files that use libcFeatures.
func compilersRecipe(s Sources) Recipe {
	r := Recipe{
		Inputs: map[string]string{"musl": s.Musl, "builtins": filepath.Join(s.LLVM, "lib", "builtins")},
		Files:  map[string]string{"out/musl.specs": specs},
	}
	for _, folder := range linuxFolders {
		r.Inputs["out/include/"+folder] = filepath.Join(linuxHeaders, folder)
	}
	r.Steps = slices.Concat([]step{
		// The user's copy may have been built in.
		{"make", "-C", "musl", "distclean"},
		{"env", "-C", "musl", "sh", "./configure", "--target=" + triple, "--prefix=/", "--disable-wrapper",
			"CC=" + GCC, "CFLAGS=-Wa,-many " + strings.Join(portable, " "), "LIBCC=../support/libgcc.a"},
		{"make", "-C", "musl", "DESTDIR=../out", "install-headers"},
		// Before 1.2.4, the signals that musl sends itself, as for setuid, would overrun a goroutine's stack.
		{"sed", "-i", "-E", `/sa_flags =/s/SA_RESTART/& | SA_ONSTACK/`,
			"musl/src/thread/synccall.c", "musl/src/thread/pthread_cancel.c", "musl/src/linux/membarrier.c"},
		{"cp", "-R", "musl/src", "original"},
	}, supportSteps())
	for _, cpu := range harness.PPCCPUs {
		r.Steps = append(r.Steps, sysrootSteps(cpu)...)
		r.Files[Compilers{"out"}.Path(cpu)] = wrapperFor(cpu)
	}
	return r
}

// supportSteps fill the folder "support" with what gcc links besides libc.
func supportSteps() []step {
	compile := slices.Concat(step{"env", "-C", "objects", GCC}, portable, step{"-c", "-O2", "-fPIC", "-fno-builtin", "-fvisibility=hidden",
		"-DCRT_HAS_INITFINI_ARRAY", "-nostdinc", "-isystem", "../out/include", "-iwithprefix", "include", "../builtins/crtbegin.c", "../builtins/crtend.c"})
	archive := step{triple + "-ar", "rcsD", "support/libgcc.a"}
	for _, name := range routines {
		compile = append(compile, "../builtins/"+name+".c")
		archive = append(archive, "objects/"+name+".o")
	}
	steps := []step{{"mkdir", "objects", "support"}, compile, archive}
	for _, name := range []string{"crtbegin", "crtbeginS", "crtbeginT", "crtend", "crtendS"} {
		steps = append(steps, step{"cp", "objects/" + strings.TrimRight(name, "ST") + ".o", "support/" + name + ".o"})
	}
	// gcc always names the first two, and many makefiles the third. They are empty.
	for _, name := range []string{"gcc_s", "gcc_eh", "atomic"} {
		steps = append(steps, step{triple + "-ar", "rcsD", "support/lib" + name + ".a"})
	}
	return steps
}

func sysrootSteps(cpu *harness.PPCCPU) []step {
	root := Compilers{"out"}.Sysroot(cpu)
	steps := []step{
		{"cp", "original/setjmp/powerpc64/setjmp.s", "original/setjmp/powerpc64/longjmp.s", "musl/src/setjmp/powerpc64"},
		{"cp", "original/math/powerpc64/sqrt.c", "original/math/powerpc64/sqrtf.c", "musl/src/math/powerpc64"},
	}
	if cpu.Lacks(harness.PPCAltiVec) {
		// The other CPUs must keep these, since a function may hold values in vector registers across a call.
		steps = append(steps, step{"sed", "-i", "-E", `s/(st|l)vx [^;]*/nop/`, "musl/src/setjmp/powerpc64/setjmp.s", "musl/src/setjmp/powerpc64/longjmp.s"})
	}
	if cpu.Lacks(harness.PPCFsqrt) {
		// musl then takes its portable files.
		steps = append(steps, step{"rm", "musl/src/math/powerpc64/sqrt.c", "musl/src/math/powerpc64/sqrtf.c"})
	}
	return append(steps,
		step{"make", "-C", "musl", "DESTDIR=../" + root, "install-libs"},
		step{"ln", "-sf", "libc.so", root + "/lib/ld-musl-powerpc64.so.1"},
		step{"ln", "-s", "../include", root + "/include"},
		step{"cp", "-RT", "support", root + "/lib"})
}

func wrapperFor(cpu *harness.PPCCPU) string {
	// The go command defines the name of its CPU for C.
	var misfits []string
	for _, other := range harness.PPCCPUs {
		if (other.Features^cpu.Features)&libcFeatures != 0 {
			misfits = append(misfits, "-DGOPPC64_"+other.Name)
		}
	}
	return strings.NewReplacer("@CPU@", cpu.Name, "@MCPU@", cpu.GCC, "@GCC@", GCC, "@MISFITS@", strings.Join(misfits, " | ")).Replace(wrapper)
}
