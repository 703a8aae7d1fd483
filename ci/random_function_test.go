package ci

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A randomFunction has the type that testdata/random calls function. It follows
// from its seed alone, never panics, and gives the same on every processor.
type randomFunction struct {
	seed   int
	source string
}

func (f randomFunction) name() string { return fmt.Sprint("seed", f.seed) }

const randomSignature = "(m *memory, trips int, " +
	"int8a int8, int16a int16, int32a int32, int64a int64, uint8a uint8, uint16a uint16, uint32a uint32, uint64a uint64, " +
	"int64b int64, uint64b uint64, int8b int8, int16b int16, int32b int32, uint8b uint8, uint16b uint16, uint32b uint32, " +
	"float32a float32, float64a float64) (uint64, uint64, uint64)"

// A number is a numeric type.
type number struct {
	kind numberKind
	bits int
}

type numberKind string

const (
	signed   numberKind = "int"
	unsigned numberKind = "uint"
	floating numberKind = "float"
)

func (n number) String() string { return fmt.Sprint(n.kind, n.bits) }

var (
	int8s, int16s, int32s, int64s     = number{signed, 8}, number{signed, 16}, number{signed, 32}, number{signed, 64}
	uint8s, uint16s, uint32s, uint64s = number{unsigned, 8}, number{unsigned, 16}, number{unsigned, 32}, number{unsigned, 64}

	// The back end has most of its special cases for 32 bits.
	integers = []number{int8s, int16s, int32s, int32s, int64s, uint8s, uint16s, uint32s, uint32s, uint64s, uint64s}
	floats   = []number{{floating, 32}, {floating, 64}}
)

// A variable is a local variable of a random function.
type variable struct {
	name string
	number
}

// A generator writes one function.
type generator struct {
	*rand.Rand
	floatWeight int // how much floating point there is
	lateWeight  int // how many constants are hidden from the generic rules

	late       []lateConstant
	body       []string
	variables  []variable // each is part of the results
	conditions []string   // boolean variables
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

// An option is a way to go on, and how likely it is.
type option[T any] struct {
	weight int
	take   T
}

func choose[T any](g *generator, options []option[T]) T {
	total := 0
	for _, o := range options {
		total += o.weight
	}
	i := 0
	for n := g.IntN(total); n >= options[i].weight; i++ {
		n -= options[i].weight
	}
	return options[i].take
}

// Phrases are ways to write an expression, and steps are ways to add statements.
type (
	phrases = []option[func() string]
	steps   = []option[func()]
)

func newRandomFunction(seed int) randomFunction {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	g.floatWeight = choose(g, []option[int]{{9, 0}, {1, 12}})
	g.lateWeight = pick(g, 0, 4, 16)
	choose(g, steps{
		{25, func() { g.repeat(6, func() { g.defineChain(1 + g.IntN(3)) }) }},
		{15, func() { g.repeat(3, func() { g.define(g.anyNumber(), 2+g.IntN(2)) }) }},
		{6, func() { g.repeat(3, g.selection) }},
		{20, func() { g.repeat(2+g.IntN(3), g.statement) }},
		{15, g.valuesAcrossCall},
		{12, g.conditionAcross},
		{4, g.carryChain},
		{2, g.indexAcrossCall},
		{2, g.records},
		{1, g.pressure},
	})()
	if g.IntN(10) == 0 {
		// This never runs, but puts the spills out of reach of a 16-bit offset.
		g.emit("if trips < 0 { var far [40000]byte; fill(uint64a, far[:]) }")
	}
	results := g.results()
	f := randomFunction{seed: seed}
	f.source = fmt.Sprintf("func %s%s {\n\t%s\n}\n", f.name(), randomSignature, strings.Join(slices.Concat(g.lateDeclarations(), g.body, results), "\n\t"))
	return f
}

// results returns the last statement, which uses every variable.
func (g *generator) results() []string {
	sums := []string{"0", "0", "0"}
	for i, v := range g.variables {
		x := v.name
		if v.kind != floating && g.IntN(3) == 0 {
			x = fmt.Sprintf("%v(%s)", number{pick(g, signed, unsigned), v.bits}, x)
		}
		sums[i%3] = strings.TrimPrefix(sums[i%3]+" + "+bitsOf(v.number, x), "0 + ")
	}
	return []string{"return " + strings.Join(sums, ", ")}
}

// bitsOf returns x as a uint64, with every NaN alike.
func bitsOf(n number, x string) string {
	if n.kind == floating {
		return fmt.Sprintf("bits%d(%s)", n.bits, x)
	}
	return "uint64(" + x + ")"
}

func (g *generator) emit(format string, args ...any) {
	g.body = append(g.body, fmt.Sprintf(format, args...))
}

func (g *generator) repeat(n int, step func()) {
	for range n {
		step()
	}
}

func (g *generator) anyInteger() number { return pick(g, integers...) }

func (g *generator) anyNumber() number {
	return pick(g, choose(g, []option[[]number]{{12, integers}, {g.floatWeight, floats}})...)
}

// newVariable names a variable, which the caller declares.
func (g *generator) newVariable(n number) variable {
	v := variable{fmt.Sprint("v", len(g.variables)), n}
	g.variables = append(g.variables, v)
	return v
}

func (g *generator) bind(n number, value string) variable {
	v := g.newVariable(n)
	g.emit("%s := %s", v.name, value)
	return v
}

func (g *generator) define(n number, depth int) variable { return g.bind(n, g.expr(n, depth)) }

func (g *generator) defineChain(length int) variable {
	n := g.anyInteger()
	return g.bind(n, g.chain(n, length))
}
