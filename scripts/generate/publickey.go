package main

import (
	"crypto/elliptic"
	"fmt"
	"go/format"
	"math/big"
	"strings"

	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/divide"
	"goppc/scripts/generate/field"
	"goppc/scripts/generate/lookup"
	"goppc/scripts/generate/montgomery"
)

func init() { generators = append(generators, nistCurves, curve25519, largeModuli, division, lookups) }

const (
	fips = "src/crypto/internal/fips140/"

	everyCPU   = "ppc64.nopower8 && !purego"
	variedMult = "ppc64.nofixedmul && !purego" // the CPUs on which mulld leaks
)

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func nistCurves() map[string][]byte {
	const elementSize = 20 * 4 // of narrow.element
	files := map[string][]byte{}
	var cases [4]strings.Builder
	routines := [len(cases)]struct{ name, parameters, arguments string }{
		{"Mul", "out, x, y *element", "out, x, y"},
		{"Square", "out, x *element", "out, x"},
		{"Double", "p *point, times int", "p, times"},
		{"AddAffine", "p *point, q *int32, negate int64", "p, q, negate"},
	}
	text := asm.Header(everyCPU) + "package narrow\n"
	for _, c := range []struct {
		elliptic.Curve
		limbs, width int
		compact      bool
	}{
		{elliptic.P224(), 8, 28, true},
		{elliptic.P256(), 9, 29, false},
		{elliptic.P384(), 14, 28, true},
		{elliptic.P521(), 19, 28, true},
	} {
		bits, prime := c.Params().BitSize, c.Params().P
		fd := &field.Field{Name: fmt.Sprint("p", bits), Prime: prime, Limbs: c.limbs, Bits: c.limbs * c.width, Compact: c.compact}
		stride := (c.limbs + 1) &^ 1
		file := asm.NewFile(everyCPU)
		fd.Products(file)
		fd.Weierstrass(file, elementSize, 4*stride)
		files[fips+"narrow/"+fd.Name+"_ppc64.s"] = file.Bytes()

		words := (bits + 63) / 64
		spell := func(x *big.Int) string {
			var list []uint64
			for i := range words {
				list = append(list, new(big.Int).Mod(new(big.Int).Rsh(x, uint(64*i)), powerOfTwo(64)).Uint64())
			}
			return strings.Replace(fmt.Sprintf("%#v", list), "uint64", "uint", 1)
		}
		power := func(n int) string { return spell(new(big.Int).Mod(powerOfTwo(n), prime)) }
		text += fmt.Sprintf("\n// P%[1]d is the curve P-%[1]d.\nvar P%[1]d = &Curve{\nbits: %[1]d, limbs: %d, width: %d, stride: %d,\n", bits, c.limbs, c.width, stride)
		text += fmt.Sprintf("prime: %s,\norder: %s,\ngenerator: Point{\n%s,\n%s,\n{1},\n},\nr: %s,\nrr: %s,\nwideRR: %s,\n}\n",
			spell(prime), spell(c.Params().N), spell(c.Params().Gx)[len("[]uint"):], spell(c.Params().Gy)[len("[]uint"):], power(fd.Bits), power(2*fd.Bits), power(2*64*words))
		for i, r := range routines {
			text += fmt.Sprintf("\n//go:noescape\nfunc %s%s(%s)\n", fd.Name, r.name, r.parameters)
			fmt.Fprintf(&cases[i], "case %d:\n%s%s(%s)\n", bits, fd.Name, r.name, r.arguments)
		}
	}
	// Calls through function values would make the arguments escape.
	for i, r := range routines {
		text += fmt.Sprintf("\nfunc (c *Curve) %s(%s) {\nswitch c.bits {\n%s}\n}\n", strings.ToLower(r.name[:1])+r.name[1:], r.parameters, &cases[i])
	}
	files[fips+"narrow/curves_ppc64.go"] = formatted(text)
	return files
}

func curve25519() map[string][]byte {
	const elementSize = 5 * 8 // of field.Element
	fd := &field.Field{Name: "narrow", Prime: new(big.Int).Sub(powerOfTwo(255), big.NewInt(19)), Limbs: 10, Bits: 255, Paired: true}
	products, ladder, edwards := asm.NewFile(variedMult), asm.NewFile(variedMult), asm.NewFile(variedMult)
	fd.Products(products)
	fd.Ladder(ladder, elementSize)
	fd.Edwards(edwards, elementSize)
	return map[string][]byte{
		fips + "edwards25519/field/narrow_ppc64.s": products.Bytes(),
		fips + "edwards25519/narrow_ppc64.s":       edwards.Bytes(),
		"src/crypto/ecdh/narrow_ppc64.s":           ladder.Bytes(),
	}
}

func largeModuli() map[string][]byte {
	file := asm.NewFile(variedMult)
	montgomery.Routines(file)
	return map[string][]byte{
		fips + "bigmod/sweep_ppc64.s": file.Bytes(),
		fips + "bigmod/limits_ppc64.go": formatted(asm.Header(variedMult) + fmt.Sprintf(`package bigmod

const (
	digitBits = %d
	blockDigits = %d // the rows of a sweep
	shortDigits = %d // in the numbers that windowShort takes
	maxProducts = %d // that a column can take between two carries
)`, montgomery.Width, montgomery.Rows, montgomery.ShortBlocks*montgomery.Rows, montgomery.MaxProducts())),
	}
}

func division() map[string][]byte {
	file := asm.NewFile(everyCPU)
	divide.Routine(file)
	return map[string][]byte{fips + "narrow/divide_ppc64.s": file.Bytes()}
}

func lookups() map[string][]byte {
	files := map[string][]byte{}
	for _, variant := range []struct {
		name, constraint string
		method           lookup.Method
	}{
		{"altivec", "!ppc64.noaltivec", lookup.AltiVec},
		{"isel", "ppc64.noaltivec && !ppc64.noisel", lookup.Isel},
		{"masks", "ppc64.noaltivec && ppc64.noisel", lookup.Masks},
	} {
		file := asm.NewFile(everyCPU + " && " + variant.constraint)
		for _, count := range []int{8, 16, 32} {
			lookup.Routine(file, variant.method, count)
		}
		files[fips+"narrow/lookup_"+variant.name+"_ppc64.s"] = file.Bytes()
	}
	return files
}

func formatted(source string) []byte {
	text, err := format.Source([]byte(source))
	if err != nil {
		panic(err)
	}
	return text
}
