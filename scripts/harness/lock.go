package harness

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Lock waits until no other run is working on dir. Closing the file ends the claim.
func Lock(ctx context.Context, dir string) (*os.File, error) {
	locks, err := CacheDir("locks")
	if err != nil {
		return nil, err
	}
	f, err := os.Create(filepath.Join(locks, fmt.Sprintf("%.8x", sha256.Sum256([]byte(dir)))))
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
			return nil, fmt.Errorf("locking %s: %w", dir, err)
		}
		if try == 5 {
			log.Printf("waiting for another run that is building %s", dir)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// Cached returns the directory kind/name of the cache. If that is absent, build
// gets an empty directory to work in, and makes it there under the name "out".
// So the result appears whole or not at all, and runs that overlap build it once.
func Cached(ctx context.Context, kind, name string, build func(work string) error) (string, error) {
	parent, err := CacheDir(kind)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(parent, name)
	lock, err := Lock(ctx, dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}

	// A run that was killed left its directory, and its children may still be
	// writing there. So that one is removed as far as it can be, and never reused.
	prefix := "." + name + ".work"
	entries, _ := os.ReadDir(parent)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) {
			os.RemoveAll(filepath.Join(parent, e.Name()))
		}
	}
	work, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	if err := build(work); err != nil {
		return "", err
	}
	return dir, os.Rename(filepath.Join(work, "out"), dir)
}
