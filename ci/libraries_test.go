package ci

// How go_linux_ppc64_exec finds the loader and the libraries of the C compiler.

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// dynamicC reports on itself, and then becomes its arguments with no environment.
const dynamicC = `#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>
extern char **environ;
int main(int argc, char **argv) {
	int variables = 0, passwd = 0;
	for (char **e = environ; *e; e++) variables += !strncmp(*e, "QEMU_", 5) || !strncmp(*e, "LD_L", 4);
	DIR *etc = opendir("/etc");
	for (struct dirent *e; (e = readdir(etc));) passwd += !strcmp(e->d_name, "passwd");
	printf("%s has %016lx\n", argv[0], getauxval(AT_HWCAP));
	printf("variables %d, passwd %d, header %d, library %d\n", variables, passwd, !access("/include/stdio.h", F_OK), !!dlopen(LIBRARY, RTLD_NOW));
	fflush(stdout);
	if (argc > 1) execve(argv[1], argv + 1, (char *[]){0});
	return argc > 1;
}
`

func TestCgoLoaderOfCC(t *testing.T) {
	s := processShell(t)
	s.write(files{"c.c": dynamicC, "a cc": "#!/bin/sh\n[ \"$1\" = 'an argument' ] && shift && exec " + crossCC + " \"$@\"\n"})
	s.run("chmod", "+x", "a cc")
	hwcap := s.hwcapOn(cpu.QEMU[0])
	for name, tt := range map[string]struct{ cc, library string }{
		"gcc":    {crossCC, "libgcc_s.so.1"},
		"quoted": {"'" + s.path("a cc") + "' \"an argument\"", "libgcc_s.so.1"},
		"clang":  {"clang --target=powerpc64-linux-gnu", "libm.so.6"},
		"musl":   {s.quoted(*muslGCC), "libc.so"},
	} {
		t.Run(name, func(t *testing.T) {
			s := shell{t, s.dir, s.env}.with("GOENV=" + filepath.Join(t.TempDir(), "env"))
			s.run("go", "env", "-w", "CC="+tt.cc)
			s.with("cc="+tt.cc).run("sh", "-c", `eval "$cc" '"$@"'`, "sh", "-mcpu=e5500", `-DLIBRARY="`+tt.library+`"`, "-o", "c", "c.c")
			const sound = "variables 0, passwd 1, header 0, library 1\n"
			s.expect(s.run(wrapper, "-cpu", testCPU, "./c", s.path("c")), "./c"+hwcap+sound+s.path("c")+hwcap+sound)
			s.expect(s.run(wrapper, "./process", "child=./c"), "the child"+hwcap+sound)
			s.expect(s.with("GOENV=off", "CC="+tt.cc).run(wrapper, "-no-namespace", "-cpu", testCPU, "./c"), "./c"+hwcap, "library 1")
		})
	}
}

func TestCgoUsersLoader(t *testing.T) {
	s := processShell(t)
	s.write(files{"c.c": dynamicC})
	s.run(crossCC, "-mcpu=e5500", `-DLIBRARY="libc.so.6"`, "-Wl,--dynamic-linker=/own/ld.so", "-o", "c", "c.c")
	s.expect(s.fail(wrapper, "./c"), "-cpu")
	s.expect(s.with("CC="+crossCC).fail(wrapper, "-cpu", testCPU, "./c"), "c needs the loader /own/ld.so: CC ("+crossCC+") has none", "QEMU_LD_PREFIX")
	s.expect(s.with("CC=no-such-cc").fail(wrapper, "./process", "child=./c"), "needs the loader", "no-such-cc")

	lib := filepath.Dir(strings.TrimSpace(s.run("realpath", strings.TrimSpace(s.run(crossCC, "-print-file-name=ld64.so.1")))))
	s.check(os.MkdirAll(s.path("root/own"), 0o777))
	s.check(os.Symlink(lib, s.path("root/lib")))
	s.check(os.Symlink(lib+"/ld64.so.1", s.path("root/own/ld.so")))
	s = s.with("CC=no-such-cc", "QEMU_LD_PREFIX=root")
	s.expect(s.run(wrapper, "-cpu", testCPU, "./c", "./c"), "variables 1,", "variables 0,")
}

// Debian's loader, less a name that came with glibc 2.33, stands for an older one.
func TestCgoOldLoaderSeesNoCache(t *testing.T) {
	s := newModule(t, files{"c.c": "#include <stdio.h>\nint main(void) { printf(\"%d\", fgetc(fopen(\"/etc/ld.so.cache\", \"r\")) != EOF); }\n"})
	s.run(crossCC, "-mcpu=e5500", "-o", "c", "c.c")
	loader, err := os.ReadFile(strings.TrimSpace(s.run(crossCC, "-print-file-name=ld64.so.1")))
	s.check(err)
	s.write(files{"old/ld64.so.1": strings.ReplaceAll(string(loader), "glibc-hwcaps", "other-hwcaps")})
	for flags, want := range map[string]string{"-O2": "1", "-L old": "0", "'-L" + s.path("old") + "'": "0"} {
		if got := s.with("CC="+crossCC, "CGO_LDFLAGS="+flags).run(wrapper, "-cpu", testCPU, "./c"); got != want {
			t.Errorf("with %s: got %q, want %s", flags, got, want)
		}
	}
}
