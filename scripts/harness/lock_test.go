package harness

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestCached(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	parent, err := CacheDir("kind")
	if err != nil {
		t.Fatal(err)
	}
	var builds atomic.Int32
	cached := func(result error) error {
		_, err := Cached(t.Context(), "kind", "name", func(work string) error {
			builds.Add(1)
			return errors.Join(os.Mkdir(filepath.Join(work, "out"), 0o777), result)
		})
		return err
	}

	// One run fails, one is killed, and then several start at once.
	if cached(errors.New("interrupted")) == nil {
		t.Error("a failed build gave no error")
	}
	if err := os.MkdirAll(filepath.Join(parent, ".name.work1", "out"), 0o777); err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			if err := cached(nil); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if left, _ := os.ReadDir(parent); builds.Load() != 2 || len(left) != 1 || left[0].Name() != "name" {
		t.Errorf("%d builds left %v, want 2 and only the result", builds.Load(), left)
	}
}
