// Cc builds a C compiler for cgo, and prints the value for CC.
package main

import (
	"context"
	"fmt"

	"goppc/scripts/harness"
	"goppc/scripts/internal/cli"
	"goppc/scripts/muslcc"
)

const usage = `usage: CC=$(scripts/cc.sh CPU [flags])

Builds a C compiler for the ELFv2 ABI and musl, keeps it in the user's cache
directory, and prints its path. CPU is a value of GOPPC, such as e6500.

` + muslcc.SourcesUsage

func main() {
	sources := muslcc.SourcesFlags()
	cli.Main("cc", usage, 1, func(ctx context.Context, args []string) error {
		cpu, err := harness.LookupCPU(args[0])
		if err != nil {
			return err
		}
		compilers, err := muslcc.Ensure(ctx, *sources)
		if err != nil {
			return err
		}
		cc, err := muslcc.Quote(compilers.Path(cpu))
		if err == nil {
			fmt.Println(cc)
		}
		return err
	})
}
