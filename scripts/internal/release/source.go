package release

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"

	"goppc/scripts/harness"
)

// A Source says where a release comes from. The zero value takes it from an
// installed Go or from the module proxy.
type Source struct {
	Path     string // a GOROOT or a .tar.gz
	Unpinned bool   // accept any point release of the pin's minor version
}

// SourceUsage describes the flags of SourceFlags.
const SourceUsage = `  --source DIR|TARBALL  take the release from a GOROOT or a .tar.gz, with no download
  --unpinned            let --source be another point release of the same minor version
`

// SourceFlags defines --source and --unpinned.
func SourceFlags() *Source {
	s := new(Source)
	flag.StringVar(&s.Path, "source", "", "")
	flag.BoolVar(&s.Unpinned, "unpinned", false, "")
	return s
}

// Pin is like Lookup, but an unpinned source may go by its own release's name.
func (s Source) Pin(name string) (Pin, error) {
	if !s.Unpinned {
		pin, err := Lookup(name)
		if err == nil && !pin.Tested() && s.Path != "" {
			err = fmt.Errorf("%s has no pin to check --source against: add --unpinned to trust it, or leave --source out", name)
		}
		return pin, err
	}
	if s.Path == "" {
		return Pin{}, errors.New("--unpinned needs --source")
	}
	if pin, err := Lookup(version.Lang(name)); err == nil {
		return pin, nil
	}
	return Lookup(name)
}

// Load returns the sources for pin, checked against its hash or, if it has
// none, by the checksum database.
func (s Source) Load(ctx context.Context, pin Pin) (Tree, error) {
	if s.Path == "" {
		if t := Installed(pin); t != nil {
			return t, nil
		}
		var err error
		if s.Path, err = download(ctx, pin); err != nil {
			return nil, fmt.Errorf("cannot download %s (offline, use --source): %w", pin.Version, err)
		}
	}
	t, err := Read(s.Path)
	switch {
	case err != nil:
		return nil, err
	case version.Lang(t.Version()) != pin.Minor():
		return nil, fmt.Errorf("%s holds %s, not %s", s.Path, t.Version(), pin.Minor())
	case s.Unpinned:
		return t, nil
	case t.Version() != pin.Version:
		return nil, fmt.Errorf("%s holds %s, but the pin is %s; --unpinned accepts it", s.Path, t.Version(), pin.Version)
	}
	if hash := t.Hash(); pin.Tested() && hash != pin.Hash {
		return nil, fmt.Errorf("hash mismatch: the sources in %s are not those of %s\n\tfound  %s\n\tpinned %s", s.Path, pin.Version, hash, pin.Hash)
	}
	return t, nil
}

// Installed returns the sources of a Go on PATH that is exactly pin, or nil.
func Installed(pin Pin) Tree {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		exe, err := filepath.EvalSymlinks(filepath.Join(dir, "go"))
		if err != nil {
			continue
		}
		root := filepath.Dir(filepath.Dir(exe))
		if data, _ := os.ReadFile(filepath.Join(root, "VERSION")); firstLine(data) != pin.Version {
			continue
		}
		if t, err := Read(root); err == nil && t.Hash() == pin.Hash {
			return t
		}
	}
	return nil
}

// download fetches the module that GOTOOLCHAIN would. Only its sources are
// used, so one platform's module serves every host.
func download(ctx context.Context, pin Pin) (dir string, err error) {
	cmd := harness.Command(ctx, "/", "go", "mod", "download", "-json", "golang.org/toolchain@v0.0.1-"+pin.Version+".linux-amd64")
	if !pin.Tested() {
		// The go command insists on the checksum database for a toolchain, unless its one proxy is a file URL.
		for _, entry := range cmd.Env {
			if strings.HasPrefix(entry, "GOPROXY=file://") {
				cmd.Env = append(cmd.Env, entry+",off")
			}
		}
	}
	out, err := harness.Output(cmd)
	var module struct{ Dir, Error string }
	if json.Unmarshal([]byte(out), &module) == nil && module.Error != "" {
		err = errors.New(module.Error)
	}
	return module.Dir, err
}
