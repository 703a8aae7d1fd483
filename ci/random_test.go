package ci

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var randomSeeds = flag.Uint64("random-seeds", 1, "how many random programs TestCPURandomPrograms tries")

// TestCPURandomPrograms compares what seeded programs print on the host and on
// each model of the CPU, with optimisation and without.
func TestCPURandomPrograms(t *testing.T) {
	t.Parallel()
	const functions = 60
	prelude := inTestdata(t, "random").read("main.go")
	for seed := range *randomSeeds {
		s := newModule(t, files{"main.go": prelude, "functions.go": randomFunctions(seed, functions)})
		want := strings.Split(s.run("go", "run", "."), "\n")
		if len(want) != functions+1 {
			t.Fatalf("seed %d: the host printed %q", seed, want)
		}
		for _, gcflags := range []string{"", "-N -l"} {
			s.with("GOPPC="+testCPU).run("go", "build", "-gcflags="+gcflags, "-ldflags=-w", "-o", "program")
			for _, model := range s.cpu(testCPU).QEMU {
				for i, got := range strings.Split(s.run("qemu-ppc64", "-cpu", model, "program"), "\n") {
					if got != want[i] {
						t.Fatalf("seed %d, gcflags %q, -cpu %s: f%d gives %q, and on the host %q\n%s", seed, gcflags, model, i, got, want[i], randomFunction(seed, i))
					}
				}
			}
		}
	}
}

// randomFunctions returns the file that completes testdata/random.
func randomFunctions(seed uint64, n int) string {
	text := "package main\nimport (\"encoding/binary\"; \"math\"; \"math/bits\")\nvar _, _, _ = binary.BigEndian, math.Pi, bits.UintSize\n"
	for i := range n {
		text += fmt.Sprintf("func init() { functions = append(functions, f%d) }\n%s", i, randomFunction(seed, i))
	}
	return text
}

// A number is a numeric type.
type number struct {
	kind string // int, uint or float
	bits int
}

func (n number) String() string { return fmt.Sprint(n.kind, n.bits) }

var (
	integers = []number{{"int", 8}, {"int", 16}, {"int", 32}, {"int", 64}, {"uint", 8}, {"uint", 16}, {"uint", 32}, {"uint", 64}}
	floats   = []number{{"float", 32}, {"float", 64}}
	numbers  = append(integers, floats...)
)

// A generator writes one function. It has two variables of each numeric type, a
// byte array buf, and two arrays p and q of a structure of its own.
type generator struct{ *rand.Rand }

func pick[T any](g generator, from ...T) T { return from[g.IntN(len(from))] }

func randomFunction(seed uint64, index int) string {
	g := generator{rand.New(rand.NewPCG(seed, uint64(index)))}
	var body, results []string
	for _, n := range numbers {
		for _, name := range []string{"a", "b"} {
			body = append(body, fmt.Sprintf("%s%v := %[2]v(in.%s())", name, n, n.kind))
			results = append(results, bitsOf(n, name+n.String()))
		}
	}
	// The sizes reach each of the compiler's ways to clear and copy.
	element := pick(g, integers...)
	body = append(body, fmt.Sprintf("type record struct { tag uint8; list [%d]%v; f float32 }", 1+g.IntN(1<<g.IntN(9)), element),
		"var p, q [2]record", "buf := in.bytes()", "fill(in, p[0].list[:])", "fill(in, q[1].list[:])")
	for range 14 {
		body = append(body, g.statement(element))
	}
	body = append(body, "out.add("+strings.Join(results, ", ")+")", "addAll(out, buf[:])",
		"for _, r := range [...]record{p[0], p[1], q[0], q[1]} { addAll(out, r.list[:]); out.add(uint64(r.tag), bits32(r.f)) }")
	return fmt.Sprintf("func f%d(in *source, out *digest) {\n\t%s\n}\n", index, strings.Join(body, "\n\t"))
}

// bitsOf returns x as a uint64, with every NaN alike.
func bitsOf(n number, x string) string {
	if n.kind == "float" {
		return fmt.Sprintf("bits%d(%s)", n.bits, x)
	}
	return "uint64(" + x + ")"
}

func (g generator) variable(n number) string { return pick(g, "a", "b") + n.String() }

func (g generator) record() string {
	return pick(g, "p", "q") + "[" + pick(g, "0", "1", g.variable(pick(g, integers...))+"&1") + "]"
}

func (g generator) statement(element number) string {
	n := pick(g, numbers...)
	assign := g.variable(n) + " = " + g.expr(n, 3)
	switch g.IntN(12) {
	case 0, 1:
		return fmt.Sprintf("if %s { %s = %s }", g.condition(2), g.variable(n), g.expr(n, g.IntN(2)))
	case 2:
		return fmt.Sprintf("for range %s & 7 { %s; out.add(%s) }", g.variable(pick(g, integers...)), assign, bitsOf(n, g.variable(n)))
	case 3:
		return pick(g, g.record()+" = "+g.record(), g.record()+" = record{}", "p, q = q, p", "p = q", "q = [2]record{}")
	case 4:
		return fmt.Sprintf("%s.list[uint(%s)%%uint(len(p[0].list))] = %s; %s.f = %s",
			g.record(), g.expr(element, 1), g.expr(element, 2), g.record(), g.expr(floats[0], 1))
	case 5:
		size := pick(g, 16, 32, 64)
		return fmt.Sprintf("binary.%sEndian.PutUint%d(%s, %s)", pick(g, "Big", "Little"), size, g.place(), g.expr(number{"uint", size}, 2))
	case 6:
		size := 1 + g.IntN(100)
		return fmt.Sprintf("*(*[%d]byte)(%s) = %s", size, g.place(), pick(g, fmt.Sprintf("[%d]byte{}", size), fmt.Sprintf("[%d]byte(%s)", size, g.place())))
	}
	return assign + "; out.add(" + bitsOf(n, g.expr(n, 2)) + ")"
}

