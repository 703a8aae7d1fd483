package field

import (
	"maps"
	"math/big"
	"slices"

	"goppc/scripts/generate/bounded"
)

// A Term is K*X*Y, or K*X if there is no Y.
type Term struct {
	K    int64
	X, Y *Element
}

// Product is the term k*x*y.
func Product(k int64, x, y *Element) Term { return Term{k, x, y} }

// Multiple is the term k*x.
func Multiple(k int64, x *Element) Term { return Term{K: k, X: x} }

// Mul returns x*y.
func (r *Routine) Mul(x, y *Element) *Element { return r.Sum(Product(1, x, y)) }

// Sum returns the sum of terms, with carries done unless the field is compact.
func (r *Routine) Sum(terms ...Term) *Element {
	if r.Compact {
		return r.sumByCalls(terms)
	}
	return r.sumInLine(terms)
}

// A piece is the product of limb i of a term's X and limb j of its Y, times k.
type piece struct {
	Term
	i, j, column int
	k            int64
}

// pieces lists the products of limbs in t. It goes through Y in strips, so that
// a strip and the columns that it meets fit the registers together.
func (r *Routine) pieces(t Term) []piece {
	const widestStrip = 10
	strips := (r.Limbs + widestStrip - 1) / widestStrip
	var pieces []piece
	for strip := range strips {
		for i := range r.Limbs {
			for j := strip * r.Limbs / strips; j < (strip+1)*r.Limbs/strips; j++ {
				p := piece{t, i, j, i + j, t.K << (r.offset(i) + r.offset(j) - r.offset(i+j))}
				if t.X == t.Y && j < i {
					continue
				} else if t.X == t.Y && j > i {
					p.k *= 2
				}
				if r.folds() && p.column >= r.Limbs {
					p.column, p.k = p.column-r.Limbs, p.k*r.excess().Int64()
				}
				pieces = append(pieces, p)
			}
		}
	}
	return pieces
}

// A column holds sums of products, by the factor that each still has to get.
type column map[int64]bounded.Int

func (c column) add(k int64, x bounded.Int) { c[1] = c[1].AddScaled(k, x) }

func (c column) total() bounded.Int {
	var sum bounded.Int
	for _, k := range slices.Sorted(maps.Keys(c)) {
		sum = sum.AddScaled(k, c[k])
	}
	return sum
}

// addPiece adds p to c. As much of p's factor as fits goes into its two limbs,
// since other pieces need the same multiples of them.
func (r *Routine) addPiece(c column, p piece) {
	type multiple struct {
		bounded.Int
		k int64
	}
	x, y := p.X.limb(p.i), p.Y.limb(p.j)
	rest := max(p.k, -p.k)
	sign := p.k / rest
	absorb := func(limb bounded.Int, choices ...int64) bounded.Int {
		for _, k := range choices {
			if k > 1 && limb.Scaled(k).Within(bounded.Signed(32)) {
				rest /= k
				return r.once(multiple{limb, k}, func() bounded.Int { return limb.Scale(k) })
			}
		}
		return limb
	}
	twos := rest & -rest
	x = absorb(x, twos, twos/2)
	y = absorb(y, rest)
	c[rest] = c[rest].AddScaled(sign, x.Mul(y))
}

func (r *Routine) sumInLine(terms []Term) *Element {
	var pieces []piece
	for _, t := range terms {
		if t.Y != nil {
			pieces = append(pieces, r.pieces(t)...)
		}
	}
	// The result is in the last columns. Any before them have to become zero.
	first := r.Limbs
	if r.folds() || pieces == nil {
		first = 0
	}
	columns := make([]column, first+r.Limbs)
	for i := range columns {
		columns[i] = column{}
	}
	awaited := make([]int, len(columns))
	for _, p := range pieces {
		awaited[p.column]++
	}
	cleared := 0
	for _, p := range pieces {
		r.addPiece(columns[p.column], p)
		for awaited[p.column]--; cleared < first && awaited[cleared] == 0; cleared++ {
			r.clearLowest(columns[cleared:])
		}
	}

	limbs := make([]bounded.Int, r.Limbs)
	for i := range limbs {
		limbs[i] = addMultiples(columns[first+i].total(), terms, i)
	}
	if r.folds() {
		r.carryAround(limbs)
	} else {
		r.carry(limbs)
	}
	return fromLimbs(limbs)
}

// addMultiples adds limb i of each term that is no product to sum.
func addMultiples(sum bounded.Int, terms []Term, i int) bounded.Int {
	for _, t := range terms {
		if t.Y == nil {
			sum = sum.AddScaled(t.K, t.X.limb(i))
		}
	}
	return sum
}

// clearLowest moves all of the first column into the others. Of 1+p and 1-p, one
// is a multiple of the radix, and it stands in for the 1 under the column's low bits.
func (r *Routine) clearLowest(columns []column) {
	one, width := big.NewInt(1), r.width(0)
	stand := new(big.Int).Add(one, r.Prime)
	if stand.TrailingZeroBits() < uint(width) {
		stand.Sub(one, r.Prime)
	}
	if stand.TrailingZeroBits() < uint(width) || r.Bits%r.Limbs != 0 {
		panic(r.Name + ": the layout does not suit the prime")
	}
	lowest := columns[0].total()
	columns[1].add(1, lowest.High(width))
	for _, p := range r.powers(stand) {
		columns[p.limb].add(p.sign, lowest.LowShifted(width, p.shift))
	}
}

// carry brings each of limbs but the last within its width.
func (r *Routine) carry(limbs []bounded.Int) {
	for i := range len(limbs) - 1 {
		limbs[i+1] = limbs[i+1].Add(limbs[i].High(r.width(i)))
		limbs[i] = limbs[i].Low(r.width(i))
	}
}

// takeExcess takes off the last limb what is beyond the bits of the prime.
func (r *Routine) takeExcess(limbs []bounded.Int) bounded.Int {
	top := limbs[r.Limbs-1]
	limbs[r.Limbs-1] = top.Low(r.topWidth())
	return top.High(r.topWidth())
}

// carryAround carries from the last limb into the first too, and leaves none negative.
func (r *Routine) carryAround(limbs []bounded.Int) {
	top, excess := &limbs[r.Limbs-1], r.excess().Int64()
	if slices.ContainsFunc(limbs, func(limb bounded.Int) bool { return limb.Lo.Sign() < 0 }) {
		times := int64(2) << max(top.Lo.BitLen()-r.topWidth(), 16) // of the prime, enough to make the sum positive
		*top = top.Add(bounded.Const(r.f, times<<r.topWidth()))
		limbs[0] = limbs[0].Sub(bounded.Const(r.f, times*excess))
	}
	r.carry(limbs)
	limbs[0] = limbs[0].AddScaled(excess, r.takeExcess(limbs))
	r.carry(limbs[:2])
}

// shrink subtracts a small multiple of the prime, which leaves about as many bits as that has.
func (r *Routine) shrink(limbs []bounded.Int) {
	times := r.takeExcess(limbs)
	for _, p := range r.powers(r.excess()) {
		limbs[p.limb] = limbs[p.limb].AddScaled(p.sign<<p.shift, times)
	}
}
