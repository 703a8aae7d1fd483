package field

import (
	"slices"

	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/bounded"
)

// Products adds the routines Mul(out, x, y) and Square(out, x) to file.
func (fd *Field) Products(file *asm.File) {
	for _, arguments := range [][]string{{"out", "x", "y"}, {"out", "x"}} {
		fd.Func(file, productName(len(arguments)-1), arguments, func(r *Routine) {
			var factors []*Element
			for _, name := range arguments[1:] {
				x := r.Load(Place{Pointer: name})
				if fd.Compact {
					x = r.load(Place{Pointer: name}, fd.loose())
				}
				factors = append(factors, x)
			}
			r.Store(Place{Pointer: "out"}, r.sumInLine([]Term{Product(1, factors[0], factors[len(factors)-1])}))
		})
	}
}

func productName(factors int) string { return [...]string{1: "Square", 2: "Mul"}[factors] }

func (r *Routine) sumByCalls(terms []Term) *Element {
	terms = slices.Clone(terms)
	for i, t := range terms {
		if t.Y != nil {
			terms[i] = Multiple(t.K, r.call(slices.Compact([]*Element{t.X, t.Y})))
		}
	}
	if len(terms) == 1 && terms[0].K == 1 {
		return terms[0].X
	}
	return &Element{limb: r.lazy(func(i int) bounded.Int { return addMultiples(bounded.Int{}, terms, i) })}
}

// call multiplies two factors, or squares one.
func (r *Routine) call(factors []*Element) *Element {
	local := func() Place { return Place{Offset: r.f.Local(4 * r.Limbs).Offset} }
	places := []Place{local()}
	for _, x := range factors {
		if x.home == nil {
			r.store(local(), x, r.loose())
		}
		x.limb(0) // which checks that an input is still there
		places = append(places, *x.home)
	}
	for i, p := range places {
		m := r.address(p)
		r.f.Do("MOVD", r.f.Op("ADD", m.Offset, m.Base), r.outgoing.Plus(8*i))
	}
	r.f.Do("CALL", "·"+r.Name+productName(len(factors))+"(SB)")
	clear(r.values)
	return r.load(places[0], r.tight())
}
