// Package cli is the frame of every command in scripts/.
package cli

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
)

// Main parses the flags, which may come before or after the n operands, and
// calls run with a context that a signal ends. An error exits with status 1,
// and wrong usage with 2.
func Main(name, usage string, n int, run func(ctx context.Context, operands []string) error) {
	log.SetFlags(0)
	log.SetPrefix(name + ": ")
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage) }

	var operands []string
	for flag.Parse(); flag.NArg() > 0; flag.CommandLine.Parse(flag.Args()[1:]) {
		operands = append(operands, flag.Arg(0))
	}
	if len(operands) != n {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := run(ctx, operands); err != nil {
		if ctx.Err() != nil {
			log.Fatal("interrupted")
		}
		log.Fatal(err)
	}
}
