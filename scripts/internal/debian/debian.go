// Package debian installs missing programs on Debian and Ubuntu.
package debian

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Needs maps each program on PATH, or file by its absolute path, to the package
// that provides it.
type Needs map[string]string

// missing lists the packages whose program or file is absent.
func (n Needs) missing() []string {
	var packages []string
	for what, pkg := range n {
		_, err := exec.LookPath(what)
		if filepath.IsAbs(what) {
			_, err = os.Stat(what)
		}
		if err != nil {
			packages = append(packages, pkg)
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages)
}

// Install installs what is missing, saying so. It does nothing, on any system,
// if all is there.
func Install(ctx context.Context, needs Needs) error {
	packages := needs.missing()
	if len(packages) == 0 {
		return nil
	}
	list := strings.Join(packages, " ")
	if _, err := exec.LookPath("apt-get"); err != nil {
		return fmt.Errorf("please install your system's equivalent of these Debian packages: %s", list)
	}
	log.Printf("installing with apt-get: %s", list)
	// Among the recommended packages is one that registers QEMU for the whole machine.
	install := append([]string{"install", "-y", "--no-install-recommends"}, packages...)
	for _, args := range [][]string{{"update"}, install} {
		argv := append([]string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"}, args...)
		if os.Geteuid() != 0 {
			argv = append([]string{"sudo"}, argv...)
		}
		// This stays in the terminal's process group, where sudo can ask for a password.
		if out, err := exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("cannot install %s: apt-get %s: %w\n%s", list, args[0], err, out)
		}
	}
	return nil
}
