package toolchain

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// inventoryFile lists what apply.sh put in a toolchain. All else there is the user's.
const inventoryFile = ".goppc-files"

// An inventory gives the content of each slash-separated path.
type inventory map[string]content

// A content is the SHA-256 of a file, or one of the constants.
type content string

const (
	directory content = "directory"
	special   content = "special" // a link, say, of which a toolchain has none
)

func hashOf(data []byte) content { return content(fmt.Sprintf("%x", sha256.Sum256(data))) }

func contentOf(file string, d fs.DirEntry) (content, error) {
	if d.IsDir() {
		return directory, nil
	}
	if !d.Type().IsRegular() {
		return special, nil
	}
	data, err := os.ReadFile(file)
	return hashOf(data), err
}

// walk visits all that is in a toolchain, less this package's records.
func walk(root string, visit func(name, file string, d fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." || name == stampFile || name == inventoryFile {
			return err
		}
		return visit(name, filepath.Join(root, name), d)
	})
}

func takeInventory(root string) (inventory, error) {
	inv := inventory{}
	return inv, walk(root, func(name, file string, d fs.DirEntry) (err error) {
		inv[name], err = contentOf(file, d)
		return err
	})
}

func readInventory(root string) (inventory, error) {
	file := filepath.Join(root, inventoryFile)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var inv inventory
	if err := json.Unmarshal(data, &inv); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", file, err)
	}
	return inv, nil
}

func (inv inventory) write(root string) error {
	data, err := json.MarshalIndent(inv, "", "")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, inventoryFile), data, 0o666)
}

// install replaces the inventory of root in one step, by way of the directory work.
func (inv inventory) install(work, root string) error {
	if err := inv.write(work); err != nil {
		return err
	}
	return os.Rename(filepath.Join(work, inventoryFile), filepath.Join(root, inventoryFile))
}

// Changes is what a user has done to a toolchain, by slash-separated path.
// An added directory stands for all that is in it.
type Changes struct{ Added, Edited []string }

// ReadChanges returns the changes since apply.sh made goroot: none, if it did not.
func ReadChanges(goroot string) (Changes, error) {
	inv, err := readInventory(goroot)
	if errors.Is(err, fs.ErrNotExist) {
		return Changes{}, nil
	} else if err != nil {
		return Changes{}, err
	}
	return inv.changes(goroot)
}

func (inv inventory) changes(root string) (c Changes, err error) {
	err = walk(root, func(name, file string, d fs.DirEntry) error {
		if want, ours := inv[name]; !ours {
			c.Added = append(c.Added, name)
		} else if have, err := contentOf(file, d); have == want || err != nil {
			return err
		} else {
			c.Edited = append(c.Edited, name)
		}
		if d.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return c, err
}

// settingsFile is the one file of a toolchain that is there to be edited.
const settingsFile = "go.env"

// keepable returns the user's files in root, which are to move to the toolchain
// in next. It fails if that would lose any of them.
func (inv inventory) keepable(root, next string) ([]string, error) {
	c, err := inv.changes(root)
	if err != nil {
		return nil, err
	}
	var lost []string
	for _, name := range c.Edited {
		if name != settingsFile {
			lost = append(lost, name+" (edited)")
		}
	}
	for _, name := range c.Added {
		if _, err := os.Lstat(filepath.Join(next, name)); !errors.Is(err, fs.ErrNotExist) {
			lost = append(lost, name+" (added, and the new toolchain needs the name)")
		}
	}
	if lost != nil {
		return nil, fmt.Errorf("a rebuild would lose your work in %s: move or delete these, or choose another --dest\n\t%s", root, strings.Join(lost, "\n\t"))
	}
	return slices.Concat(c.Added, c.Edited), nil
}
