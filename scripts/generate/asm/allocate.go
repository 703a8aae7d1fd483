package asm

import (
	"fmt"
	"slices"
	"strings"
)

// An allocator gives registers to the values of a function, in one pass. When
// it has none left it takes that of the temporary whose next use is furthest off.
type allocator struct {
	*Func
	free      [2][]string // by class, the longest idle first, which leaves the scheduler most room
	held      []*Value
	freeSlots []Mem
	spilled   int
	lines     []line
}

func (f *Func) allocate() []line {
	a := &allocator{Func: f}
	for i := range 32 {
		// Go reserves R0 to R2, R13 and R30, and its assembler R31.
		if i >= 3 && i < 30 && i != 13 {
			a.free[general] = append(a.free[general], fmt.Sprint("R", i))
		}
		a.free[vector] = append(a.free[vector], fmt.Sprint("V", i))
	}
	if f.UseR31 {
		a.free[general] = append(a.free[general], "R31")
	}
	atLabel := f.findUses()
	for i, in := range f.code {
		for _, v := range atLabel[i] {
			a.bring(v, nil)
		}
		a.place(i, in)
	}
	return a.lines
}

// findUses fills in the uses of each value. It returns, by their places, the
// variables that a loop's label must find in a register.
func (f *Func) findUses() map[int][]*Value {
	var variables []*Value
	labels := map[any]int{}
	for i, in := range f.code {
		if in.op == "" {
			labels[in.operands[0]] = i
		}
		for _, v := range in.mentioned() {
			if v.variable && v.uses == nil {
				variables = append(variables, v)
			}
			v.uses = append(v.uses, i)
		}
	}
	atLabel := map[int][]*Value{}
	for end, in := range f.code {
		if !in.isBranch() || len(in.operands) == 0 {
			continue
		}
		start, ok := labels[in.operands[len(in.operands)-1]]
		if !ok || start > end {
			continue
		}
		for _, v := range variables {
			first, last := v.uses[0], v.uses[len(v.uses)-1]
			if first < start && start < last && last < end {
				v.uses = append(v.uses, end)
			} else if start < first && first < end && end < last {
				v.uses = slices.Insert(v.uses, 0, start)
				atLabel[start] = append(atLabel[start], v)
			}
		}
	}
	return atLabel
}

// mentioned is values, and the variables needed to load those again.
func (in *instruction) mentioned() []*Value {
	values := in.values()
	for _, v := range values {
		if v.source != nil {
			bases := v.source.values()
			values = append(values, bases[:len(bases)-1]...)
		}
	}
	return values
}

func (a *allocator) place(at int, in *instruction) {
	inputs := in.values()
	if in.fresh {
		inputs = inputs[:len(inputs)-1]
	}
	for _, v := range inputs {
		a.bring(v, inputs)
	}
	names := map[*Value]string{}
	for _, v := range inputs {
		names[v] = v.register
	}
	for _, v := range slices.Clone(a.held) {
		for len(v.uses) > 0 && v.uses[0] <= at {
			v.uses = v.uses[1:]
		}
		if len(v.uses) == 0 {
			a.release(v)
			a.dropSlot(v)
		}
	}
	if v := in.result; v != nil {
		if in.fresh && v.register == "" {
			a.assign(v, nil)
			names[v] = v.register
		} else if in.fresh {
			names[v] = v.register
		}
		v.source = nil
		a.dropSlot(v)
	}
	a.emit(in, func(v *Value) string { return names[v] })

	if in.op != "" && !in.isBranch() {
		return
	}
	for _, v := range slices.Clone(a.held) {
		if v.source != nil {
			a.release(v)
		} else if !v.variable || in.op == "CALL" || in.op == "BL" {
			a.fail("a value lives across %q", a.lines[len(a.lines)-1].text)
		}
	}
	if a.spilled > 0 {
		a.fail("a spilled value lives across %q", a.lines[len(a.lines)-1].text)
	}
}

// bring makes sure that v is in a register, without disturbing those of keep.
func (a *allocator) bring(v *Value, keep []*Value) {
	if v.register != "" {
		return
	}
	a.assign(v, keep)
	if v.source != nil {
		a.emit(v.source, registerOf)
	} else if v.slot != nil {
		a.emit(&instruction{op: "MOVD", operands: []any{*v.slot, v}, result: v}, registerOf)
	}
}

func registerOf(v *Value) string { return v.register }

func (a *allocator) assign(v *Value, keep []*Value) {
	if len(a.free[v.class]) == 0 {
		a.evict(v.class, keep)
	}
	v.register, a.free[v.class] = a.free[v.class][0], a.free[v.class][1:]
	a.held = append(a.held, v)
}

func (a *allocator) evict(c class, keep []*Value) {
	var victim *Value
	for _, v := range a.held {
		if v.class == general && !v.variable && !slices.Contains(keep, v) && (victim == nil || v.uses[0] > victim.uses[0]) {
			victim = v
		}
	}
	if c == vector || victim == nil {
		a.fail("out of registers")
	}
	if victim.source == nil && victim.slot == nil {
		if len(a.freeSlots) == 0 {
			a.freeSlots = append(a.freeSlots, a.Local(8))
		}
		slot := a.freeSlots[0]
		victim.slot, a.freeSlots = &slot, a.freeSlots[1:]
		a.spilled++
		a.emit(&instruction{op: "MOVD", operands: []any{victim, slot}}, registerOf)
	}
	a.release(victim)
}

func (a *allocator) release(v *Value) {
	a.free[v.class] = append(a.free[v.class], v.register)
	a.held = slices.DeleteFunc(a.held, func(held *Value) bool { return held == v })
	v.register = ""
}

func (a *allocator) dropSlot(v *Value) {
	if v.slot != nil {
		a.freeSlots = append(a.freeSlots, *v.slot)
		a.spilled--
		v.slot = nil
	}
}

func (a *allocator) fail(format string, args ...any) {
	panic(a.name + ": " + fmt.Sprintf(format, args...))
}

func (a *allocator) emit(in *instruction, register func(*Value) string) {
	if in.op == "" {
		a.lines = append(a.lines, line{text: fmt.Sprint(in.operands[0], ":"), fixed: true})
		return
	}
	l := line{op: in.op, fixed: in.isBranch() || in.result == nil || hasSideEffect.MatchString(in.op)}
	var spell func(operand any) string
	spell = func(operand any) string {
		switch o := operand.(type) {
		case *Value:
			if register(o) == "" {
				a.fail("%s: the base of a Load must be a variable", in.op)
			}
			l.mentions = append(l.mentions, register(o))
			return register(o)
		case Mem:
			l.memory = true
			if o.Index != nil {
				return fmt.Sprintf("(%s)(%s)", spell(o.Base), spell(o.Index))
			}
			return fmt.Sprintf("%d(%s)", o.Offset, spell(o.Base))
		case string:
			return o
		}
		return fmt.Sprintf("$%d", operand)
	}
	var operands []string
	for _, operand := range in.operands {
		operands = append(operands, spell(operand))
	}
	if in.result != nil {
		l.writes = register(in.result)
	} else if l.memory && !hasSideEffect.MatchString(in.op) {
		l.fixed = false // a plain store
	}
	l.text = "\t" + strings.TrimSpace(in.op+"\t"+strings.Join(operands, ", "))
	a.lines = append(a.lines, l)
}
