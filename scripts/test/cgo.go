package main

import (
	"context"

	"goppc/scripts/internal/debian"
	"goppc/scripts/muslcc"
)

const crossCC = muslcc.GCC

func cgoJobs(ctx context.Context, c *cell) ([]job, error) {
	if err := debian.Install(ctx, debian.Needs{"clang": "clang", "/usr/powerpc64-linux-gnu/include/stdio.h": "libc6-dev-ppc64-cross"}); err != nil {
		return nil, err
	}
	compilers, err := muslcc.Ensure(ctx, muslcc.Sources{})
	if err != nil {
		return nil, err
	}
	return []job{c.checkoutJob("ci", "-run=^TestCgo", "-cc="+compilers.Path(c.cpu))}, nil
}
