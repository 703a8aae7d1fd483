package aes

import (
	"fmt"
	"strings"
)

// circuit is the AES S-box in 113 gates, as published by Boyar, Peralta and the
// Circuit Minimization Team, and with their names for the wires. x0 and s0 are
// the most significant bits, and # is the complement of ^. The order is ours:
// it needs no more than 25 registers.
const circuit = `
	y14 = x3 ^ x5    y13 = x0 ^ x6    y9 = x0 ^ x3     y8 = x0 ^ x5     t0 = x1 ^ x2
	y1 = t0 ^ x7     y12 = y13 ^ y14  y4 = y1 ^ x3     y2 = y1 ^ x0     y5 = y1 ^ x6
	t1 = x4 ^ y12    y3 = y5 ^ y8     y15 = t1 ^ x5    y20 = t1 ^ x1    y6 = y15 ^ x7
	y11 = y20 ^ y9   y10 = y15 ^ t0   y7 = x7 ^ y11    y16 = t0 ^ y11   y17 = y10 ^ y11
	y18 = x0 ^ y16

	t12 = y9 & y11   t13 = y14 & y17  t15 = y8 & y10   t14 = t13 ^ t12  t16 = t15 ^ t12
	t2 = y12 & y15   t3 = y3 & y6     t4 = t3 ^ t2     t17 = t4 ^ y20   t5 = y4 & x7
	t21 = t17 ^ t14  t6 = t5 ^ t2     y19 = y10 ^ y8   t18 = t6 ^ t16   t7 = y13 & y16
	t22 = t18 ^ y19  t10 = y2 & y7    t11 = t10 ^ t7   t20 = t11 ^ t16  t8 = y5 & y1
	t24 = t20 ^ y18  t9 = t8 ^ t7     y21 = y13 ^ y16  t19 = t9 ^ t14   t23 = t19 ^ y21

	t25 = t21 ^ t22  t26 = t21 & t23  t30 = t23 ^ t24  t27 = t24 ^ t26  t31 = t22 ^ t26
	t32 = t31 & t30  t28 = t25 & t27  t33 = t32 ^ t24  t29 = t28 ^ t22  t34 = t23 ^ t33
	t35 = t27 ^ t33  t36 = t24 & t35  t37 = t36 ^ t34  t38 = t27 ^ t36  t39 = t29 & t38
	t40 = t25 ^ t39

	t44 = t33 ^ t37  z2 = t33 & x7    z0 = t44 & y15   z9 = t44 & y12   z1 = t37 & y6
	z10 = t37 & y3   u4 = z0 ^ z2     u5 = z1 ^ z0     z11 = t33 & y4   t42 = t29 ^ t33
	t43 = t29 ^ t40  t41 = t40 ^ t37  z5 = t29 & y7    z14 = t29 & y2   z4 = t40 & y1
	z13 = t40 & y5   z3 = t43 & y16   z12 = t43 & y13  t45 = t42 ^ t41  z6 = t42 & y11
	z15 = t42 & y9   z8 = t41 & y10   z17 = t41 & y8   z7 = t45 & y17   z16 = t45 & y14

	u6 = z3 ^ z4     u1 = z15 ^ z16   u7 = z12 ^ u4    u2 = z10 ^ u1    u8 = z7 ^ u6
	u3 = z9 ^ u2     u9 = z8 ^ u7     u11 = u6 ^ u5    u10 = u8 ^ u9    u12 = z3 ^ z5
	u13 = z13 ^ u1   u14 = u4 ^ u12   s3 = u3 ^ u11    u16 = z6 ^ u8    u17 = z14 ^ u10
	u18 = u13 ^ u14  u20 = z15 ^ u16  s7 = z12 # u18   u21 = u2 ^ z11   s0 = u3 ^ u16
	s6 = u10 # u18   s4 = u14 ^ s3    u26 = u17 ^ u20  s1 = s3 # u16    s5 = u21 ^ u17
	s2 = u26 # z17`

// An operator is that of a gate, as the circuit spells it.
type operator string

const (
	and  operator = "&"
	xor  operator = "^"
	xnor operator = "#"
)

// A gate computes one wire. Those outside the circuit have no name.
type gate[T any] func(name string, op operator, a, b T) T

// substitute applies the S-box to a byte given as bits, the least significant first.
func substitute[T any](g gate[T], x [8]T) (s [8]T) {
	wires := map[string]T{}
	for i, bit := range x {
		wires[fmt.Sprint("x", 7-i)] = bit
	}
	for words := strings.Fields(circuit); len(words) > 0; words = words[5:] {
		wires[words[0]] = g(words[0], operator(words[3]), wires[words[2]], wires[words[4]])
	}
	for i := range s {
		s[i] = wires[fmt.Sprint("s", 7-i)]
	}
	return s
}

// unsubstitute applies the inverse S-box. The S-box is an inversion, which is
// its own inverse, followed by an affine map.
func unsubstitute[T any](g gate[T], x [8]T) [8]T {
	return undoAffine(g, substitute(g, undoAffine(g, x)))
}

// undoAffine inverts the affine map: bit i is the sum of bits i+2, i+5 and i+7,
// and of bit i of a constant. Bits i and i+3 have two terms in common.
func undoAffine[T any](g gate[T], x [8]T) (y [8]T) {
	const constant = 0x05
	for i := 0; i < 8; i += 2 {
		common := g("", xor, x[(i+2)%8], x[(i+5)%8])
		for _, j := range [][2]int{{i, (i + 7) % 8}, {(i + 3) % 8, i}} {
			y[j[0]] = g("", [2]operator{xor, xnor}[constant>>j[0]&1], common, x[j[1]])
		}
	}
	return y
}
