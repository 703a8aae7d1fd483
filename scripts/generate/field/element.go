package field

import (
	"fmt"
	"slices"

	"goppc/scripts/generate/asm"
	"goppc/scripts/generate/bounded"
)

// A Routine is a function on the elements of a field. Its arguments are doublewords.
type Routine struct {
	*Field
	f         *asm.Func
	arguments []string
	outgoing  asm.Mem             // the arguments of a call
	values    map[any]bounded.Int // what has been computed since the last call
	written   map[int]bool        // the offsets of the elements stored so far
}

// Func adds a routine to file. Its name follows that of the field.
func (fd *Field) Func(file *asm.File, name string, arguments []string, body func(r *Routine)) {
	file.Func(fd.Name+name, 8*len(arguments), func(f *asm.Func) {
		r := &Routine{Field: fd, f: f, arguments: arguments, values: map[any]bounded.Int{}, written: map[int]bool{}}
		if fd.Compact {
			r.outgoing = f.Local(3 * 8)
		}
		body(r)
	})
}

// once computes a value when it is first needed, and again after a call.
func (r *Routine) once(key any, compute func() bounded.Int) bounded.Int {
	if _, ok := r.values[key]; !ok {
		r.values[key] = compute()
	}
	return r.values[key]
}

// Arg returns the value of an argument.
func (r *Routine) Arg(name string) *asm.Value {
	return r.once(name, func() bounded.Int {
		return bounded.Int{Value: r.f.Arg(name, 8*slices.Index(r.arguments, name))}
	}).Value
}

// Repeat runs body as often as an argument says, which is at least once. No
// element may pass from one turn to the next but through memory.
func (r *Routine) Repeat(count string, body func()) {
	r.f.Label("again")
	body()
	slot := fmt.Sprintf("%s+%d(FP)", count, 8*slices.Index(r.arguments, count))
	r.f.Do("MOVD", r.f.Op("ADDCCC", -1, r.Arg(count)), slot)
	r.f.Do("BNE", "again")
}

// A Place is where an element is in memory: Offset bytes into what the argument
// Pointer points to, or without one into the frame.
type Place struct {
	Pointer string
	Offset  int
}

func (r *Routine) address(p Place) asm.Mem {
	if p.Pointer == "" {
		return asm.At("R1", p.Offset)
	}
	return asm.At(r.Arg(p.Pointer), p.Offset)
}

// An Element is a member of the field. The code for each limb is added where
// that limb is first needed, so that it rarely has to be spilled.
type Element struct {
	limb func(i int) bounded.Int
	pair func(i int) bounded.Int // limbs 2i and 2i+1 as one number, if that is at hand
	home *Place
}

// lazy returns a function that calls compute once for each i.
func (r *Routine) lazy(compute func(i int) bounded.Int) func(int) bounded.Int {
	keys := make([]byte, r.Limbs)
	return func(i int) bounded.Int { return r.once(&keys[i], func() bounded.Int { return compute(i) }) }
}

func fromLimbs(limbs []bounded.Int) *Element {
	return &Element{limb: func(i int) bounded.Int { return limbs[i] }}
}

func (r *Routine) fromPairs(pair func(int) bounded.Int) *Element {
	return &Element{pair: pair, limb: r.lazy(func(i int) bounded.Int {
		if i%2 == 0 {
			return pair(i / 2).Low(r.width(i))
		}
		return pair(i / 2).High(r.width(i - 1))
	})}
}

func (r *Routine) limbs(x *Element) []bounded.Int {
	limbs := make([]bounded.Int, r.Limbs)
	for i := range limbs {
		limbs[i] = x.limb(i)
	}
	return limbs
}

// Load returns the element at p, which some routine has stored. Since pointers
// may be equal, it cannot be used after a Store at the same offset from any.
func (r *Routine) Load(p Place) *Element {
	if r.Paired {
		return r.fromPairs(r.loader(p, "MOVD", 8, slices.Repeat(contract{paired}, r.Limbs/2)))
	}
	return r.load(p, r.tight())
}

func (r *Routine) load(p Place, c contract) *Element {
	return &Element{limb: r.loader(p, "MOVW", 4, c), home: &p}
}

func (r *Routine) loader(p Place, op string, size int, c contract) func(int) bounded.Int {
	load := r.lazy(func(i int) bounded.Int { return bounded.New(r.f, r.f.Load(op, r.address(p).Plus(size*i)), c[i]) })
	wasWritten := r.written[p.Offset]
	return func(i int) bounded.Int {
		if p.Pointer != "" && r.written[p.Offset] && !wasWritten {
			panic("an input is used after an output has replaced it")
		}
		return load(i)
	}
}

// Store puts x at p, in the form that Load takes.
func (r *Routine) Store(p Place, x *Element) {
	if !r.Paired {
		r.store(p, x, r.tight())
		return
	}
	limbs := r.limbs(x)
	for i := 0; i < r.Limbs; i += 2 {
		pair := limbs[i].AddScaled(1<<r.width(i), limbs[i+1])
		pair.Require(bounded.Between(0, 1<<51+1<<48), "a pair of limbs") // upstream's Subtract needs the margin
		r.f.Do("MOVD", pair.Value, r.address(p).Plus(4*i))
	}
	r.written[p.Offset] = true
}

// store puts x at p with its limbs within c, and makes x stand for that copy in a compact field.
func (r *Routine) store(p Place, x *Element, c contract) {
	limbs := r.limbs(x)
	if !c[:r.Limbs-1].holds(limbs[:r.Limbs-1]) {
		r.carry(limbs)
	}
	if !c.holds(limbs) {
		r.shrink(limbs)
	}
	stored := make(contract, r.Limbs)
	for i, limb := range limbs {
		limb.Require(c[i], "a stored limb")
		r.f.Do("MOVW", limb.Value, r.address(p).Plus(4*i))
		stored[i] = limb.Range
	}
	r.written[p.Offset] = r.written[p.Offset] || p.Pointer != ""
	if *x = *fromLimbs(limbs); r.Compact {
		*x = *r.load(p, stored)
	}
}

// each applies a linear op to the limbs of x and y, two at a time if it can.
func (r *Routine) each(x, y *Element, op func(a, b bounded.Int) bounded.Int) *Element {
	if x.pair != nil && y.pair != nil {
		return r.fromPairs(r.lazy(func(i int) bounded.Int { return op(x.pair(i), y.pair(i)) }))
	}
	return &Element{limb: r.lazy(func(i int) bounded.Int { return op(x.limb(i), y.limb(i)) })}
}

// Add returns x + y, without carries.
func (r *Routine) Add(x, y *Element) *Element { return r.each(x, y, bounded.Int.Add) }

// Sub returns x - y, without carries.
func (r *Routine) Sub(x, y *Element) *Element { return r.each(x, y, bounded.Int.Sub) }

// Select returns y if the argument mask is all ones, and x if it is zero.
func (r *Routine) Select(x, y *Element, mask string) *Element {
	return r.each(x, y, func(a, b bounded.Int) bounded.Int { return a.Select(b, r.Arg(mask)) })
}

// Negate returns -x if the argument mask is all ones, and x if it is zero.
func (r *Routine) Negate(x *Element, mask string) *Element {
	return r.each(x, x, func(a, _ bounded.Int) bounded.Int { return a.Negate(r.Arg(mask)) })
}
