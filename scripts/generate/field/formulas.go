package field

import "goppc/scripts/generate/asm"

// Weierstrass adds to file two routines for a curve y² = x³ - 3x + b. They change
// a point p in Jacobian coordinates, which are stride bytes apart.
//
// Double(p, times) doubles it at least once. AddAffine(p, q, negate) adds the point q, whose y is at
// offset qy, or with a mask of all ones subtracts it. The sum of a point and its
// opposite has z = 0. That of a point and itself is wrong, and has x = z = 0.
func (fd *Field) Weierstrass(file *asm.File, stride, qy int) {
	px, py, pz := Place{"p", 0}, Place{"p", stride}, Place{"p", 2 * stride}

	fd.Func(file, "Double", []string{"p", "times"}, func(r *Routine) {
		r.Repeat("times", func() {
			x, y, z := r.Load(px), r.Load(py), r.Load(pz)
			zz := r.Mul(z, z)
			m := r.Sum(Multiple(3, r.Mul(r.Sub(x, zz), r.Add(x, zz))))
			r.Store(pz, r.Sum(Product(2, z, y)))
			yy := r.Sum(Product(2, y, y))
			s := r.Sum(Product(2, x, yy))
			x = r.Sum(Product(1, m, m), Multiple(-2, s))
			r.Store(px, x)
			r.Store(py, r.Sum(Product(1, r.Sub(s, x), m), Product(-2, yy, yy)))
		})
	})

	fd.Func(file, "AddAffine", []string{"p", "q", "negate"}, func(r *Routine) {
		x, y, z := r.Load(px), r.Load(py), r.Load(pz)
		zz := r.Mul(z, z)
		dx := r.Sum(Product(1, r.Load(Place{"q", 0}), zz), Multiple(-1, x))
		dy := r.Sum(Product(1, r.Negate(r.Load(Place{"q", qy}), "negate"), r.Mul(z, zz)), Multiple(-1, y))
		r.Store(pz, r.Mul(z, dx))
		dx2 := r.Mul(dx, dx)
		dx3 := r.Mul(dx, dx2)
		v := r.Mul(x, dx2)
		x = r.Sum(Product(1, dy, dy), Multiple(-1, dx3), Multiple(-2, v))
		r.Store(px, x)
		r.Store(py, r.Sum(Product(1, r.Sub(v, x), dy), Product(-1, y, dx3)))
	})
}

// Ladder adds LadderStep(s, swap) to file, a step of RFC 7748's ladder for the
// elements x1, x2, z2, x3 and z3 at s, which are stride bytes apart. The third
// point becomes the sum of the second and third. The second becomes its own
// double, or with a mask of all ones that of the third.
func (fd *Field) Ladder(file *asm.File, stride int) {
	fd.Func(file, "LadderStep", []string{"s", "swap"}, func(r *Routine) {
		const a24 = 121666
		at := func(i int) Place { return Place{"s", i * stride} }
		x1, x2, z2, x3, z3 := r.Load(at(0)), r.Load(at(1)), r.Load(at(2)), r.Load(at(3)), r.Load(at(4))
		a, b, c, d := r.Add(x2, z2), r.Sub(x2, z2), r.Add(x3, z3), r.Sub(x3, z3)
		da, cb := r.Mul(a, d), r.Mul(c, b)
		sum, difference := r.Add(da, cb), r.Sub(da, cb)
		r.Store(at(3), r.Mul(sum, sum))
		r.Store(at(4), r.Mul(x1, r.Mul(difference, difference)))
		a, b = r.Select(a, c, "swap"), r.Select(b, d, "swap")
		aa, bb := r.Mul(a, a), r.Mul(b, b)
		r.Store(at(1), r.Mul(aa, bb))
		e := r.Sub(aa, bb)
		r.Store(at(2), r.Mul(e, r.Sum(Multiple(a24, e), Multiple(1, bb))))
	})
}

// Edwards adds to file two routines for the curve of Ed25519. They change a point
// p = (X/Z, Y/T), whose X, Y, Z and T are stride bytes apart.
//
// Double(p) doubles it. Add(p, q, t2d, z, negate) adds a point, or with a mask of
// all ones subtracts it. That point's y+x and y-x are at q, and its 2dxy at t2d.
// These three may have a denominator, and z is the product of that and p's Z.
func (fd *Field) Edwards(file *asm.File, stride int) {
	px, py, pz, pt := Place{"p", 0}, Place{"p", stride}, Place{"p", 2 * stride}, Place{"p", 3 * stride}

	fd.Func(file, "Double", []string{"p"}, func(r *Routine) {
		x, y, z := r.Mul(r.Load(px), r.Load(pt)), r.Mul(r.Load(py), r.Load(pz)), r.Mul(r.Load(pz), r.Load(pt))
		xx := r.Mul(x, x)
		difference := r.Sum(Product(1, y, y), Multiple(-1, xx))
		r.Store(pz, difference)
		sum := r.Sum(Multiple(1, difference), Multiple(2, xx))
		r.Store(py, sum)
		r.Store(pt, r.Sum(Product(2, z, z), Multiple(-1, difference)))
		both := r.Add(x, y)
		r.Store(px, r.Sum(Product(1, both, both), Multiple(-1, sum)))
	})

	fd.Func(file, "Add", []string{"p", "q", "t2d", "z", "negate"}, func(r *Routine) {
		z := r.Mul(r.Load(Place{"z", 0}), r.Load(pt))
		x, y, t := r.Mul(r.Load(px), r.Load(pt)), r.Mul(r.Load(py), r.Load(pz)), r.Mul(r.Load(px), r.Load(py))
		newZ := r.Sum(Product(1, r.Negate(r.Load(Place{"t2d", 0}), "negate"), t), Multiple(2, z))
		r.Store(pz, newZ)
		r.Store(pt, r.Sum(Multiple(4, z), Multiple(-1, newZ)))
		plus, minus := r.Load(Place{"q", 0}), r.Load(Place{"q", stride})
		differences := r.Mul(r.Sub(y, x), r.Select(minus, plus, "negate"))
		newY := r.Sum(Product(1, r.Add(y, x), r.Select(plus, minus, "negate")), Multiple(1, differences))
		r.Store(py, newY)
		r.Store(px, r.Sum(Multiple(1, newY), Multiple(-2, differences)))
	})
}
