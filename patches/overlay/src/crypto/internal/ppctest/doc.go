// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package ppctest holds tests of the assembly for GOPPC CPUs. They go through
// the public interfaces, beside unmapped pages.
package ppctest
