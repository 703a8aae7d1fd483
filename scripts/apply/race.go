package main

import (
	"context"
	"errors"
	"flag"

	"goppc/scripts/internal/race"
	"goppc/scripts/internal/toolchain"
	"goppc/scripts/muslcc"
)

const raceUsage = `  --race                also build the runtime that -race needs, and the C compiler of cc.sh, from:
` + muslcc.SourcesUsage

// raceOptions holds --race and the flags that go with it.
type raceOptions struct {
	wanted  *bool
	sources *muslcc.Sources
}

func raceFlags() raceOptions { return raceOptions{flag.Bool("race", false, ""), muslcc.SourcesFlags()} }

// ensure is toolchain.Ensure, with the race runtime if that is wanted.
func (r raceOptions) ensure(ctx context.Context, o toolchain.Options) (string, error) {
	if !*r.wanted {
		if *r.sources != (muslcc.Sources{}) {
			return "", errors.New("--llvm and --musl need --race")
		}
		return toolchain.Ensure(ctx, o)
	}
	pin, err := o.Source.Pin(o.Release)
	if err != nil {
		return "", err
	}
	if pin.Minor() == "go1.26" {
		return "", errors.New("--race needs cgo, which Go 1.26 lacks on linux/ppc64: use go1.27")
	}
	// This is the shorter build, and the one that needs more of the machine.
	object, err := race.Build(ctx, *r.sources)
	if err != nil {
		return "", err
	}
	goroot, err := toolchain.Ensure(ctx, o)
	if err != nil {
		return "", err
	}
	return goroot, toolchain.AddRace(ctx, goroot, object)
}
