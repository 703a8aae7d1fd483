package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"goppc/scripts/harness"
	"goppc/scripts/internal/race"
	"goppc/scripts/internal/release"
	"goppc/scripts/internal/toolchain"
)

// archive returns the toolchain as a .tar.gz, for this machine or, if cpu is
// not nil, for a board.
func (b builder) archive(cpu *harness.PPCCPU) ([]byte, error) {
	changes, err := toolchain.ReadChanges(b.Root)
	if err != nil {
		return nil, err
	}
	if changes.Edited != nil {
		return nil, fmt.Errorf("the archive would hold your edits to %s in %s: make a toolchain with apply.sh --dest, and name it with --goroot",
			strings.Join(changes.Edited, ", "), b.Root)
	}
	// Only some sources of a release have the folders, and only some have the dot files.
	// Only some toolchains have the race runtime.
	omitted := append([]string{"api", "doc", "misc", "test", "pkg/obj", race.File}, changes.Added...)
	files := release.Tree{}
	root := os.DirFS(b.Root)
	err = fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		switch omit := slices.Contains(omitted, name) || strings.HasPrefix(name, ".") && name != "."; {
		case err == nil && omit && d.IsDir():
			return fs.SkipDir
		case err == nil && !omit && !d.IsDir():
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if cpu != nil {
		if err := b.rehost(files, cpu); err != nil {
			return nil, err
		}
	}
	return tarball(files)
}

// rehost replaces each program in files with one that runs on cpu and has it as its default.
func (b builder) rehost(files release.Tree, cpu *harness.PPCCPU) error {
	const config = "src/internal/buildcfg/zbootstrap.go"
	files[config] = regexp.MustCompile("DefaultGOPPC64 = `.*`").ReplaceAll(files[config], []byte("DefaultGOPPC64 = `"+cpu.Name+"`"))
	edited, err := harness.OverlayFile(".go", files[config])
	if err != nil {
		return err
	}
	overlay, err := harness.OverlayFlag(map[string]string{filepath.Join(b.Root, config): edited})
	if err != nil {
		return err
	}

	delete(files, "bin/go_linux_ppc64_exec")
	places := map[string]string{} // by the program's name
	// The flags are those of make.bash.
	args := []string{"build", overlay, "-trimpath", "-ldflags=-w", "-gcflags=cmd/...=-dwarf=false", "-o", "."}
	for _, name := range files.Names() {
		if strings.HasPrefix(name, "bin/") || strings.HasPrefix(name, "pkg/tool/") {
			delete(files, name)
			places[path.Base(name)] = strings.Replace(name, runtime.GOOS+"_"+runtime.GOARCH, "linux_ppc64", 1)
			args = append(args, "cmd/"+path.Base(name))
		}
	}
	log.Printf("building %d programs for %s, which takes a few minutes", len(places), cpu.Name)
	if _, err := harness.Output(b.Go(b.ctx, cpu, b.work, args...)); err != nil {
		return err
	}
	for program, place := range places {
		if files[place], err = os.ReadFile(filepath.Join(b.work, program)); err != nil {
			return err
		}
	}
	return nil
}

// tarball writes files under go/, each with the release's own time.
func tarball(files release.Tree) ([]byte, error) {
	_, stamp, _ := strings.Cut(string(files["VERSION"]), "\ntime ")
	when, err := time.Parse(time.RFC3339, strings.TrimSpace(stamp))
	if err != nil {
		return nil, errors.New("the release's VERSION file gives no time")
	}
	var out bytes.Buffer
	zw := gzip.NewWriter(&out)
	tw := tar.NewWriter(zw)
	for _, name := range files.Names() {
		data := files[name]
		if err := tw.WriteHeader(&tar.Header{Name: "go/" + name, Size: int64(len(data)), Mode: int64(modeOf(data)), ModTime: when}); err != nil {
			return nil, err
		}
		if _, err := tw.Write(data); err != nil {
			return nil, err
		}
	}
	err = errors.Join(tw.Close(), zw.Close())
	return out.Bytes(), err
}

// modeOf goes by content, so that the builder's umask leaves no trace.
func modeOf(data []byte) fs.FileMode {
	for _, magic := range []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return 0o755
		}
	}
	return 0o644
}
