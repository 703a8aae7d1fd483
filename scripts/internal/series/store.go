package series

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"goppc/scripts/internal/release"
)

// A store is all of patches/ and rules/, by path in the checkout.
type store release.Tree

func (st store) names() []string { return release.Tree(st).Names() }

// readStore leaves out editors' litter and any carriage returns that the checkout has gained.
func readStore(checkout string) (store, error) {
	st := store{}
	root := os.DirFS(checkout)
	for _, top := range []string{"patches", "rules"} {
		err := fs.WalkDir(root, top, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() || strings.HasPrefix(d.Name(), ".") || strings.HasSuffix(name, "~") {
				return err
			}
			data, err := fs.ReadFile(root, name)
			st[name] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", filepath.Join(checkout, top), err)
		}
	}
	return st, nil
}

// replace makes the checkout, which holds old, hold st.
func (st store) replace(checkout string, old store) error {
	if err := release.Tree(st).Write(checkout); err != nil {
		return err
	}
	for name := range old {
		if _, ok := st[name]; !ok {
			if err := os.Remove(filepath.Join(checkout, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// hash leaves out the accepted hashes of upstream's files, which change no toolchain.
func (st store) hash() string {
	h := sha256.New()
	for _, name := range st.names() {
		if ok, _ := path.Match(acceptedFile("go*"), name); !ok {
			fmt.Fprintf(h, "%x  %s\n", sha256.Sum256(st[name]), name)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:6])
}

// A layer is three folders of a store: the shared ones, or a minor release's own.
type layer struct{ patches, overlay, rules string }

var sharedLayer = layer{"patches/", "patches/overlay/", "rules/"}

func ownLayer(minor string) layer {
	dir := "patches/" + minor + "/"
	return layer{dir, dir + "overlay/", dir + "rules/"}
}

func (l layer) isPatch(name string) bool {
	dir, base := path.Split(name)
	return dir == l.patches && path.Ext(base) == ".patch"
}

// inGOROOT returns the path under GOROOT of a new file of l.
func (l layer) inGOROOT(name string) (string, bool) {
	if dir, base := path.Split(name); dir == l.rules {
		return genDir + base, true
	}
	return strings.CutPrefix(name, l.overlay)
}

// inStore is the reverse of inGOROOT.
func (l layer) inStore(name string) string {
	if dir, base := path.Split(name); dir == genDir && path.Ext(base) == ".rules" {
		return l.rules + base
	}
	return l.overlay + name
}

func (st store) get(l layer) (content, error) {
	c := content{Overlay: release.Tree{}}
	for _, name := range st.names() {
		if place, ok := l.inGOROOT(name); ok {
			c.Overlay[place] = st[name]
		} else if l.isPatch(name) {
			p, err := ParsePatch(path.Base(name), string(st[name]))
			if err != nil {
				return c, fmt.Errorf("%s%w", l.patches, err)
			}
			c.Patches = append(c.Patches, p)
		}
	}
	return c, nil
}

func (st store) set(l layer, c content) {
	maps.DeleteFunc(st, func(name string, _ []byte) bool {
		_, isNew := l.inGOROOT(name)
		return isNew || l.isPatch(name)
	})
	for name, data := range c.Overlay {
		st[l.inStore(name)] = data
	}
	for _, p := range c.Patches {
		st[l.patches+p.Name] = []byte(p.String())
	}
}
