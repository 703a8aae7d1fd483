package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"

	"goppc/scripts/generate/asm"
)

func TestOutputIsCurrent(t *testing.T) {
	overlay := os.DirFS("../../patches/overlay")
	files := generate()
	err := fs.WalkDir(overlay, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(overlay, name)
		if want, ok := files[name]; ok && !bytes.Equal(text, want) {
			t.Errorf("%s is out of date: run scripts/generate.sh", name)
		} else if !ok && bytes.Contains(text, []byte(asm.Generated)) {
			t.Errorf("%s is no longer generated: delete it", name)
		}
		delete(files, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range files {
		t.Errorf("%s is missing: run scripts/generate.sh", name)
	}
}

func TestHarnessHasTheCPUTable(t *testing.T) {
	files, err := harnessTable("../..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if text, _ := os.ReadFile("../../" + name); !bytes.Equal(text, want) {
			t.Errorf("%s is out of date: run scripts/generate.sh", name)
		}
	}
}
