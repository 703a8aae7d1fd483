package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/series"
)

// drift shows how a release, or each pinned one, differs from what has been accepted.
func drift(ctx context.Context, name string, source release.Source, accept bool) error {
	if name == "all" {
		var errs []error
		for _, pin := range release.Pins() {
			errs = append(errs, drift(ctx, pin.Version, source, accept))
		}
		return errors.Join(errs...)
	}

	s, tree, err := load(ctx, name, source)
	if err != nil {
		return err
	}
	d, err := s.Drift(tree)
	if err != nil {
		return err
	}
	for _, from := range slices.Sorted(maps.Keys(d.Changed)) {
		_, old, err := load(ctx, from, release.Source{})
		if err != nil {
			return err
		}
		diff, err := series.Compare(ctx, old, tree, d.Changed[from])
		if err != nil {
			return err
		}
		fmt.Printf("changed since %s:\n%s", from, diff)
	}
	for _, file := range d.Added {
		fmt.Println("new on the list:", file)
	}
	for _, file := range d.Removed {
		fmt.Println("off the list:", file)
	}

	switch {
	case accept:
		checkout, err := harness.Root()
		if err != nil {
			return err
		}
		log.Printf("%s: accepting the files that differ (%d)", tree.Version(), d.Len())
		return d.Accept(checkout)
	case d.Len() > 0:
		return fmt.Errorf("%s: carry over to our code what it needs of the files that differ (%d), then run this again with --accept", tree.Version(), d.Len())
	}
	log.Printf("%s has not drifted", tree.Version())
	return nil
}
