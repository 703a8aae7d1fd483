// Package sha2 generates the block functions of SHA-256 and SHA-512 (FIPS 180-4,
// sections 6.2.2 and 6.4.2). Upstream's Go files declare them, as
//
//	func blockPOWER(dig *Digest, p []byte)
//
// and hold the round constants, in _K.
package sha2

import "goppc/scripts/generate/asm"

const (
	function   = "blockPOWER"
	argSize    = 32
	digestArg  = "dig+0(FP)"
	messageArg = "p_base+8(FP)"
	lengthArg  = "p_len+16(FP)"
	constants  = "$·_K(SB)"
)

// A variant is what differs between SHA-256 and SHA-512.
type variant struct {
	wordSize, rounds int

	load, store, rotateLeft, shiftRight string // the instructions for a word

	sum0, sum1     [3]int // how far Σ0 and Σ1 rotate right, in rising order
	sigma0, sigma1 sigma
}

// A sigma is a function σ of the message schedule: the XOR of a word rotated
// right by two counts, and shifted right by a third.
type sigma struct {
	rotations [2]int // in rising order
	shift     int
}

var (
	sha256 = variant{
		wordSize: 4, rounds: 64,
		load: "MOVWZ", store: "MOVW", rotateLeft: "ROTLW", shiftRight: "SRW",
		sum0: [3]int{2, 13, 22}, sum1: [3]int{6, 11, 25},
		sigma0: sigma{[2]int{7, 18}, 3}, sigma1: sigma{[2]int{17, 19}, 10},
	}
	sha512 = variant{
		wordSize: 8, rounds: 80,
		load: "MOVD", store: "MOVD", rotateLeft: "ROTL", shiftRight: "SRD",
		sum0: [3]int{28, 34, 39}, sum1: [3]int{14, 18, 41},
		sigma0: sigma{[2]int{1, 8}, 7}, sigma1: sigma{[2]int{19, 61}, 6},
	}
)

// Files returns the assembly by its paths under GOROOT.
func Files() map[string][]byte {
	const constraint = "ppc64.nopower8 && !purego"

	small := asm.NewFile(constraint)
	small.WriteString("\n#ifdef GOPPC64_noaltivec\n")
	small.Func(function, argSize, sha256.scalarBlocks)
	small.WriteString("\n#else\n")
	small.Func(function, argSize, vectorBlocks)
	small.WriteString("\n#endif\n")

	// AltiVec has no 64-bit lanes, and making them costs more than it saves.
	large := asm.NewFile(constraint)
	large.WriteString("#include \"go_asm.h\"\n")
	large.Func(function, argSize, func(f *asm.Func) {
		// Unlike SHA-256's, this package's Go code passes on input of any length.
		f.Do("CMPU", f.Op("MOVD", lengthArg), "$const_maxAsmSize")
		f.Do("BLE", "start")
		f.Do("RET", "·blockInSteps(SB)")
		f.Label("start")
		sha512.scalarBlocks(f)
	})

	return map[string][]byte{
		"src/crypto/internal/fips140/sha256/sha256block_ppc64.s": small.Bytes(),
		"src/crypto/internal/fips140/sha512/sha512block_ppc64.s": large.Bytes(),
	}
}
