package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
	"goppc/scripts/internal/race"
)

// AddRace puts the race runtime in a finished toolchain. No tool depends on it,
// and the go command hashes it like any source file, so nothing is rebuilt.
func AddRace(ctx context.Context, goroot string, object []byte) error {
	lock, err := harness.Lock(ctx, goroot)
	if err != nil {
		return err
	}
	defer lock.Close()

	file := filepath.Join(goroot, race.File)
	old, err := os.ReadFile(file)
	if bytes.Equal(old, object) {
		return nil
	}
	exists := err == nil
	inv, err := readInventory(goroot)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a work tree of series.sh has none
		return err
	}
	if exists && inv != nil && inv[race.File] != hashOf(old) {
		return fmt.Errorf("--race would lose your own %s: move or delete it", file)
	}

	d := dest{goroot}
	if err := d.settle(); err != nil { // which frees the scratch directory
		return err
	}
	work, _, _ := d.scratch()
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(work)
	// Wherever this stops, the file is absent or is the one that the inventory lists.
	if err := os.RemoveAll(file); err != nil {
		return err
	}
	if inv != nil {
		inv[race.File] = hashOf(object)
		if err := inv.install(work, goroot); err != nil {
			return err
		}
	}
	fresh := filepath.Join(work, filepath.Base(file))
	if err := os.WriteFile(fresh, object, 0o666); err != nil {
		return err
	}
	return os.Rename(fresh, file)
}
