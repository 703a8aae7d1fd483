package ci

// What go test does beyond running tests.

import "testing"

var measured = files{
	"m.go": `package m

//go:noinline
func Spin(n int) (sum int) {
	for i := range n {
		sum += i % 7
	}
	return sum
}

// Parse has a fault that only a guided search finds.
func Parse(b []byte) {
	if len(b) > 4 && b[0] == 'g' {
		if b[1] == 'o' {
			if b[2] == 'p' {
				if b[3] == 'c' {
					panic("found it")
				}
			}
		}
	}
}
`,
	"m_test.go": `package m

import ("runtime/trace"; "testing"; "time")

func TestSpin(t *testing.T) {
	defer trace.StartRegion(t.Context(), "spinning").End()
	Spin(50_000_000)
	<-time.After(time.Millisecond)
}

func TestHang(t *testing.T) { time.Sleep(time.Hour) }

func FuzzParse(f *testing.F) {
	f.Add([]byte("aaaaa"))
	f.Fuzz(func(_ *testing.T, b []byte) { Parse(b) })
}
`}

func TestToolsFuzz(t *testing.T) {
	s := newModule(t, measured).with("GOPPC=" + testCPU)
	s.expect(s.fail("go", "test", "-vet=off", "-run=None", "-fuzz=Parse", "-fuzztime=3000000x", "-parallel=1", "-args", "-test.fuzzcachedir="+t.TempDir()),
		"found it", "Failing input written to", "new interesting", "!not built with coverage")
	s.expect(s.fail("go", "test", "-vet=off", "-run=FuzzParse"), "found it")
}

func TestToolsProfiles(t *testing.T) {
	s := newModule(t, measured).with("GOPPC=" + testCPU)
	s.expect(s.run("go", "test", "-vet=off", "-run=Spin", "-covermode=atomic", "-coverprofile=cover"), "coverage: 37.5%")
	s.expect(s.run("go", "tool", "cover", "-func=cover"), "Spin\t\t100.0%")

	s.run("go", "test", "-vet=off", "-run=Spin", "-cpuprofile=cpu", "-memprofile=mem", "-memprofilerate=1", "-trace=trace")
	s.expect(s.run("go", "tool", "pprof", "-top", "cpu"), "example.com/m.Spin", "testing.tRunner")
	s.expect(s.run("go", "tool", "pprof", "-list=m.Spin", "m.test", "cpu"), "sum += i % 7")
	s.expect(s.run("go", "tool", "pprof", "-disasm=m.Spin", "m.test", "cpu"), "MULHD")
	s.expect(s.run("go", "tool", "pprof", "-top", "-sample_index=alloc_objects", "-nodefraction=0", "mem"), "example.com/m.TestSpin")
	s.expect(s.run("go", "tool", "trace", "-d=parsed", "trace"), `"spinning"`, "example.com/m.TestSpin")

	s.expect(s.fail("go", "test", "-vet=off", "-run=Hang", "-timeout=1s"), "test timed out", "m.TestHang")
}
