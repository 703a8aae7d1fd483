// Package aes generates AES and GHASH for CPUs without AltiVec.
//
// The cipher is bitsliced, four blocks at a time. Plane i is a register that
// holds bit i of all 64 bytes: from the top, four rows of four columns of four
// blocks. It is also fixsliced, after Adomnicai and Peyrin, "Fixslicing AES-like
// Ciphers", TCHES 2021: ShiftRows is left out, so that after n rounds row r lags
// by n×r columns, and MixColumns and the round keys follow it there.
//
// A single block is packed in two registers instead, with four of a byte's bits
// where the four blocks would be. The S-box costs the same, and the rest less.
package aes

import (
	"math"
	"slices"
	"strings"

	"goppc/scripts/generate/asm"
)

const (
	dir        = "src/crypto/internal/fips140/aes/"
	constraint = "ppc64.noaltivec && !purego"
)

// Files returns the assembly by its paths under GOROOT.
func Files() map[string][]byte {
	file := asm.NewFile(constraint)
	file.Func("encryptBatch", 40, func(f *asm.Func) { start(f, sliced).encrypt() })
	file.Func("encryptSingle", 40, func(f *asm.Func) { start(f, packed).encrypt() })
	file.Func("decryptBatch", 40, func(f *asm.Func) { start(f, sliced).decrypt() })
	file.Func("subWord", 12, subWord)
	hash := asm.NewFile(constraint)
	hash.Func("ghashAsm", 32, ghash)
	return map[string][]byte{dir + "aes_bitsliced_ppc64.s": file.Bytes(), dir + "gcm/ghash_scalar_ppc64.s": hash.Bytes()}
}

// planes are eight, or if packed the low nibbles and the high ones.
type planes = []*asm.Value

const (
	roundKeySize = 10 * 8
	eachRow      = 0x0001_0001_0001_0001
	eachNibble   = 0x1111 * eachRow
)

// A swap exchanges one bit of the number of a doubleword with one bit of the
// position within it. Each is given by its weight.
type swap struct{ word, position int }

// A layout is a way to hold blocks in registers.
type layout struct {
	swaps     []swap // turn the doublewords of the blocks into planes
	planeOf   []int  // says which plane each doubleword becomes
	keyOffset int    // is where the planes lie in a round key
}

var (
	// These swaps put the rows above the columns.
	packed = layout{[]swap{{1, 8}, {1, 16}, {1, 32}, {1, 4}}, []int{1, 0}, 8 * 8}
	sliced = layout{slices.Concat(packed.swaps, []swap{{2, 1}, {4, 2}}), []int{7, 3, 6, 2, 5, 1, 4, 0}, 0}
)

// A cipher is one direction of AES under construction.
type cipher struct {
	*asm.Func
	layout
	state planes     // variables, which carry the planes from round to round
	key   *asm.Value // points to a round key
	ahead int        // how many round keys past that the next one is
	masks map[uint64]*asm.Value
}

func (c *cipher) encrypt() {
	c.Do("MOVD", c.Op("SRD", 1, c.Op("MOVD", "rounds+8(FP)")), "CTR")
	round := func(lag int) {
		c.mixColumns(c.box(substitute, c.addKey(1, nil)), lag)
	}

	// The last round has no MixColumns, so the loop ends after an odd one.
	c.Do("BR", "first")
	c.Label("rounds")
	round(2)
	round(3)
	c.settleKey()
	c.Do("BDZ", "last")
	round(0)
	c.settleKey()
	c.Label("first")
	round(1)
	c.settleKey()
	c.Do("BDNZ", "rounds")

	c.Label("last")
	x := c.box(substitute, c.addKey(1, nil))
	c.addKeyTo(x, 1, c.state)
	c.catchUp(c.Arg("rounds", 8))
	c.finish()
}

func (c *cipher) decrypt() {
	rounds := c.Arg("rounds", 8)
	c.Set(c.key, "ADD", c.Op("MULLW", c.Op("MOVD", roundKeySize), rounds), c.key)
	c.Do("MOVD", c.Op("SRD", 2, c.Op("ADD", 2, rounds)), "CTR")
	round := func(lag int) {
		c.addKeyTo(c.box(unsubstitute, c.state), -1, c.state)
		c.unmixColumns(lag)
	}

	c.catchUp(rounds)
	c.addKey(-1, c.state)
	c.settleKey()
	c.Do("BEQ", "lag3")
	c.Do("BR", "lag1")
	c.Label("rounds")
	round(0)
	c.settleKey()
	c.Label("lag3")
	round(3)
	round(2)
	c.settleKey()
	c.Label("lag1")
	round(1)
	c.settleKey()
	c.Do("BDNZ", "rounds")

	c.addKeyTo(c.box(unsubstitute, c.state), -1, c.state)
	c.finish()
}

