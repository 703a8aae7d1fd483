package toolchain

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goppc/scripts/internal/race"
	"goppc/scripts/internal/release"
)

func TestAddRace(t *testing.T) {
	d := testDest(t, filepath.Join(t.TempDir(), "go"))
	file := filepath.Join(d.dir, race.File)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	update := func(stamp string) {
		t.Helper()
		check(d.update(t.Context(), stamp, nil, func(dir string, _ *os.File) error {
			return release.Tree{"bin/go": []byte(stamp), "src/runtime/race/race.go": nil}.Write(dir)
		}))
		wantInstalled(t, d, stamp)
	}

	update("1")
	for _, object := range []string{"first", "first", "second"} {
		check(AddRace(t.Context(), d.dir, []byte(object)))
		update("1")
		changes, err := ReadChanges(d.dir)
		check(err)
		if got, _ := os.ReadFile(file); string(got) != object || changes.Added != nil || changes.Edited != nil {
			t.Errorf("the object is %q, want %q; the user's changes are %v", got, object, changes)
		}
	}

	update("2")
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the object outlived its toolchain: %v", err)
	}

	check(os.WriteFile(file, []byte("the user's"), 0o666))
	if err := AddRace(t.Context(), d.dir, []byte("third")); err == nil || !strings.Contains(err.Error(), "would lose") {
		t.Errorf("replacing the user's object gave %v", err)
	}
}
