package ci

import "fmt"

// expr returns an expression of type n that is never a constant to the language.
// The outer conversion rounds, which keeps a product from being fused.
func (g *generator) expr(n number, depth int) string {
	switch {
	case depth <= 0:
		return g.leaf(n)
	case n.kind == floating:
		return fmt.Sprintf("%v(%s)", n, g.floatExpr(n, depth-1))
	}
	return g.converted(n, func(from number) string { return g.integerExpr(from, depth-1) })
}

// converted returns an operand of any integer type as n, at times through a third type.
func (g *generator) converted(n number, operand func(from number) string) string {
	return fmt.Sprintf("%v(%s)", n, choose(g, phrases{
		{5, func() string { return operand(n) }},
		{4, func() string { return operand(g.anyInteger()) }},
		{1, func() string { return g.converted(g.anyInteger(), operand) }},
	})())
}

// chain returns a run of the operations that most rules of the back end merge.
func (g *generator) chain(n number, length int) string {
	if length == 0 {
		return g.input(n)
	}
	return g.converted(n, func(from number) string { return g.bitStep(from, g.chain(from, length-1)) })
}

// bitStep masks, shifts or rotates x by a constant.
func (g *generator) bitStep(n number, x string) string {
	return choose(g, phrases{
		{6, func() string {
			return x + pick(g, " & ", " & ", " & ", " & ", " &^ ", " | ", " ^ ") + g.constant(n, g.mask(n))
		}},
		{7, func() string {
			return x + pick(g, " << ", " >> ") + g.constant(number{unsigned, pick(g, 8, 16, 32, 64, 64, 64)}, g.count(n))
		}},
		{2, func() string { return rotate(n, x, g.constant(int8s, g.count(n)*pick[uint64](g, 1, 1<<64-1))) }},
	})()
}

func rotate(n number, x, count string) string {
	return fmt.Sprintf("bits.RotateLeft%d(uint%[1]d(%s), int(%s))", n.bits, x, count)
}

func (g *generator) leaf(n number) string {
	if len(g.variables) > 0 && g.IntN(2) == 0 {
		v := pick(g, g.variables...)
		if v.number == n || n.kind != floating && v.kind != floating && g.IntN(2) == 0 {
			return fmt.Sprintf("%v(%s)", n, v.name)
		}
	}
	return g.input(n)
}

// input returns a value that the function has not computed.
func (g *generator) input(n number) string {
	if n.kind == floating {
		return pick(g, n.String()+"a", g.cell(n))
	}
	return choose(g, phrases{
		{24, func() string { return n.String() + "a" }},
		{10, func() string { return n.String() + "b" }},
		{12, func() string { return g.cell(n) }},
		{g.lateWeight / 4, func() string { return g.hidden(n, g.value(n)) }},
	})()
}

// cell returns a place in memory of type n.
func (g *generator) cell(n number) string {
	return fmt.Sprintf("m.%v[%s]", n, pick(g, "0", "0", "1", "1", g.anyInteger().String()+"a&1"))
}

// place returns a slice of 100 bytes or more, at any alignment.
func (g *generator) place() string {
	return "m.buf[" + pick(g, fmt.Sprint(g.IntN(32)), g.anyInteger().String()+"a&31") + ":]"
}

// element returns a place in a table, at a narrow index.
func (g *generator) element(depth int) (string, number) {
	table := pick(g, variable{"byUint8", uint8s}, variable{"int16s", int16s}, variable{"uint32s", uint32s}, variable{"int64s", int64s}, variable{"byUint16", uint8s})
	index := uint8s
	if table.name == "byUint16" {
		index = uint16s
	}
	return fmt.Sprintf("m.%s[%s]", table.name, g.expr(index, depth)), table.number
}

func (g *generator) byteOrder() string { return pick(g, "binary.BigEndian", "binary.LittleEndian") }

// operand returns an expression or a constant.
func (g *generator) operand(n number, depth int) string {
	switch {
	case g.IntN(2) == 0:
		return g.expr(n, g.IntN(depth+1))
	case n.kind == floating:
		return pick(g, "1", "-1", "0.5", "3", "0x1p31", "-0x1p52", "1e-30", "0.1")
	}
	return g.constant(n, g.value(n))
}

// infix joins x and y in either order.
func (g *generator) infix(x, operator, y string) string {
	if g.IntN(4) == 0 {
		x, y = y, x
	}
	return x + " " + operator + " " + y
}

func (g *generator) condition(depth int) string {
	n := g.anyNumber()
	compare := func(x, y string) string {
		return "(" + g.infix(x, pick(g, "==", "!=", "<", "<=", ">", ">="), y) + ")"
	}
	return choose(g, phrases{
		{6, func() string { return compare(g.expr(n, depth), g.operand(n, depth)) }},
		{3, func() string { return compare(g.expr(n, depth), "0") }},
		{2 + g.lateWeight/2, func() string {
			n := g.anyInteger()
			mask := pick(g, g.mask(n), g.Uint64N(128))
			return compare(g.input(n)+"&"+g.constant(n, mask), g.constant(n, pick(g, 0, mask, mask+1, g.Uint64N(1<<15), g.value(n))))
		}},
		{4 * len(g.conditions), func() string { return pick(g, "", "!") + pick(g, g.conditions...) }},
		{min(depth, 1), func() string {
			return fmt.Sprintf("(%s %s !%s)", g.condition(depth-1), pick(g, "&&", "||", "==", "!="), g.condition(depth-1))
		}},
	})()
}

