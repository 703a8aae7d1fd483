package main

import (
	"context"

	"goppc/scripts/internal/debian"
)

func distroJobs(ctx context.Context, c *cell) ([]job, error) {
	return []job{c.checkoutJob("ci", "-run=^TestDistro")}, debian.Install(ctx, debian.Needs{
		"patch": "patch", "gcc": "gcc", "/usr/include/stdio.h": "libc6-dev",
		crossCC: "gcc-powerpc64-linux-gnu", crossRoot + "/include/stdio.h": "libc6-dev-ppc64-cross",
	})
}
