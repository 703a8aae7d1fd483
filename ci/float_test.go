package ci

import "testing"

// QEMU's frsqrte is exact, and the silicon's is good to 5 bits: 32 parts in 1024.
func TestSqrtSurvivesAPoorEstimate(t *testing.T) {
	s := inTestdata(t, "target").with("GOPPC=e6500")
	test := func(spoil string) []string {
		return []string{"go", "test", "-v", "-run=/Sqrt", "-gcflags=-d=spoilrsqrt=" + spoil}
	}
	s.expect(s.run(test("32")...), "PASS: TestTarget/Sqrt")
	s.expect(s.run(test("-32")...), "PASS: TestTarget/Sqrt")
	s.expect(s.fail(test("256")...), "FAIL: TestTarget/Sqrt")
}

// This also shows that the references' out-of-range results are POWER8's.
func TestFloatsUnoptimisedAndOnPOWER8(t *testing.T) {
	s := inTestdata(t, "target")
	for _, cpu := range []string{"e6500", "generic", "power8"} {
		out := s.with("GOPPC="+cpu).run("go", "test", "-v", "-run=/(Rounding|Sqrt|Conversions)", "-gcflags=-N -l")
		s.expect(out, "PASS: TestTarget/Rounding", "PASS: TestTarget/Sqrt", "PASS: TestTarget/Conversions")
	}
}
