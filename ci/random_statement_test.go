package ci

import (
	"fmt"
	"strings"
)

func (g *generator) statement() {
	n := g.anyNumber()
	choose(g, steps{
		{10, func() { g.define(n, 1+g.IntN(3)) }},
		{8, g.selection},
		{5, func() { g.emit("%s = %s", g.cell(n), g.expr(n, 1+g.IntN(3))) }},
		{3, func() { g.emit("spill()") }},
		{2, func() {
			v := g.define(n, 0)
			g.emit("for range %s & 3 { %s = %s }", g.leaf(g.anyInteger()), v.name, g.expr(n, 2))
		}},
		{1, func() {
			element, n := g.element(1)
			g.emit("%s = %s; m.tablesWritten = true", element, g.expr(n, 1))
		}},
		{1, func() {
			size := pick(g, 16, 32, 64)
			g.emit("%s.PutUint%d(%s, %s)", g.byteOrder(), size, g.place(), g.expr(number{unsigned, size}, 2))
		}},
		{1, g.copyBytes},
		{2, g.atomic},
	})()
}

func (g *generator) selection() {
	n := g.anyNumber()
	value := g.operand(n, 1)
	if g.IntN(3) > 0 {
		value = g.bind(n, fmt.Sprintf("%v(%s)", n, value)).name // a load in the arm would keep the branch
	}
	g.assignIf(g.condition(g.IntN(5)/2), n, value)
}

// assignIf defines a variable that takes a value only under a condition, which as a rule becomes a select.
func (g *generator) assignIf(condition string, n number, value string) variable {
	v := g.bind(n, g.input(n))
	g.emit("if %s { %s = %s }", condition, v.name, value)
	return v
}

func (g *generator) copyBytes() {
	array := fmt.Sprintf("[%d]byte", 1+g.IntN(100))
	g.emit("*(*%s)(%s) = %s", array, g.place(), pick(g, array+"{}", array+"("+g.place()+")"))
}

// atomic uses the result of an operation only at times, since the compiler has other ops for that.
func (g *generator) atomic() {
	n := pick(g, int32s, uint32s, int64s, uint64s, uint8s)
	call := func(name string, operands int) string {
		args := []string{"&" + g.cell(n)}
		for range operands {
			// The order of a load and a call in one statement is not specified.
			args = append(args, g.bind(n, g.operand(n, 1)).name)
		}
		if n == uint8s {
			return fmt.Sprintf("atomic8.%s8(%s)", name, strings.Join(args, ", "))
		}
		return fmt.Sprintf("atomic.%s%s(%s)", name, strings.NewReplacer("uint", "Uint", "int", "Int").Replace(n.String()), strings.Join(args, ", "))
	}
	withResult, wide := []string{"Xchg"}, 0
	if n != uint8s {
		withResult, wide = []string{"Add", "Add", "Swap", "And", "Or"}, 1
	}
	choose(g, steps{
		{4, func() { g.emit("%s", call(pick(g, "And", "And", "Or", "Or", "Store"), 1)) }},
		{4, func() { g.bind(n, call(pick(g, withResult...), 1)) }},
		{1, func() { g.bind(n, call("Load", 0)) }},
		{2 * wide, func() { g.bind(int64s, "int64(toInt("+call("CompareAndSwap", 2)+"))") }},
	})()
}

// valuesAcrossCall computes values before a call, and uses them afterwards as other types.
func (g *generator) valuesAcrossCall() {
	g.repeat(2, func() {
		var v variable
		if g.IntN(2) == 0 {
			v = g.defineChain(1 + g.IntN(2))
		} else {
			v = g.define(g.anyNumber(), 1)
		}
		// Without a use here, the compiler would move the computation past the call.
		if g.IntN(3) > 0 {
			g.emit("%s = %s", g.cell(v.number), v.name)
		} else {
			g.emit("if %s == 77 { return 1, 2, 3 }", v.name)
		}
	})
	g.emit("spill()")
	for _, v := range g.variables {
		if v.kind != floating {
			n := g.anyInteger()
			g.bind(n, g.converted(n, func(from number) string {
				x := fmt.Sprintf("%v(%s)", from, v.name)
				return choose(g, phrases{{2, func() string { return x }}, {1, func() string { return g.bitStep(from, x) }}})()
			}))
		}
	}
	g.repeat(g.IntN(2), g.statement)
}