// subWord applies the S-box to the four bytes of a word, for the key schedule.
func subWord(f *asm.Func) {
	x := [8]*asm.Value{f.Op("MOVWZ", "w+0(FP)")}
	for i := 1; i < 8; i++ {
		x[i] = f.Op("SRD", i, x[0])
	}
	x = substitute(gates(f, nil), x)
	f.Do("MOVW", join(f, x[:], f.Load("MOVD", 0x01010101)), "ret+8(FP)")
}

// gates returns the gates for one S-box. It needs nearly every register, so its
// first wires go in idle variables. Each of those is last used for a product z,
// which takes its place.
func gates(f *asm.Func, idle []*asm.Value) gate[*asm.Value] {
	used := 0
	return func(name string, op operator, a, b *asm.Value) *asm.Value {
		instruction := map[operator]string{and: "AND", xor: "XOR", xnor: "EQV"}[op]
		switch {
		case strings.HasPrefix(name, "y") && used < len(idle):
			f.Set(idle[used], instruction, a, b)
			used++
			return idle[used-1]
		case strings.HasPrefix(name, "z") && slices.Contains(idle, b):
			f.Set(b, instruction, a, b)
			return b
		}
		return f.Op(instruction, a, b)
	}
}

func (c *cipher) isPacked() bool { return len(c.state) < 8 }

// box applies the S-box or its inverse to x.
func (c *cipher) box(circuit func(gate[*asm.Value], [8]*asm.Value) [8]*asm.Value, x planes) planes {
	// Unpacked, a plane has junk beside the low bit of each nibble.
	share := 8 / len(x)
	var bits [8]*asm.Value
	for i := range bits {
		if bits[i] = x[i/share]; i%share > 0 {
			bits[i] = c.Op("SRD", i%share, bits[i])
		}
	}
	bits = circuit(gates(c.Func, c.state), bits)
	if !c.isPacked() {
		return bits[:]
	}
	return planes{join(c.Func, bits[:4], c.mask(eachNibble)), join(c.Func, bits[4:], c.mask(eachNibble))}
}

// join puts the masked bits of each plane above those of the one before.
func join(f *asm.Func, x planes, mask *asm.Value) *asm.Value {
	sum := f.Op("AND", mask, x[0])
	for i := 1; i < len(x); i++ {
		sum = f.Op("OR", f.Op("SLD", i, f.Op("AND", mask, x[i])), sum)
	}
	return sum
}

func (c *cipher) mask(bits uint64) *asm.Value {
	if c.masks[bits] == nil {
		c.masks[bits] = c.Load("MOVD", bits)
	}
	return c.masks[bits]
}

// sum returns a^b, in the variables out if there are any.
func (c *cipher) sum(a, b planes, out planes) planes {
	sum := make(planes, len(a))
	for i := range sum {
		if out == nil {
			sum[i] = c.Op("XOR", a[i], b[i])
		} else {
			c.Set(out[i], "XOR", a[i], b[i])
			sum[i] = out[i]
		}
	}
	return sum
}

// addKeyTo adds the next round key to x, and moves on by step keys.
func (c *cipher) addKeyTo(x planes, step int, out planes) planes {
	key := make(planes, len(x))
	for i := range key {
		key[i] = c.Load("MOVD", asm.At(c.key, c.ahead*roundKeySize+c.keyOffset+8*i))
	}
	c.ahead += step
	return c.sum(x, key, out)
}

func (c *cipher) addKey(step int, out planes) planes { return c.addKeyTo(c.state, step, out) }

// settleKey points c.key at the next round key, as every label expects.
func (c *cipher) settleKey() {
	c.Set(c.key, "ADD", c.ahead*roundKeySize, c.key)
	c.ahead = 0
}

// below returns, for each byte of a plane, the one that is rows further down its column.
func (c *cipher) below(x *asm.Value, rows, lag int) *asm.Value {
	columns := rows * lag % 4
	y := c.Op("ROTL", 16*rows+4*columns, x)
	if columns == 0 {
		return y
	}
	unwrapped := c.mask(uint64(uint16(math.MaxUint16)<<(4*columns)) * eachRow)
	wrapped := c.Op("ROTL", 16*(rows-1)+4*columns, x)
	return c.Op("OR", c.Op("AND", unwrapped, y), c.Op("ANDN", unwrapped, wrapped))
}

