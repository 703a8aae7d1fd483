// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

// This file finds the loader and the libraries of a dynamically linked program.
//
// QEMU looks for every absolute path under its -L prefix first, and not only on
// the loader's behalf. With a sysroot there, a program would read that tree's
// /etc and /usr. So the prefix is a directory of links to libraries alone.

import (
	"bytes"
	"cmd/internal/quoted"
	"crypto/sha256"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// libraries knows the user's C compiler, even in a child with another environment.
type libraries struct {
	Go, Dir    string
	Env        []string
	UserPrefix string            // QEMU_LD_PREFIX
	Prefixes   map[string]string // those found so far, by loader

	wholeEnv []string // which a compiler may need, and a child is not told
}

func userLibraries() (libraries, error) {
	self, err := os.Executable()
	l := libraries{Go: filepath.Join(filepath.Dir(self), "go"), Prefixes: map[string]string{}, wholeEnv: os.Environ()}
	if _, err := os.Stat(l.Go); err != nil {
		l.Go, _ = exec.LookPath("go") // this program was installed apart from its toolchain
	}
	l.Dir, _ = os.Getwd() // if it has been removed, no relative path leads anywhere
	if l.UserPrefix = os.Getenv("QEMU_LD_PREFIX"); l.UserPrefix != "" && !filepath.IsAbs(l.UserPrefix) {
		l.UserPrefix = filepath.Join(l.Dir, l.UserPrefix)
	}
	// Every descendant can read these, so they leave out whatever may be a secret.
	for _, name := range []string{
		"CC", "CGO_LDFLAGS", "GOENV", "GOCACHE", "GOROOT", "HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
		"PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "STAGING_DIR",
	} {
		if value, ok := os.LookupEnv(name); ok {
			l.Env = append(l.Env, name+"="+value)
		}
	}
	return l, err
}

// loaderOf returns the path of the loader that program asks for, or "" if it is static.
func loaderOf(program string) string {
	f, err := elf.Open(program)
	if err != nil {
		return "" // QEMU will say why
	}
	defer f.Close()
	for _, p := range f.Progs {
		if p.Type == elf.PT_INTERP {
			name, _ := io.ReadAll(p.Open())
			return strings.TrimRight(string(name), "\x00")
		}
	}
	return ""
}

// prefix returns QEMU's -L for the programs that ask for loader.
func (l *libraries) prefix(loader string) (prefix string, err error) {
	if l.UserPrefix != "" {
		return l.UserPrefix, nil
	}
	if l.Prefixes[loader] == "" {
		if prefix, err = l.compilersPrefix(loader); err != nil {
			// The machine may have the loader itself, or where Debian's QEMU looks by default.
			places := []string{"/", "/etc/qemu-binfmt/ppc64"}
			i := slices.IndexFunc(places, func(dir string) bool { return isPPC64(filepath.Join(dir, loader)) })
			if i < 0 {
				return "", fmt.Errorf("%w; set CC to the compiler that linked it, or QEMU_LD_PREFIX to a directory that holds the loader", err)
			}
			prefix = places[i]
		}
		l.Prefixes[loader] = prefix
	}
	return l.Prefixes[loader], nil
}

func (l *libraries) compilersPrefix(loader string) (string, error) {
	out, err := l.output(l.Go, "env", "-json", "CC", "CGO_LDFLAGS", "GOCACHE")
	if err != nil {
		return "", err
	}
	var env struct{ CC, CGO_LDFLAGS, GOCACHE string }
	if err := json.Unmarshal([]byte(out), &env); err != nil {
		return "", err
	}
	cc, err := quoted.Split(env.CC + " " + env.CGO_LDFLAGS)
	if err != nil {
		return "", fmt.Errorf("CC and CGO_LDFLAGS: %w", err)
	}
	dirs, err := l.searchedBy(cc)
	if err != nil {
		return "", err
	}
	links := linksFor(loader, sharedObjects(dirs))
	if links == nil {
		return "", fmt.Errorf("CC (%s) has none", env.CC)
	}
	if !filepath.IsAbs(env.GOCACHE) {
		return "", errors.New("there is no GOCACHE to keep links to it in")
	}
	return install(filepath.Join(env.GOCACHE, "goppc-libraries"), links)
}

// output runs a command as the user would have, and returns what it prints.
func (l *libraries) output(argv ...string) (string, error) {
	// By way of env, the user's PATH finds the command.
	cmd := exec.Command("/usr/bin/env", argv...)
	cmd.Dir, cmd.Env = l.Dir, slices.Concat(l.wholeEnv, l.Env, []string{"GOOS=linux", "GOARCH=ppc64", "GOTOOLCHAIN=local", "GOWORK=off"})
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %v: %s", strings.Join(argv, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

// searchedBy returns the directories in which a compiler finds libraries.
func (l *libraries) searchedBy(cc []string) ([]string, error) {
	// Both answers leave out -L, and clang's list leaves out -B.
	var dirs []string
	for i, arg := range cc {
		if dir, ok := strings.CutPrefix(arg, "-L"); ok && dir != "" {
			dirs = append(dirs, dir)
		} else if ok && i+1 < len(cc) {
			dirs = append(dirs, cc[i+1])
		}
	}
	libc, err := l.output(append(slices.Clip(cc), "-print-file-name=libc.so")...)
	if err != nil {
		return nil, err
	}
	if libc != "libc.so" {
		dirs = append(dirs, strings.TrimSuffix(libc, "libc.so"))
	}
	// A compiler that cannot list the others has given the one that matters most.
	lists, _ := l.output(append(slices.Clip(cc), "-print-search-dirs")...)
	for line := range strings.Lines(lists) {
		if list, ok := strings.CutPrefix(strings.TrimSpace(line), "libraries: ="); ok {
			dirs = append(dirs, filepath.SplitList(list)...)
		}
	}

	var found []string
	for _, dir := range dirs {
		if !filepath.IsAbs(dir) {
			dir = l.Dir + "/" + dir
		}
		// These paths have ".." after links, which only the file system can resolve.
		if dir, err := filepath.EvalSymlinks(dir); err == nil && !slices.Contains(found, dir) {
			found = append(found, dir)
		}
	}
	return found, nil
}

// sharedObjects maps the name of each ppc64 library in dirs to its first path.
// A cross compiler lists this machine's directories too.
func sharedObjects(dirs []string) map[string]string {
	objects := map[string]string{}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if name, file := e.Name(), filepath.Join(dir, e.Name()); strings.Contains(name, ".so") && objects[name] == "" && isPPC64(file) {
				objects[name] = file
			}
		}
	}
	return objects
}