// conditionAcross uses a comparison before and after an operation that may change the flags.
func (g *generator) conditionAcross() {
	n := g.anyNumber()
	divisor := g.bind(n, g.input(n))
	g.emit("if %s == 0 { return 1, 2, 3 }", divisor.name) // so that a division needs no test
	g.emit("c := %s", g.condition(g.IntN(2)))
	before := g.assignIf("c", n, g.define(n, 1).name)
	g.conditions = append(g.conditions, "c")
	choose(g, steps{
		{4, func() {
			operators := []string{"/"}
			if n.kind != floating {
				operators = append(operators, "%")
			}
			g.bind(n, fmt.Sprintf("%s %s %s", before.name, pick(g, operators...), divisor.name))
		}},
		{4, func() { g.define(n, 1) }},
		{3, g.atomic},
		{1, g.copyBytes},
		{1, g.statement},
	})()
	last := g.variables[len(g.variables)-1]
	if g.IntN(4) == 0 {
		g.emit("if c { %s = %s }", g.cell(n), before.name)
	} else {
		g.assignIf("c", last.number, fmt.Sprintf("%v(%s)", last.number, last.name))
	}
}

// carryChain adds or subtracts several words, with other work between the links.
func (g *generator) carryChain() {
	operation := pick(g, "Add64", "Sub64")
	g.emit("carry := %s", pick(g, "uint64(0)", "uint64(1)", "uint64a & 1"))
	g.repeat(1+g.IntN(3), func() {
		x, y := g.expr(uint64s, g.IntN(3)), g.operand(uint64s, 2)
		v := g.newVariable(uint64s)
		g.emit("%s, carry := bits.%s(%s, %s, carry)", v.name, operation, x, y)
		choose(g, steps{
			{3, func() {}},
			{3, func() { g.bind(int64s, "int64("+v.name+") >> "+g.constant(uint8s, g.count(int64s))) }},
			{3, g.statement},
			{1, func() { operation = pick(g, "Add64", "Sub64") }},
			{1, func() { g.bind(uint64s, "carry") }},
		})()
	})
	g.bind(uint64s, pick(g, "carry", "-carry"))
}

// indexAcrossCall reaches several bytes at a narrow index, before a call and after it.
func (g *generator) indexAcrossCall() {
	index := g.define(pick(g, uint8s, uint8s, uint16s), g.IntN(3)/2)
	word := number{unsigned, pick(g, 16, 32, 64, 64)}
	order, place := g.byteOrder(), fmt.Sprintf("m.byUint%d[%s:]", index.bits, index.name)
	access := func() {
		if g.IntN(2) == 0 {
			g.bind(word, fmt.Sprintf("%s.Uint%d(%s)", order, word.bits, place))
		} else {
			g.emit("%s.PutUint%d(%s, %s); m.tablesWritten = true", order, word.bits, place, g.leaf(word))
		}
	}
	access()
	g.emit("spill()")
	access()
}

// pressure keeps more values alive than there are registers.
func (g *generator) pressure() {
	g.repeat(28, func() { g.define(g.anyNumber(), 1) })
	g.repeat(2, g.statement)
}

// records copies, clears and compares structures, whose sizes reach each of the compiler's ways to do so.
func (g *generator) records() {
	element := g.anyInteger()
	g.emit("type record struct { tag uint8; list [%d]%v; f float32 }", 1+g.IntN(1<<g.IntN(9)), element)
	g.emit("var p, q [2]record; fill(uint64a, p[0].list[:]); fill(uint64b, q[1].list[:])")
	record := func() string { return pick(g, "p", "q") + "[" + pick(g, "0", "1", g.anyInteger().String()+"a&1") + "]" }
	g.repeat(3, func() {
		choose(g, steps{
			{5, func() {
				g.emit("%s", pick(g, record()+" = "+record(), record()+" = record{}", "p, q = q, p", "p = q", "q = [2]record{}"))
			}},
			{2, func() {
				g.emit("%s.list[uint(%s)%%uint(len(p[0].list))] = %s; %s.f = %s", record(), g.leaf(element), g.expr(element, 1), record(), g.leaf(floats[0]))
			}},
			{1, func() { g.bind(int64s, fmt.Sprintf("int64(toInt(%s.list == %s.list))", record(), record())) }},
		})()
	})
	g.emit("for _, r := range [...]*record{&p[0], &p[1], &q[0], &q[1]} { addAll(&m.digest, r.list[:]); m.add(uint64(r.tag)<<32 | bits32(r.f)) }")
}
