package toolchain

// The first release of apply.sh left a stamp and no inventory.

import (
	"bytes"
	"debug/buildinfo"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"goppc/scripts/internal/release"
)

// legacyPins are the Go releases that it knew.
var legacyPins = []release.Pin{
	{Version: "go1.27.3", Hash: "bac518d8f53516da69db1a22226cc8c5eaa064c10891a33d1692e9ad8169c21c"},
	{Version: "go1.26.8", Hash: "a52d031e6289947cbc669269e03f33d7dad880e0122a547710784290d7941e28"},
}

// legacySums is the output of sha256sum for each file that it added to those
// releases or changed in them.
//
//go:embed legacy.txt
var legacySums string

// A loader returns the unpatched sources of a Go release, such as go1.27.3.
type loader func(version string) (release.Tree, error)

func legacyPin(version string) (release.Pin, error) {
	i := slices.IndexFunc(legacyPins, func(p release.Pin) bool { return p.Version == version })
	if i < 0 {
		return release.Pin{}, fmt.Errorf("%s was never pinned: give its --source with --unpinned once more, or choose another --dest", version)
	}
	return legacyPins[i], nil
}

// legacyInventory works out what that release put in root. It goes by content
// alone, since a copy of a toolchain may have any times.
func legacyInventory(root, stamp string, load loader) (inventory, error) {
	label, _, _ := strings.Cut(stamp, " ")
	version, _, _ := strings.Cut(label, "-ppc.")
	sources, err := load(version)
	if err != nil {
		return nil, fmt.Errorf("telling your files in %s from those of %s: %w", root, version, err)
	}
	known := map[string][]content{}
	for name, data := range sources {
		known[name] = []content{hashOf(data)}
	}
	for line := range strings.Lines(legacySums) {
		f := strings.Fields(line)
		known[f[1]] = append(known[f[1]], content(f[0]))
	}

	inv := inventory{}
	return inv, walk(root, func(name, file string, d fs.DirEntry) error {
		candidates := known[name]
		if dir, base := path.Split(name); dir == "pkg/include/" {
			candidates = known["src/runtime/"+base]
		}
		if d.IsDir() || candidates == nil && !(d.Type().IsRegular() && isLegacyOutput(name, file, label)) {
			return nil
		}
		have, err := contentOf(file, d)
		if candidates != nil && !slices.Contains(candidates, have) {
			have = candidates[0] // so that it counts as edited
		}
		inv[name] = have
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			inv[dir] = directory
		}
		return err
	})
}

var (
	legacyProgram   = regexp.MustCompile(`^(bin/(go|gofmt|go_linux_ppc64_exec)|pkg/tool/\w+/\w+)$`)
	legacyGenerated = regexp.MustCompile(`^src/.*/z(bootstrap|defaultcc|goppc|version|zipdata)\.go$`)
)

// isLegacyOutput reports whether a file came from building the toolchain of that
// label, such as go1.27.3-ppc.HASH. These files differ from machine to machine.
func isLegacyOutput(name, file, label string) bool {
	if legacyProgram.MatchString(name) {
		info, err := buildinfo.ReadFile(file)
		return err == nil && info.GoVersion == label && strings.HasPrefix(info.Path, "cmd/")
	}
	if legacyGenerated.MatchString(name) {
		data, _ := os.ReadFile(file)
		return bytes.HasPrefix(data, []byte("// Code generated "))
	}
	return false
}
