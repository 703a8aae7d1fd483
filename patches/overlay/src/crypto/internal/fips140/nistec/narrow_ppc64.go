// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package nistec

import "crypto/internal/fips140/narrow"

const hasNarrow = true

type anyPoint interface {
	*P224Point | *P256Point | *P384Point | *P521Point
}

// coordinates returns the curve of p, and the memory of its coordinates.
func coordinates[P anyPoint](p P) (*narrow.Curve, narrow.Point) {
	switch p := any(p).(type) {
	case *P224Point:
		return narrow.P224, projective(p.x, p.y, p.z)
	case *P256Point:
		return narrow.P256, projective(&p.x, &p.y, &p.z)
	case *P384Point:
		return narrow.P384, projective(p.x, p.y, p.z)
	case *P521Point:
		return narrow.P521, projective(p.x, p.y, p.z)
	}
	panic("unreachable")
}

func projective[E any](x, y, z *E) narrow.Point {
	return narrow.Point{narrow.Words(x), narrow.Words(y), narrow.Words(z)}
}

// narrowMult does p.ScalarMult, or returns false.
func narrowMult[P anyPoint](p, q P, scalar []byte) bool {
	curve, out := coordinates(p)
	_, in := coordinates(q)
	return narrow.Curves && curve.ScalarMult(out, in, scalar)
}

// narrowBaseMult does p.ScalarBaseMult, or returns false.
func narrowBaseMult[P anyPoint](p P, scalar []byte) bool {
	curve, out := coordinates(p)
	return narrow.Curves && curve.ScalarBaseMult(out, scalar)
}

// VarTimeDoubleMult is that of package narrow, for package ecdsa.
func VarTimeDoubleMult[P anyPoint](q P, a, b []uint) bool {
	curve, point := coordinates(q)
	return narrow.Curves && curve.VarTimeDoubleMult(point, a, b)
}
