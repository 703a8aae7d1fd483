// Package release finds and verifies the sources of the pinned Go releases.
package release

import (
	_ "embed"
	"fmt"
	"go/version"
	"strings"
)

//go:embed pins.txt
var pins string

// A Pin names a supported release.
type Pin struct {
	Version string // go1.27.3
	Hash    string // of its sources
}

// Minor returns the release's series, such as go1.27.
func (p Pin) Minor() string { return version.Lang(p.Version) }

// Pins lists the supported releases, newest first.
func Pins() []Pin {
	var list []Pin
	for line := range strings.Lines(pins) {
		if f := strings.Fields(line); len(f) == 2 && f[0] != "#" {
			list = append(list, Pin{f[0], f[1]})
		}
	}
	return list
}

// Lookup returns the pin for go1.27, go1.27.3 or go1.x, which is the newest.
func Lookup(name string) (Pin, error) {
	var valid []string
	for _, p := range Pins() {
		if name == p.Version || name == p.Minor() || name == "go1.x" {
			return p, nil
		}
		valid = append(valid, p.Minor(), p.Version)
	}
	return Pin{}, fmt.Errorf("unknown release %q: the valid releases are %s and go1.x (the newest)", name, strings.Join(valid, ", "))
}
