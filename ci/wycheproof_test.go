package ci

import "testing"

func TestCryptoWycheproof(t *testing.T) {
	vectors := inPublicModule(t, "github.com/c2sp/wycheproof@v0.0.0-20260902155932-3fa63dd0344a").path("testvectors_v1")
	s := inTestdata(t, "wycheproof").with("GOPPC=" + testCPU)
	out := s.run("go", "test", "-vet=off", "-v", "-timeout=1h", "-vectors="+vectors)
	s.expect(out, "--- PASS: TestECDSA", "!--- SKIP")
	t.Log(out)
}
