package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// A cpio is an archive in the "newc" format, which Linux unpacks as its first file system.
type cpio struct {
	data []byte
	has  map[string]bool
}

// add appends a file or directory, after any of its parents that are missing.
func (c *cpio) add(name string, mode fs.FileMode, contents []byte) {
	if name == "." || c.has[name] {
		return
	}
	c.add(path.Dir(name), fs.ModeDir|0o755, nil)
	if c.has == nil {
		c.has = map[string]bool{}
	}
	c.has[name] = true
	kind := syscall.S_IFREG
	if mode.IsDir() {
		kind = syscall.S_IFDIR
	}
	c.data = append(c.data, "070701"...)
	// Inode, mode, owner, group, links, time, size, four device numbers, name size, checksum.
	for _, field := range []int{len(c.has), kind | int(mode.Perm()), 0, 0, 1, 0, len(contents), 0, 0, 0, 0, len(name) + 1, 0} {
		c.data = fmt.Appendf(c.data, "%08x", field)
	}
	for _, part := range [][]byte{[]byte(name + "\x00"), contents} {
		c.data = append(c.data, part...)
		c.data = append(c.data, make([]byte, -len(c.data)&3)...)
	}
}

// addTree adds the files in root/tree as prefix/tree.
func (c *cpio) addTree(prefix, root, tree string) error {
	fsys := os.DirFS(root)
	return fs.WalkDir(fsys, tree, func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		contents, err := fs.ReadFile(fsys, name)
		c.add(path.Join(prefix, name), 0o755, contents)
		return err
	})
}

func (c *cpio) finish() []byte {
	c.add("TRAILER!!!", 0, nil)
	return c.data
}
