package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"goppc/scripts/harness"
	"goppc/scripts/internal/race"
)

// stampFile marks a directory as made by this package, and says what it holds.
const stampFile = ".goppc-stamp"

// A dest is the place of one toolchain.
type dest struct {
	dir string // absolute, and free of symbolic links
}

func newDest(o Options, version string) (dest, error) {
	dir := o.Dest
	if dir == "" {
		cache, err := harness.CacheDir()
		if err != nil {
			return dest{}, err
		}
		if dir = filepath.Join(cache, version); o.DefaultCPU != "" {
			dir += "-" + o.DefaultCPU
		}
	}
	dir, err := resolve(dir)
	if err != nil {
		return dest{}, err
	}
	for parent := filepath.Dir(dir); parent != filepath.Dir(parent); parent = filepath.Dir(parent) {
		if _, err := os.Stat(filepath.Join(parent, "src", "make.bash")); err == nil {
			return dest{}, fmt.Errorf("%s lies inside the Go tree %s: choose another --dest", dir, parent)
		}
	}
	return dest{dir}, nil
}

// resolve makes a path absolute and follows the links in the part that exists.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	real, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		real, err = resolve(filepath.Dir(path))
		real = filepath.Join(real, filepath.Base(path))
	}
	return real, err
}

// holds reports whether d has the toolchain that stamp describes, and fails if
// it has anything that is not a toolchain of ours.
func (d dest) holds(stamp string) (bool, error) {
	if have, err := os.ReadFile(filepath.Join(d.dir, stampFile)); err == nil {
		_, err := os.Stat(filepath.Join(d.dir, "bin", "go"))
		return string(have) == stamp && err == nil, nil
	}
	entries, err := os.ReadDir(d.dir)
	if len(entries) > 0 {
		return false, fmt.Errorf("%s is not empty and apply.sh did not make it: choose another --dest", d.dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return false, err
}

// inventory returns what apply.sh put in d.
func (d dest) inventory(load loader) (inventory, error) {
	inv, err := readInventory(d.dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return inv, err
	}
	stamp, err := os.ReadFile(filepath.Join(d.dir, stampFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return legacyInventory(d.dir, string(stamp), load)
}

// scratch returns the directory beside d in which an update works, and in it
// the places of the new toolchain and of the one that it replaces.
func (d dest) scratch() (work, fresh, old string) {
	work = filepath.Join(filepath.Dir(d.dir), "."+filepath.Base(d.dir)+".goppc-work")
	return work, filepath.Join(work, "new"), filepath.Join(work, "old")
}

// update has build fill a directory beside d, which takes d's place only once
// it is whole, and then gets the user's files. It does nothing if d already holds stamp.
func (d dest) update(ctx context.Context, stamp string, load loader, build func(dir string, lock *os.File) error) error {
	lock, err := harness.Lock(ctx, d.dir)
	if err != nil {
		return err
	}
	defer lock.Close()

	if err := d.settle(); err != nil {
		return err
	}
	if ok, err := d.holds(stamp); ok || err != nil {
		return err
	}
	err = d.replace(stamp, load, func(dir string) error { return build(dir, lock) })
	return errors.Join(err, d.settle())
}

// replace puts a new toolchain in d, and leaves the old one for settle.
func (d dest) replace(stamp string, load loader, build func(dir string) error) error {
	work, fresh, old := d.scratch()
	ours, err := d.inventory(load)
	if err != nil {
		return err
	}
	check := func() error {
		if _, err := d.holds(stamp); err != nil || ours == nil {
			return err
		}
		_, err := ours.keepable(d.dir, fresh)
		return err
	}
	// An edit is refused now, and not after minutes of building.
	if err := check(); err != nil {
		return err
	}

	if err := os.MkdirAll(fresh, 0o777); err != nil {
		return err
	}
	if err := build(fresh); err != nil {
		return err
	}
	built, err := takeInventory(fresh)
	if err != nil {
		return err
	}
	if err := errors.Join(built.write(fresh), os.WriteFile(filepath.Join(fresh, stampFile), []byte(stamp), 0o666), check()); err != nil {
		return err
	}
	if ours != nil {
		// settle goes by the inventory, which d may lack and must never have in part.
		if err := ours.install(work, d.dir); err != nil {
			return err
		}
	}
	if ours[race.File] != "" {
		log.Print("the race runtime goes with the old toolchain: --race adds it to the new one")
	}
	if err := os.Rename(d.dir, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(fresh, d.dir)
}

// settle ends an update, wherever it stopped: this run's, or that of one which was killed.
func (d dest) settle() error {
	work, _, old := d.scratch()
	// This fails, harmlessly, unless the update stopped between its two renames.
	os.Rename(old, d.dir)

	ours, err := readInventory(old)
	if errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(work)
	} else if err != nil {
		return err
	}
	names, err := ours.keepable(old, d.dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		place := filepath.Join(d.dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(place), 0o777), os.Rename(filepath.Join(old, name), place)); err != nil {
			return err
		}
		log.Printf("kept your %s", name)
	}
	return os.RemoveAll(work)
}
