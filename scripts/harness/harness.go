// Package harness is what the commands in scripts/ and the tests in ci/ share:
// the checkout, the cache, the CPU table, and the way to run a program or a toolchain.
package harness

import (
	"errors"
	"os"
	"path/filepath"
)

// Root returns the checkout, which the launcher scripts name in the environment.
func Root() (string, error) {
	root := os.Getenv("GOPPC_CHECKOUT")
	if root == "" {
		return "", errors.New("run this command through its launcher in scripts/")
	}
	return root, nil
}

// CacheDir creates and returns a directory in the user's cache.
func CacheDir(elem ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "goppc", filepath.Join(elem...))
	return dir, os.MkdirAll(dir, 0o777)
}
