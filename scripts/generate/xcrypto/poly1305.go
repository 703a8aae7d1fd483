package xcrypto

import (
	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/bounded"
)

// Poly1305 (RFC 8439) on mullw, for CPUs whose 64-bit multiplication takes a
// varying time. _xcrypto/poly1305.s describes the function.
//
// The limbs have 32 bits, so that the message and the key need no splitting and
// a block takes 20 products. The key's clamping leaves room for their sums.
// mullw is signed, so the limbs of h are too: each carry is rounded to nearest,
// and what it leaves is the low word of the sum, which is all that mullw reads.

var update = longFunc{name: "update", argSize: 32, pointers: []string{"msg_base+8(FP)"}, length: "msg_len+16(FP)"}

// The offsets in macState.
const (
	accumulatorOffset = 0
	topOffset         = 16
	keyOffset         = 24
)

// wordOffset is where limb i lies in little-endian order of big-endian doublewords.
func wordOffset(i int) int { return 4 * (i ^ 1) }

const half = 1 << 31 // of a limb's radix

// columns are four sums that stand for d0 + d1<<32 + d2<<64 + d3<<96.
type columns [4]bounded.Int

// columnRange is what each column may hold from one block to the next.
var columnRange = bounded.Between(-1<<62, 1<<62)

// topColumnRange also has room for what lies above 2¹²⁸.
var topColumnRange = bounded.Between(-1<<62, 15<<59)

// A mac is the function under construction. Its fields are variables.
type mac struct {
	*asm.Func
	d          columns
	r, wrapped [4]bounded.Int // wrapped[i] is r[i]<<128 modulo the prime, for i > 0
	half, five bounded.Int
}

func poly1305() []byte {
	file := asm.NewFile("")
	update.add(file, func(f *asm.Func, n *asm.Value, last asm.Mem) {
		m := loadMAC(f)
		msg := f.Var("MOVD", update.pointers[0])
		index := wordIndexes(f.Var)
		// The bit above a whole block rides on the rounding of the last carry.
		topRounding := bounded.New(f, f.Var("SLD", 31, f.Op("MOVD", 3)), bounded.Between(half, 3*half))

		left := last.Plus(16) // how many bytes follow the whole blocks; no register is free
		f.Do("MOVD", f.Op("RLDICL", 0, n, 60), left)
		f.Do("MOVD", f.Op("SRDCC", 4, n), "CTR")
		f.Do("BEQ", "rest")
		f.Label("block")
		var d columns
		for i := range d {
			d[i] = m.d[i].Add(bounded.New(f, f.Op("MOVWBR", asm.Indexed(msg, index[i])), bounded.Unsigned(32)))
		}
		f.Set(msg, "ADD", 16, msg)
		m.multiply(m.limbs(d, topRounding))
		f.Do("BDNZ", "block")

		f.Label("rest")
		n = f.Var("MOVD", left)
		f.Do("CMP", n, 0)
		f.Do("BEQ", "store")
		pad(f, last, msg, n)
		f.Do("MOVD", "R0", left)
		f.Set(topRounding.Value, "MOVD", m.half.Value)
		f.Do("MOVD", f.Op("MOVD", 1), "CTR")
		f.Do("BR", "block")

		f.Label("store")
		m.store()
	})
	return file.Bytes()
}

// pad copies the n bytes at msg to block, with a one and zeros after them, and points msg there.
func pad(f *asm.Func, block asm.Mem, msg, n *asm.Value) {
	f.Do("MOVD", "R0", block)
	f.Do("MOVD", "R0", block.Plus(8))
	to := f.Var("ADD", block.Offset, block.Base)
	f.Do("MOVB", f.Op("MOVD", 1), asm.Indexed(to, n))
	f.Repeat(n, func() {
		f.Set(n, "ADD", -1, n)
		f.Do("MOVB", f.Op("MOVBZ", asm.Indexed(msg, n)), asm.Indexed(to, n))
	})
	f.Set(msg, "MOVD", to)
}

