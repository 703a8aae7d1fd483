package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"goppc/scripts/internal/release"
)

func testDest(t *testing.T, dir string) dest {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	d, err := newDest(Options{Dest: dir}, "go1")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// install puts a stand-in toolchain in d, and then returns fail from the build.
func install(t *testing.T, d dest, stamp string, fail error) error {
	return d.update(t.Context(), stamp, func(dir string, _ *os.File) error {
		return errors.Join(release.Tree{"bin/go": []byte(stamp)}.Write(dir), fail)
	})
}

func wantInstalled(t *testing.T, d dest, stamp string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(d.dir, "bin/go")); string(got) != stamp {
		t.Errorf("installed toolchain is %q (%v), want %q", got, err, stamp)
	}
	if entries, _ := os.ReadDir(filepath.Dir(d.dir)); len(entries) != 1 {
		t.Errorf("beside it are %v", entries)
	}
}

func TestUpdate(t *testing.T) {
	d := testDest(t, filepath.Join(t.TempDir(), "new dir", "go"))
	broken := errors.New("broken")
	for _, step := range []struct {
		stamp, want string
		fail, err   error
	}{
		{stamp: "1", want: "1"},
		{stamp: "1", want: "1", fail: broken}, // up to date, so no build
		{stamp: "2", want: "1", fail: broken, err: broken},
		{stamp: "2", want: "2"},
	} {
		if err := install(t, d, step.stamp, step.fail); !errors.Is(err, step.err) {
			t.Errorf("%+v: error %v", step, err)
		}
		wantInstalled(t, d, step.want)
	}

	// A run killed between its two renames.
	work := filepath.Join(filepath.Dir(d.dir), ".go.goppc-work")
	if err := errors.Join(os.Mkdir(work, 0o777), os.Rename(d.dir, filepath.Join(work, "old")), install(t, d, "2", broken)); err != nil {
		t.Error(err)
	}
	wantInstalled(t, d, "2")
}

func TestUpdateLeavesOthersFilesAlone(t *testing.T) {
	dir := t.TempDir()
	if err := (release.Tree{"bin/go": []byte("theirs"), "src/make.bash": nil}).Write(filepath.Join(dir, "go")); err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Join(dir, "go"), link); err != nil {
		t.Fatal(err)
	}
	d := testDest(t, link)
	if err := install(t, d, "1", nil); err == nil || !strings.Contains(err.Error(), "did not make it") {
		t.Errorf("over another Go: %v", err)
	}
	if _, err := newDest(Options{Dest: filepath.Join(link, "a", "b")}, "go1"); err == nil || !strings.Contains(err.Error(), "inside the Go tree") {
		t.Errorf("inside another Go: %v", err)
	}
	wantInstalled(t, d, "theirs")
}

func TestRunsAtOnceBuildOnce(t *testing.T) {
	d := testDest(t, t.TempDir())
	var builds atomic.Int32
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			err := d.update(t.Context(), "1", func(dir string, _ *os.File) error {
				builds.Add(1)
				time.Sleep(50 * time.Millisecond)
				return release.Tree{"bin/go": nil}.Write(dir)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	if runs.Wait(); builds.Load() != 1 {
		t.Errorf("%d builds", builds.Load())
	}
}
