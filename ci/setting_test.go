package ci

import (
	"runtime"
	"strings"
	"testing"
)

const host = runtime.GOOS + " " + runtime.GOARCH

func (s shell) target() string {
	s.Helper()
	return strings.Join(strings.Fields(s.run("go", "env", "GOOS", "GOARCH", "GOPPC64")), " ")
}

func TestSettingResolves(t *testing.T) {
	s := newModule(t, nil)
	for env, want := range map[string]string{
		"":                             host,
		"GOPPC=e6500":                  "linux ppc64 e6500",
		"GOPPC64=e5500":                "linux ppc64 e5500",
		"GOPPC=e6500 GOPPC64=power8":   "linux ppc64 e6500",
		"GOPPC=power8":                 "linux ppc64 power8",
		"GOARCH=ppc64 GOPPC64=power9":  "linux ppc64 power9",
		"GOPPC=e6500 GOARCH=arm64":     "linux arm64",
		"GOPPC=nonesuch GOARCH=arm64":  "linux arm64",
		"GOPPC=power8 GOARCH=ppc64le":  "linux ppc64le power8",
		"GOPPC=generic GOOS=linux":     "linux ppc64 generic",
		"GOPPC=ppc970 GOPPC64=ppc970":  "linux ppc64 ppc970",
		"GOARCH=ppc64 GOOS=aix GOPPC=": "aix ppc64 power8",
	} {
		if got := s.with(strings.Fields(env)...).target(); got != want {
			t.Errorf("%s: target is %q, want %q", env, got, want)
		}
	}
}

func TestSettingErrors(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain})
	for env, want := range map[string]string{
		"GOPPC=e6501":                `invalid GOPPC "e6501": must be e6500, e5500, ppc970, power7, generic, power8`,
		"GOPPC=power9":               `invalid GOPPC "power9"`,
		"GOPPC64=e6501":              "a value of GOPPC: e6500",
		"GOPPC=e6500 GOPPC64=power9": "GOPPC=e6500 conflicts with GOPPC64=power9",
		"GOPPC=e6500 GOPPC64=e5500":  "GOPPC=e6500 conflicts with GOPPC64=e5500",
		"GOPPC=e6500 GOARCH=ppc64le": "GOPPC=e6500 is for linux/ppc64 (big-endian), not linux/ppc64le",
		"GOPPC64=e6500 GOOS=aix":     "GOPPC=e6500 is for linux/ppc64 (big-endian), not aix/ppc64",
	} {
		s := s.with(strings.Fields(env)...)
		s.expect(s.fail("go", "build"), want)
		s.expect(s.fail("go", "env"), want)
		s.expect(s.fail(goroot+"/pkg/tool/"+runtime.GOOS+"_"+runtime.GOARCH+"/compile", "main.go"), want)
	}
	s.expect(s.with("GOPPC=e6500").fail("go", "build", "-compiler=gccgo"), "GOPPC=e6500 needs -compiler=gc")
}

// tagged prints which of its files the build chose, and what its assembly saw.
var tagged = files{
	"main.go":   "package main\n\nfunc define() int\n\nfunc main() { println(tag, define()) }\n",
	"vector.go": "//go:build ppc64.novsx && !ppc64.noaltivec && !ppc64.power8 && !amd64.v1\n\npackage main\n\nconst tag = \"vector\"\n",
	"scalar.go": "//go:build ppc64.noaltivec\n\npackage main\n\nconst tag = \"scalar\"\n",
	"stock.go":  "//go:build ppc64.power8 && !ppc64.nopower8\n\npackage main\n\nconst tag = \"stock\"\n",
	"define.s": `TEXT ·define(SB),0,$0-8
	MOVD $0, R3
#ifdef GOPPC64_power8
	ADD $100, R3
#endif
#ifdef GOPPC64_noaltivec
	ADD $10, R3
#endif
#ifdef GOPPC64_e6500
	ADD $1, R3
#endif
	MOVD R3, ret+0(FP)
	RET
`,
}

