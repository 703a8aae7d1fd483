// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build race

// The calls into the race runtime depend on the ELFv2 ABI, and not on the byte
// order: both sides reach each argument at its own offset and size. cmd/go
// refuses -race with any other ABI.
#include "race_ppc64le.s"
