package mlkem

import (
	"fmt"

	"goppc/scripts/generate/asm"
)

// These routines convert between coefficients and bytes. They use general
// registers on every CPU, so their operands may have any alignment.

// groupOf is the number of fields of so many bits that fill whole words.
func groupOf(bits int) int { return 32 / (bits & -bits) }

// field returns the given bits of x, counted from the least significant.
func (r *routine) field(x *asm.Value, from, bits int) *asm.Value {
	return r.Op("RLDICL", (64-from)%64, x, 64-bits)
}

// insert replaces the given bits of x with the low bits of y.
func (r *routine) insert(x, y *asm.Value, from, bits int) { r.Set(x, "RLDIMI", from, y, 64-from-bits) }

// readFields hands the next group of little-endian fields at src to use, and advances src.
func (r *routine) readFields(src *asm.Value, bits int, use func(i int, field *asm.Value)) {
	var words []*asm.Value
	for range groupOf(bits) * bits / 32 {
		words = append(words, r.Op("MOVWBR", asm.Indexed(src, "R0")))
		r.Set(src, "ADD", 4)
	}
	for i := range groupOf(bits) {
		word, from := i*bits/32, i*bits%32
		if from+bits > 32 {
			r.insert(words[word], words[word+1], 32, 32)
		}
		use(i, r.field(words[word], from, bits))
	}
}

// unpack stores what convert makes of each field of the argument b in the argument p.
func (r *routine) unpack(bits int, convert func(*asm.Value) *asm.Value) {
	p, b := r.Arg("p", 0), r.Arg("b", 8)
	r.Repeat(n/groupOf(bits), func() {
		r.readFields(b, bits, func(i int, x *asm.Value) { r.Do("MOVH", convert(x), asm.At(p, 2*i)) })
		r.Set(p, "ADD", 2*groupOf(bits))
	})
}

// pack writes the low bits of what convert makes of each coefficient of the argument p to the argument b.
func (r *routine) pack(bits int, convert func(*asm.Value) *asm.Value) {
	b, p := r.Arg("b", 0), r.Arg("p", 8)
	r.Repeat(n/groupOf(bits), func() {
		var word *asm.Value
		for i := range groupOf(bits) {
			x, from := convert(r.Op("MOVHZ", asm.At(p, 2*i))), i*bits%32
			if from == 0 {
				word = x
			} else {
				r.insert(word, x, from, bits)
			}
			if from+bits >= 32 {
				r.Do("MOVWBR", word, asm.Indexed(b, "R0"))
				r.Set(b, "ADD", 4)
			}
			if from+bits > 32 {
				word = r.Op("SRD", 32, word)
			}
		}
		r.Set(p, "ADD", 2*groupOf(bits))
	})
}

// compress rounds the fractional part of x/q to so many bits, so x need not be reduced.
func compress(file *asm.File, bits int, in span) {
	const point = 42 // the most for which the reciprocal is a signed word
	const reciprocal = (1<<point + q/2) / q
	only(reciprocal).Checked(int32s)
	in.Checked(uint16s)
	shift := point - bits
	for x := in.Lo.Int64(); x <= in.Hi.Int64(); x++ {
		if (x*reciprocal+1<<(shift-1))>>shift != (x<<bits+q/2)/q {
			panic(fmt.Sprintf("mlkem: compressing %d to %d bits needs a better reciprocal", x, bits))
		}
	}
	define(file, fmt.Sprint("compress", bits), 2, func(r *routine) {
		factor, half := r.Var("MOVD", reciprocal), r.Var("SLD", shift-1, r.Op("MOVD", 1))
		r.pack(bits, func(x *asm.Value) *asm.Value {
			return r.Op("SRD", shift, r.Op("ADD", half, r.Op("MULLW", factor, x)))
		})
	})
}

func decompress(file *asm.File, bits int) span {
	half := int64(1) << (bits - 1)
	define(file, fmt.Sprint("decompress", bits), 2, func(r *routine) {
		factor := r.Var("MOVD", q)
		r.unpack(bits, func(x *asm.Value) *asm.Value {
			return r.Op("SRD", bits, r.Op("ADD", half, r.Op("MULLW", factor, x)))
		})
	})
	return between(0, 1<<bits-1).Times(only(q)).Plus(only(half)).Shifted(bits)
}

func encode12(file *asm.File) {
	define(file, "encode12", 2, func(r *routine) { r.pack(12, func(x *asm.Value) *asm.Value { return x }) })
}

func decode12(file *asm.File) {
	define(file, "decode12", 3, func(r *routine) {
		negative := r.Var("MOVD", -1) // while every x-q is
		r.unpack(12, func(x *asm.Value) *asm.Value {
			r.Set(negative, "AND", r.Op("ADD", -q, x))
			return x
		})
		r.Do("MOVD", r.Op("SRD", 63, negative), "valid+16(FP)")
	})
}

// acceptReduced stores every candidate, and advances only past those below q.
func acceptReduced(file *asm.File) {
	const candidates = 168 * 8 / 12 // in a block of SHAKE128
	define(file, "acceptReduced", 3, func(r *routine) {
		p, b, size := r.Arg("p", 0), r.Arg("b", 8), r.Var("MOVD", 0)
		r.Repeat(candidates/groupOf(12), func() {
			r.readFields(b, 12, func(_ int, x *asm.Value) {
				r.Do("MOVH", x, asm.Indexed(p, size))
				// The sign of x-q, rotated to be worth 2.
				r.Set(size, "ADD", r.Op("RLWNM", 2, r.Op("ADD", -q, x), 30, 30))
			})
		})
		r.Do("MOVD", r.Op("SRD", 1, size), "count+16(FP)")
	})
}

// spreadNoise is algorithm 8 of FIPS 203 for η = 2. It works on sixteen
// coefficients at once, and adds q to each.
func spreadNoise(file *asm.File) span {
	define(file, "spreadNoise", 2, func(r *routine) {
		p, b := r.Arg("p", 0), r.Arg("b", 8)
		const nibbles = 0x1111_1111_1111_1111
		bits, pairs, twos := r.Var("MOVD", 5*nibbles), r.Var("MOVD", 3*nibbles), r.Var("MOVD", 2*nibbles)
		r.Repeat(n/16, func() {
			x := r.Op("MOVD", asm.At(b, 0))
			counts := r.Op("SUB", r.Op("AND", bits, r.Op("SRD", 1, x)), x)
			plus, minus := r.Op("AND", pairs, counts), r.Op("AND", pairs, r.Op("SRD", 2, counts))
			x = r.Op("SUB", minus, r.Op("ADD", twos, plus))
			for i := range 16 {
				r.Do("MOVH", r.Op("ADD", q-2, r.field(x, 56-i/2*8+i%2*4, 4)), asm.At(p, 2*i))
			}
			r.Set(b, "ADD", 8)
			r.Set(p, "ADD", 2*16)
		})
	})
	return between(q-2, q+2)
}