// linksFor maps the paths that a loader opens to their files, or returns nil if objects lacks the loader.
func linksFor(loader string, objects map[string]string) map[string]string {
	name := filepath.Base(loader)
	file, isMusl := objects[name], strings.HasPrefix(name, "ld-musl-")
	if file == "" && isMusl {
		// That loader is a link to the C library, and as a rule one that holds only on the board.
		file = objects["libc.so"]
	}
	if file == "" {
		return nil
	}
	links := map[string]string{loader: file}
	for name, file := range objects {
		// musl and Debian's glibc search the first, and other builds of glibc the second.
		links["/lib/"+name] = file
		if !isMusl {
			links["/lib64/"+name] = file
		}
	}
	if !isMusl && misreadsCache(file) {
		links["/etc/ld.so.cache"] = os.DevNull
	}
	return links
}

// misreadsCache reports whether glibc's loader may take this machine's cache for
// one in its own byte order, and crash. Since glibc 2.33 it checks. To hide the
// cache costs the program its listing of /etc, so that is done only for older ones.
func misreadsCache(loader string) bool {
	code, _ := os.ReadFile(loader)
	return !bytes.Contains(code, []byte("glibc-hwcaps")) // which came in the same release
}

// install returns a directory under cache that holds the links and nothing else.
func install(cache string, links map[string]string) (string, error) {
	dir := filepath.Join(cache, fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", links))))
	for name, file := range links {
		// Whoever else is at work here makes the same links.
		link := filepath.Join(dir, filepath.Clean("/"+name))
		if _, err := os.Lstat(link); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
			return "", err
		}
		if err := os.Symlink(file, link); err != nil && !os.IsExist(err) {
			return "", err
		}
	}
	return dir, nil
}
