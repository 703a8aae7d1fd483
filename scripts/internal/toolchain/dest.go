package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"goppc/scripts/internal/project"
)

// StampFile marks a directory as made by this package, and says what it holds.
const StampFile = ".goppc-stamp"

// A dest is the place of one toolchain.
type dest struct {
	dir string // absolute, and free of symbolic links
}

func newDest(o Options, version string) (dest, error) {
	dir := o.Dest
	if dir == "" {
		cache, err := project.CacheDir()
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
	if have, err := os.ReadFile(filepath.Join(d.dir, StampFile)); err == nil {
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

// update has build fill a directory beside d, which takes d's place only once
// it is whole. It does nothing if d already holds stamp.
func (d dest) update(ctx context.Context, stamp string, build func(dir string, lock *os.File) error) error {
	lock, err := d.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()

	work := filepath.Join(filepath.Dir(d.dir), "."+filepath.Base(d.dir)+".goppc-work")
	fresh, old := filepath.Join(work, "new"), filepath.Join(work, "old")
	// A run killed between the two renames below has left d in old.
	// This fails, harmlessly, in every other case.
	os.Rename(old, d.dir)
	if err := os.RemoveAll(work); err != nil {
		return err
	}
	if ok, err := d.holds(stamp); ok || err != nil {
		return err
	}

	if err := os.MkdirAll(fresh, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := build(fresh, lock); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(fresh, StampFile), []byte(stamp), 0o666); err != nil {
		return err
	}
	// The user may have put something there in the meantime.
	if _, err := d.holds(stamp); err != nil {
		return err
	}
	if err := os.Rename(d.dir, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(fresh, d.dir); err != nil {
		return errors.Join(err, os.Rename(old, d.dir))
	}
	return nil
}

// lock waits until no other run is working on d.
func (d dest) lock(ctx context.Context) (*os.File, error) {
	dir, err := project.CacheDir("locks")
	if err != nil {
		return nil, err
	}
	f, err := os.Create(filepath.Join(dir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(d.dir)))))
	if err != nil {
		return nil, err
	}
	for try := 0; ; try++ {
		err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return f, nil
		}
		if err != syscall.EWOULDBLOCK || ctx.Err() != nil {
			f.Close()
			return nil, fmt.Errorf("locking %s: %w", d.dir, err)
		}
		if try == 5 {
			log.Printf("waiting for another run that is building %s", d.dir)
		}
		time.Sleep(100 * time.Millisecond)
	}
}