func loadMAC(f *asm.Func) *mac {
	m := &mac{Func: f}
	state := f.Arg("state", 0)
	for i := range m.r {
		m.r[i] = bounded.New(f, f.Var("MOVWZ", asm.At(state, keyOffset+wordOffset(i))), bounded.Unsigned(28))
		m.d[i] = bounded.New(f, f.Var("MOVWZ", asm.At(state, accumulatorOffset+wordOffset(i))), columnRange)
		if i > 0 {
			// These limbs are multiples of 4, and 2¹³⁰ is 5.
			quarter := m.r[i].High(2)
			m.wrapped[i] = bounded.New(f, f.Var("ADD", quarter.Value, m.r[i].Value), m.r[i].Plus(quarter.Range))
		}
	}
	m.d[3].Range = topColumnRange
	f.Set(m.d[3].Value, "RLDIMI", 32, f.Op("MOVD", asm.At(state, topOffset)), 0)
	m.five = bounded.New(f, f.Var("MOVD", 5), bounded.Between(5, 5))
	m.half = bounded.New(f, f.Var("ORIS", half>>16, "R0"), bounded.Between(half, half))
	return m
}

// fold moves what lies above 2¹³⁰ to the bottom.
func (m *mac) fold(d columns) columns {
	return columns{d[0].Add(d[3].High(34).Mul(m.five)), d[1], d[2], d[3].Low(34)}
}

// limbs reduces d to four signed words and a small fifth limb. Only the low
// halves of the words' registers are meaningful.
func (m *mac) limbs(d columns, topRounding bounded.Int) (h [5]bounded.Int) {
	var carry bounded.Int
	for i, sum := range m.fold(d) {
		sum = sum.Add(carry)
		h[i] = bounded.New(m.Func, sum.Value, bounded.Signed(32))
		if i < 3 {
			carry = sum.Add(m.half).High(32)
		} else {
			h[4] = sum.Add(topRounding).High(32)
		}
	}
	return h
}

// multiply sets m.d to h times r.
func (m *mac) multiply(h [5]bounded.Int) {
	var d columns
	// add keeps each column in its variable. It starts with h[0]'s product.
	add := func(k int, x bounded.Int) {
		if d[k].Value == nil {
			d[k] = h[0].Mul(m.r[k])
		}
		m.Set(m.d[k].Value, "ADD", x.Value, d[k].Value)
		d[k] = bounded.New(m.Func, m.d[k].Value, d[k].Plus(x.Range))
	}
	for i := 1; i < len(h); i++ {
		if i == 4 {
			add(3, h[4].Mul(m.r[0]).Scale(1<<32))
		}
		// The next block starts from the top column.
		for k := 3; k >= 0; k-- {
			if k >= i {
				add(k, h[i].Mul(m.r[k-i]))
			} else if k+4-i > 0 {
				add(k, h[i].Mul(m.wrapped[k+4-i]))
			}
		}
	}
	for k := range d {
		d[k].Require(m.d[k].Range, "a column of Poly1305")
	}
}

// store writes m.d to the state, as a number that is not negative and is less
// than twice the prime.
func (m *mac) store() {
	// Half a limb is kept out of the fold, to absorb any borrow.
	d := m.d
	d[3] = d[3].Sub(m.half)
	d = m.fold(d)
	d[3] = d[3].Add(m.half)

	state := m.Arg("state", 0)
	var carry bounded.Int
	for i, sum := range d {
		sum = sum.Add(carry)
		m.Do("MOVW", sum.Value, asm.At(state, accumulatorOffset+wordOffset(i)))
		carry = sum.High(32)
	}
	carry.Require(bounded.Between(0, 5), "the top limb of Poly1305")
	m.Do("MOVD", carry.Value, asm.At(state, topOffset))
}
