// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package memtest holds tests of the runtime's memmove and memclrNoHeapPointers
// for GOPPC CPUs, through copy and clear. They stand apart because the runtime's
// own tests take long to build.
package memtest