// place returns a slice of buf at any alignment.
func (g generator) place() string {
	return "buf[" + pick(g, fmt.Sprint(g.IntN(32)), g.variable(pick(g, integers...))+"&31") + ":]"
}

func (g generator) condition(depth int) string {
	n := pick(g, numbers...)
	switch g.IntN(8) {
	case 0:
		if depth > 0 {
			return fmt.Sprintf("(%s %s !%s)", g.condition(depth-1), pick(g, "&&", "||", "==", "!="), g.condition(depth-1))
		}
	case 1:
		return fmt.Sprintf("(%s.list == %s.list)", g.record(), g.record())
	}
	return fmt.Sprintf("(%s %s %s)", g.expr(n, depth), pick(g, "==", "!=", "<", "<=", ">", ">="), pick(g, "0", g.operand(n, depth), g.operand(n, depth)))
}

// operand returns an expression or a constant that is not zero.
func (g generator) operand(n number, depth int) string {
	switch {
	case g.IntN(3) > 0:
		return g.expr(n, depth)
	case n.kind == "float":
		return pick(g, "1", "-1", "0.5", "3", "0x1p31", "-0x1p52", "1e-30", "0.1")
	}
	x := pick(g, g.Uint64(), 1<<63, 1<<64-1) >> (64 - n.bits) >> g.IntN(n.bits)
	if n.kind == "int" {
		return pick(g, "", "-") + fmt.Sprint(max(x>>1, 1))
	}
	return fmt.Sprint(max(x, 1))
}

// expr returns an expression of type n that is never constant and never panics.
// The outer conversion rounds, which keeps a product from being fused.
func (g generator) expr(n number, depth int) string {
	switch {
	case depth <= 0:
		return g.variable(n)
	case n.kind == "float":
		return fmt.Sprintf("%v(%s)", n, g.floatExpr(n, depth-1))
	}
	return fmt.Sprintf("%v(%s)", n, g.integerExpr(n, depth-1))
}

func (g generator) floatExpr(n number, depth int) string {
	x := g.expr(n, depth)
	switch g.IntN(8) {
	case 0, 1:
		return g.expr(pick(g, numbers...), depth)
	case 2, 3:
		return fmt.Sprintf("math.%s(float64(%s))", pick(g, "Floor", "Ceil", "Trunc", "Round", "RoundToEven", "Sqrt", "Abs"), x)
	case 4:
		return pick(g, "-"+x, fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), x, g.operand(n, depth)),
			fmt.Sprintf("math.Copysign(float64(%s), noNaN(float64(%s)))", x, g.expr(n, depth)),
			fmt.Sprintf("math.Float%dfrombits(%s)", n.bits, g.expr(number{"uint", n.bits}, depth)))
	}
	return x + pick(g, " + ", " - ", " * ", " / ") + g.operand(n, depth)
}

func (g generator) integerExpr(n number, depth int) string {
	x := g.expr(n, depth)
	unsigned := fmt.Sprintf("uint%d(%s)", n.bits, x)
	switch g.IntN(14) {
	case 0:
		return g.expr(pick(g, integers...), depth)
	case 1:
		f := pick(g, floats...)
		low, high := "-1", fmt.Sprint("0x1p", n.bits)
		if n.kind == "int" {
			low, high = fmt.Sprint("-0x1p", n.bits-1), fmt.Sprint("0x1p", n.bits-1)
		}
		return pick(g, bitsOf(f, g.expr(f, depth)), fmt.Sprintf("within(%s, %s, %s)", g.expr(f, depth), low, high))
	case 2, 3:
		count := g.expr(number{"uint", pick(g, 8, 16, 32, 64)}, depth)
		return x + pick(g, " << ", " >> ") + pick(g, count, "("+count+" % 70)", fmt.Sprintf("(%s & %d)", count, n.bits-1), fmt.Sprint(g.IntN(n.bits)))
	case 4:
		return fmt.Sprintf("%s %s nonzero[%v](%s)", x, pick(g, "/", "%"), n, g.operand(n, depth))
	case 5:
		return fmt.Sprintf("bits.%s%d(%s)", pick(g, "OnesCount", "LeadingZeros", "TrailingZeros", "Len", "Reverse"), n.bits, unsigned)
	case 6:
		return pick(g, fmt.Sprintf("bits.RotateLeft%d(%s, int(%s))", n.bits, unsigned, g.operand(integers[0], depth)),
			fmt.Sprintf("bits.ReverseBytes%d(uint%[1]d(%s))", max(n.bits, 16), x))
	case 7:
		return fmt.Sprintf("%s(uint64(%s), %s)", pick(g, "mulHigh", "addCarry", "subBorrow"), x, g.operand(number{"uint", 64}, depth))
	case 8:
		return pick(g, "toInt("+g.condition(depth)+")", fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), x, g.operand(n, depth)))
	case 9:
		return pick(g, "-"+x, "^"+x, fmt.Sprintf("binary.%sEndian.Uint%d(%s)", pick(g, "Big", "Little"), max(n.bits, 16), g.place()))
	}
	return x + pick(g, " + ", " - ", " * ", " & ", " | ", " ^ ", " &^ ") + g.operand(n, depth)
}
