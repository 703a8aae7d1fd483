package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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

// addTree adds a file of this machine as name, or the files in a directory under name.
// A link becomes a copy.
func (c *cpio) addTree(name, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		contents, err := os.ReadFile(source)
		c.add(name, 0o755, contents)
		return err
	}
	entries, err := os.ReadDir(source)
	for _, e := range entries {
		err = errors.Join(err, c.addTree(path.Join(name, e.Name()), filepath.Join(source, e.Name())))
	}
	return err
}

func (c *cpio) finish() []byte {
	c.add("TRAILER!!!", 0, nil)
	return c.data
}
