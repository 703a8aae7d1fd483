// Package mlkem generates the assembly of crypto/internal/fips140/mlkem. Each
// value carries the range that it can take, and a range that does not fit its
// lane stops the generator. routines_ppc64.go there says what each routine does.
package mlkem

import (
	"fmt"

	"goppc/scripts/generate/asm"
)

const (
	n = 256  // the coefficients of a polynomial, which take two bytes each
	q = 3329 // their modulus

	polySize = 2 * n
)

// Files returns the generated files by their paths under GOROOT.
func Files() map[string][]byte {
	const dir, constraint = "src/crypto/internal/fips140/mlkem/", "ppc64.nopower8 && !purego"

	// The ranges pass between the routines as the polynomials do in kpke_ppc64.go.
	codec := asm.NewFile(constraint)
	noise := spreadNoise(codec)
	sums := reduced.Plus(noise).Plus(reduced).Or(reduced)
	for _, bits := range []int{1, 4, 5, 10, 11} {
		compress(codec, bits, sums)
		decompress(codec, bits).Checked(reduced)
	}
	encode12(codec)
	decode12(codec)
	acceptReduced(codec)

	files := map[string][]byte{dir + "codec_ppc64.s": codec.Bytes()}
	for _, version := range []struct {
		name, constraint string
		start            func(*routine) unit
	}{
		{"altivec", " && !ppc64.noaltivec", newVector},
		{"scalar", " && ppc64.noaltivec", newScalar},
	} {
		a := arithmetic{asm.NewFile(constraint + version.constraint), version.start}
		transformed := a.forward(noise.Or(reduced))
		a.reduce(transformed.Or(sums))
		factors := a.prepare(transformed)
		a.dot(3, factors).Checked(reduced)
		a.dot(4, factors).Checked(reduced)
		a.inverse(reduced).Checked(reduced)
		files[fmt.Sprintf("%sring_%s_ppc64.s", dir, version.name)] = a.file.Bytes()
	}
	return files
}