func (g *generator) floatExpr(n number, depth int) string {
	x := func() string { return g.expr(n, depth) }
	return choose(g, phrases{
		{8, func() string { return g.expr(g.anyNumber(), depth) }},
		{8, func() string {
			return fmt.Sprintf("math.%s(float64(%s))", pick(g, "Floor", "Ceil", "Trunc", "Round", "RoundToEven", "Sqrt", "Abs"), x())
		}},
		{1, func() string { return "-" + x() }},
		{1, func() string { return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), x(), g.operand(n, depth)) }},
		{1, func() string { return fmt.Sprintf("math.Copysign(float64(%s), noNaN(float64(%s)))", x(), x()) }},
		{2, func() string {
			return fmt.Sprintf("math.Float%dfrombits(%s)", n.bits, g.expr(number{unsigned, n.bits}, depth))
		}},
		{10, func() string { return g.infix(x(), pick(g, "+", "-", "*", "/"), g.operand(n, depth)) }},
	})()
}

// integerExpr returns an expression of some integer type, as a rule n.
func (g *generator) integerExpr(n number, depth int) string {
	x := func() string { return g.expr(n, depth) }
	return choose(g, phrases{
		{50, func() string { return g.bitStep(n, x()) }},
		{8, func() string { return g.infix(x(), pick(g, "+", "-", "*"), g.constant(n, g.value(n))) }},
		{16, func() string { return g.infix(x(), pick(g, "+", "-", "*", "&", "|", "^", "&^"), g.operand(n, depth)) }},
		{10, func() string { return g.variableShift(n, depth) }},
		{4, func() string { return rotate(n, x(), g.leaf(g.anyInteger())) }},
		{6, func() string { return pick(g, "-", "^") + x() }},
		{4, func() string { return x() + pick(g, " / ", " % ") + g.divisor(n, depth) }},
		{4, func() string {
			return fmt.Sprintf("bits.%s%d(uint%[2]d(%s))", pick(g, "OnesCount", "LeadingZeros", "TrailingZeros", "Len", "Reverse"), n.bits, x())
		}},
		{1, func() string { return fmt.Sprintf("bits.ReverseBytes%d(uint%[1]d(%s))", max(n.bits, 16), x()) }},
		{1, func() string { return fmt.Sprintf("mulHigh(uint64(%s), %s)", x(), g.operand(uint64s, depth)) }},
		{4, func() string { return "toInt(" + g.condition(depth) + ")" }},
		{3, func() string { return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), x(), g.operand(n, depth)) }},
		{1, func() string { return fmt.Sprintf("%s.Uint%d(%s)", g.byteOrder(), max(n.bits, 16), g.place()) }},
		{2, func() string { element, _ := g.element(depth); return element }},
		{1, func() string { return "opaque(" + x() + ")" }},
		{4 * g.floatWeight, func() string { return g.fromFloat(n, depth) }},
	})()
}

func (g *generator) variableShift(n number, depth int) string {
	counter := number{unsigned, pick(g, 8, 16, 32, 64)}
	count := g.expr(counter, min(depth, 1))
	bound := uint64(pick(g, n.bits, n.bits, 32, 64) - 1)
	count = choose(g, phrases{
		{2, func() string { return count }},
		{1, func() string { return "(" + count + " % 70)" }},
		{3, func() string { return fmt.Sprintf("(%s & %s)", count, g.constant(counter, bound)) }},
		{1, func() string { return fmt.Sprintf("(%d - %s&%d)", bound+1, count, bound) }},
		{g.lateWeight / 4, func() string { return fmt.Sprintf("(%s & %d)", g.hidden(counter, g.count(n)), bound) }},
	})()
	return g.operand(n, depth) + pick(g, " << ", " >> ") + count
}

// divisor returns an operand that is not zero.
func (g *generator) divisor(n number, depth int) string {
	if g.IntN(2) == 0 {
		return fmt.Sprintf("(%s | %d)", g.expr(n, min(depth, 1)), 1<<g.IntN(3))
	}
	x := g.value(n)
	if x<<(64-n.bits) == 0 {
		x = 1<<64 - 1
	}
	return g.constant(n, x)
}

func (g *generator) fromFloat(n number, depth int) string {
	f := pick(g, floats...)
	if g.IntN(2) == 0 {
		return bitsOf(f, g.expr(f, depth))
	}
	low, high := "-1", fmt.Sprint("0x1p", n.bits)
	if n.kind == signed {
		low, high = fmt.Sprint("-0x1p", n.bits-1), fmt.Sprint("0x1p", n.bits-1)
	}
	return fmt.Sprintf("%v(within(%s, %s, %s))", n, g.expr(f, depth), low, high)
}