func TestSwitchingCPUsInOneCache(t *testing.T) {
	s := newModule(t, tagged)
	want := map[string]string{"e6500": "vector 1\n", "e5500": "scalar 10\n", "power8": "stock 100\n"}
	for _, cpu := range []string{"e6500", "e5500", "power8", "e6500"} {
		s := s.with("GOPPC=" + cpu)
		s.expect(s.run("go", "run", "."), want[cpu])
		s.run("go", "build", "-o", "exe")
		s.expect(s.run("go", "version", "-m", "exe"), "\tGOPPC64="+cpu+"\n")
	}
	s.expect(s.run("go", "version", "-m", "exe"), "\tGOPPC=e6500\n")
	s.with("GOPPC=e6500").run("go", "vet")
	s.expect(s.run("go", "help", "environment"), "\tGOPPC\n")
}

func TestEnvFile(t *testing.T) {
	s := newModule(t, tagged)
	s = s.with("GOENV=" + s.path("env"))
	s.expect(s.fail("go", "env", "-w", "GOPPC=e6501"), "invalid GOPPC")
	s.run("go", "env", "-w", "GOPPC=e6500")
	s.expect(s.fail("go", "env", "-w", "GOARCH=ppc64le"), "GOPPC=e6500 is for linux/ppc64")
	s.expect(s.run("go", "env", "-changed"), "GOPPC='e6500'")
	s.expect(s.run("go", "list", "-f", "{{.GoFiles}}"), "[main.go vector.go]")
	s.expect(s.run("go", "run", "."), "vector 1\n")
	s.expect(s.with("GOPPC=e5500").run("go", "run", "."), "scalar 10\n")
	s.expect(s.with("GOARCH=arm64").run("go", "list", "-f", "{{context.ToolTags}}", "unsafe"), "arm64.v8.0", "!ppc64")

	// A setting that has gone bad can still be removed.
	s.write(files{"env": "GOPPC=e6501\n"})
	s.expect(s.fail("go", "build"), "invalid GOPPC")
	s.run("go", "env", "-u", "GOPPC")
	if got := s.target(); got != host {
		t.Errorf("target is %q after go env -u, want %q", got, host)
	}
}

func TestHelpersRunOnTheHost(t *testing.T) {
	s := newModule(t, files{
		"go.mod":      "module example.com/m\n\ngo 1.26\n\ntool example.com/m/gen\n",
		"gen/main.go": "package main\n\nimport \"runtime\"\n\nfunc main() { println(\"on\", runtime.GOOS, runtime.GOARCH) }\n",
		"m_ppc64.go":  "package m\n\n//go:generate go run ./gen\n//go:generate go tool gen\n\nfunc F() int { return 1 }\n",
		"m_test.go":   "package m\n\nimport \"testing\"\n\nfunc TestF(t *testing.T) { F() }\n",
	})
	s.write(files{"env": "GOPPC=e6500\n"})
	for _, s := range []shell{s.with("GOPPC=e6500"), s.with("GOENV=" + s.path("env"))} {
		s.expect(s.run("go", "tool", "gen"), "on "+host)
		s.expect(s.run("go", "generate"), "on "+host+"\non "+host)
		s.expect(s.run("go", "tool", "buildid", goroot+"/bin/go"), "/")
		s.expect(s.run("go", "test", "-cover", "./..."), "coverage: 100.0%", "coverage: 0.0%")
	}

	// They must do without the target's C compiler.
	s.write(files{"gen/cgo.go": "package main\n\nimport \"C\"\n"})
	s = s.with("GOPPC=e6500", "CGO_ENABLED=1", "CC=the-targets-cc")
	s.expect(s.run("go", "tool", "gen"), "on "+host)
	s.expect(s.run("go", "generate"), "on "+host+"\non "+host)
}

func TestLinkerRefusesMixedCPUs(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain})
	e6500, e5500 := s.with("GOPPC=e6500"), s.with("GOPPC=e5500")
	s.write(files{"importcfg": e6500.run("go", "list", "-export", "-deps", "-f", "{{with .Export}}packagefile {{$.ImportPath}}={{.}}{{end}}", "runtime")})
	e6500.run("go", "tool", "compile", "-p", "main", "-o", "same.o", "main.go")
	e5500.run("go", "tool", "compile", "-p", "main", "-o", "other.o", "main.go")
	e6500.run("go", "tool", "link", "-importcfg", "importcfg", "same.o")
	s.expect(e6500.fail("go", "tool", "link", "-importcfg", "importcfg", "other.o"), "GOPPC64=e5500", "GOPPC64=e6500")
}
