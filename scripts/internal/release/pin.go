// Package release finds and verifies the sources of Go releases.
package release

import (
	_ "embed"
	"fmt"
	"go/version"
	"log"
	"regexp"
	"strings"
)

//go:embed pins.txt
var pins string

// A Pin names a release of a supported minor version.
type Pin struct {
	Version string // go1.27.3
	Hash    string // of its sources, if pins.txt has it
}

// Minor returns the release's series, such as go1.27.
func (p Pin) Minor() string { return version.Lang(p.Version) }

// Newest reports whether p is of the newest supported minor version.
func (p Pin) Newest() bool { return p.Minor() == Pins()[0].Minor() }

// Tested reports whether p is in pins.txt.
func (p Pin) Tested() bool { return p.Hash != "" }

// Previous returns the newest pinned release before p.
func (p Pin) Previous() (Pin, bool) {
	for _, q := range Pins() {
		if version.Compare(q.Version, p.Version) < 0 {
			return q, true
		}
	}
	return Pin{}, false
}

// Pins lists the tested releases, newest first.
func Pins() []Pin {
	var list []Pin
	for line := range strings.Lines(pins) {
		if f := strings.Fields(line); len(f) > 0 && f[0] != "#" {
			// A new line has no hash yet, and the mismatch gives it.
			list = append(list, Pin{f[0], append(f, "nothing")[1]})
		}
	}
	return list
}

var pointRelease = regexp.MustCompile(`^go1\.\d+\.\d+$`)

// Lookup returns the pin for go1.27, go1.27.3 or go1.x, which is the newest.
// Another point release of a pinned minor version gets a pin with no hash.
func Lookup(name string) (Pin, error) {
	var valid []string
	for _, p := range Pins() {
		if name == p.Version || name == p.Minor() || name == "go1.x" {
			return p, nil
		}
		if pointRelease.MatchString(name) && version.Lang(name) == p.Minor() {
			return Pin{Version: name}, nil
		}
		valid = append(valid, p.Minor(), p.Version)
	}
	return Pin{}, fmt.Errorf("unknown release %q: the valid releases are %s, their other point releases, and go1.x (the newest)", name, strings.Join(valid, ", "))
}

// WarnIfUntested tells the user if a release, such as go1.27.4, is not pinned.
func WarnIfUntested(name string) {
	if tested, err := Lookup(version.Lang(name)); err == nil && name != tested.Version {
		log.Printf("%s was not tested with this patch set; %s was", name, tested.Version)
	}
}
