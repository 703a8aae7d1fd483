// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8

#include <stdlib.h>
#include <sys/auxv.h>

extern char **environ, *program_invocation_name;

typedef struct {
	long argc;
	char **argv;
} Args;

// x_cgo_lib_args is given what a library's constructor was, and leaves
// arguments laid out as the kernel does it: argv, the environment, then auxv.
// glibc passes those. musl passes nothing, and of argv tells only the first.
void
x_cgo_lib_args(Args *args __attribute__((unused)))
{
#ifndef __GLIBC__
	enum { auxTypes = 64 };
	size_t i, n = 0;
	unsigned long type;
	char **argv, **p;

	while (environ != NULL && environ[n] != NULL)
		n++;
	if ((argv = calloc(2 + n + 1 + 2*auxTypes, sizeof *argv)) == NULL)
		abort();
	argv[0] = program_invocation_name;
	p = argv + 2;
	for (i = 0; i < n; i++)
		*p++ = environ[i];
	p++;
	for (type = 1; type < auxTypes; type++) {
		unsigned long value = getauxval(type);
		if (value != 0) {
			*p++ = (char*)type;
			*p++ = (char*)value;
		}
	}
	*args = (Args){1, argv};
#endif
}
