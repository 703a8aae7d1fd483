package series

import (
	"crypto/sha256"
	"fmt"

	"goppc/scripts/harness"
	"goppc/scripts/internal/release"
)

// Select returns the pin that a command line names, and the checkout's series for it.
func Select(name string, source release.Source) (release.Pin, *Series, error) {
	pin, err := source.Pin(name)
	if err != nil {
		return pin, nil, err
	}
	checkout, err := harness.Root()
	if err != nil {
		return pin, nil, err
	}
	s, err := Load(checkout, pin.Minor())
	return pin, s, err
}

// ID returns the toolchain's GOPPCHASH, for unpatched sources t. The build
// cache knows the tools by their release and this alone, so ID covers
// all that the release's own name does not.
func (s *Series) ID(pin release.Pin, t release.Tree) string {
	hash := t.Hash()
	// A release with no pin has passed the checksum database.
	if hash == pin.Hash || !pin.Tested() {
		return s.Hash()
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(s.Hash()+hash)))
}