// double multiplies each byte by 2, modulo x⁸ + x⁴ + x³ + x + 1.
func (c *cipher) double(x planes) planes {
	if c.isPacked() {
		lowest := c.mask(eachNibble)
		top := func(x *asm.Value) *asm.Value { return c.Op("AND", lowest, c.Op("SRD", 3, x)) }
		rest := func(x *asm.Value) *asm.Value { return c.Op("ANDN", lowest, c.Op("SLD", 1, x)) }
		over := top(x[1])
		reduction := c.Op("OR", c.Op("SLD", 3, over), c.Op("OR", c.Op("SLD", 1, over), over))
		return c.sum(planes{rest(x[0]), rest(x[1])}, planes{reduction, c.Op("XOR", top(x[0]), over)}, nil)
	}
	y := planes{x[7], x[0], x[1], x[2], x[3], x[4], x[5], x[6]}
	for _, i := range []int{1, 3, 4} {
		y[i] = c.Op("XOR", x[7], y[i])
	}
	return y
}

// mixColumns sets the state to 2a + 3b + c + d, where b, c and d lie below a.
func (c *cipher) mixColumns(a planes, lag int) {
	pair := make(planes, len(c.state))
	for i, x := range c.state {
		b := c.below(a[i], 1, lag)
		pair[i] = c.Op("XOR", a[i], b)
		c.Set(x, "XOR", b, c.below(pair[i], 2, lag))
	}
	c.sum(c.state, c.double(pair), c.state)
}

// unmixColumns changes the state from a to 14a + 11b + 13c + 9d.
func (c *cipher) unmixColumns(lag int) {
	pair := make(planes, len(c.state))
	for i, a := range c.state {
		pair[i] = c.Op("XOR", a, c.below(a, 1, lag))
	}
	c.sum(c.state, c.double(pair), c.state)            // 3a + 2b
	e := c.sum(pair, c.double(c.double(c.state)), nil) // 13a + 9b
	for i, x := range c.state {
		c.Set(x, "XOR", e[i], x)
		c.Set(x, "XOR", c.below(e[i], 2, lag), x)
	}
}

// catchUp makes or undoes the lag after the last round. With 12 rounds there is
// none, and it leaves the condition EQ. Otherwise rows 1 and 3 swap their halves.
func (c *cipher) catchUp(rounds *asm.Value) {
	c.Op("ANDCC", 2, rounds)
	c.Do("BEQ", "level")
	for _, x := range c.state {
		c.exchange(x, x, 8, 0x0000_00ff_0000_00ff)
	}
	c.Label("level")
}

// exchange swaps the bits of a that mask selects with those of b that lie shift higher.
func (c *cipher) exchange(a, b *asm.Value, shift int, mask uint64) {
	high := c.Op("SRD", shift, b)
	if mask == math.MaxUint32 {
		c.Set(b, "RLDIMI", 32, a, 0)
		c.Set(a, "RLDIMI", 0, high, 32)
		return
	}
	difference := c.Op("AND", c.mask(mask), c.Op("XOR", a, high))
	c.Set(a, "XOR", difference, a)
	c.Set(b, "XOR", c.Op("SLD", shift, difference), b)
}

func (c *cipher) swap(s swap) {
	for i, plane := range c.planeOf {
		if i&s.word == 0 {
			c.exchange(c.state[plane], c.state[c.planeOf[i|s.word]], s.position, math.MaxUint64/(uint64(1)<<s.position+1))
		}
	}
}

// start loads and slices src.
func start(f *asm.Func, l layout) *cipher {
	c := &cipher{Func: f, layout: l, state: make(planes, len(l.planeOf)), masks: map[uint64]*asm.Value{}}
	src := f.Arg("src", 24)
	for i, plane := range c.planeOf {
		c.state[plane] = f.Var("MOVD", asm.At(src, 8*i))
	}
	c.key = f.Arg("keys", 0)
	for _, s := range l.swaps {
		c.swap(s)
	}
	return c
}

// finish turns the state back into blocks, and stores their sum with pad in dst.
func (c *cipher) finish() {
	dst, pad := c.Arg("dst", 16), c.Arg("pad", 32)
	pads := make(planes, len(c.state))
	for i := range pads {
		pads[i] = c.Op("MOVD", asm.At(pad, 8*i))
	}
	for _, s := range slices.Backward(c.swaps) {
		c.swap(s)
	}
	for i, plane := range c.planeOf {
		c.Do("MOVD", c.Op("XOR", pads[i], c.state[plane]), asm.At(dst, 8*i))
	}
}
