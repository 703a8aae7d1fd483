package series

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"goppc/scripts/internal/release"
)

const replacedFile = "src/crypto/internal/fips140/aes/gcm/gcm_ppc64x.go"

func TestDriftListIsComplete(t *testing.T) {
	for _, pin := range release.Pins() {
		s := must(Load("../../..", pin.Minor()))(t)
		if d := must(s.Drift(must(sources[pin]())(t)))(t); d.Len() > 0 {
			t.Errorf("%s lacks %q, has %q in excess, and has other hashes for %q: run ./scripts/series.sh drift all --accept", d.file, d.Added, d.Removed, d.Changed)
		}
		for name, want := range map[string]bool{
			replacedFile:                               true,
			"src/crypto/md5/md5block_decl.go":          true,  // switched off, with nothing of ours beside it
			"src/crypto/internal/fips140/sha3/sha3.go": true,  // calls our code
			"src/runtime/sys_linux_ppc64x.s":           true,  // could start to use 16(R1)
			"src/runtime/proc.go":                      false, // these would stop nearly every point release
			"src/crypto/tls/conn.go":                   false,
			"src/cmd/go/internal/work/exec.go":         false,
		} {
			if slices.Contains(s.accepted.paths(), name) != want {
				t.Errorf("%s: %s is watched: %t", pin.Version, name, !want)
			}
		}
	}
}

func TestDriftStopsUntilAccepted(t *testing.T) {
	const deleted = "src/crypto/internal/fips140/sha3/shake.go"
	pin := release.Pins()[0]
	checkout, _ := copyCheckout(t)
	s := must(Load(checkout, pin.Minor()))(t)
	pinned := touched(t, s, pin)
	later := maps.Clone(pinned)
	later["VERSION"] = []byte(pin.Minor() + ".999\n")
	later["src/net/http/server.go"] = []byte("package http\n")
	check(t, s.Apply(maps.Clone(later)))

	later[replacedFile] = slices.Concat(later[replacedFile], []byte("func fix() {}\n"))
	delete(later, deleted)
	_, exportErr := s.Export(t.Context(), later, "id")
	for _, err := range []error{s.Apply(maps.Clone(later)), exportErr} {
		wantError(t, err, ":\n\t"+replacedFile+"\n\t"+deleted+"\nUpdate goppc")
	}

	d := must(s.Drift(later))(t)
	diff := must(Compare(t.Context(), pinned, later, d.Changed[pin.Version]))(t)
	if !strings.Contains(diff, "\n+func fix() {}\n") || !strings.Contains(diff, "a/"+deleted+"\n+++ /dev/null") || strings.Count(diff, "diff --git") != 2 {
		t.Errorf("the change is shown as:\n%s", diff)
	}
	check(t, d.Accept(checkout))
	after := must(Load(checkout, pin.Minor()))(t)
	check(t, after.Apply(later))
	check(t, after.Apply(pinned))
	if after.Hash() != s.Hash() {
		t.Error("accepting changes the patch set's hash")
	}

	after.accepted = nil
	wantError(t, after.checkDrift(pinned), "is missing or empty")
}
