package toolchain

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"goppc/scripts/internal/project"
)

// Label names a toolchain by its Go release and its patch set: go1.27.3-ppc.HASH.
func Label(version, hash string) string { return version + "-ppc." + hash }

// ReadLabel returns the label of the toolchain in goroot, an absolute path.
func ReadLabel(ctx context.Context, goroot string) (string, error) {
	out, err := project.Output(project.Command(ctx, "/", filepath.Join(goroot, "bin", "go"), "env", "GOVERSION", "GOPPCHASH"))
	if err != nil {
		return "", err
	}
	version, hash, _ := strings.Cut(strings.TrimSpace(out), "\n")
	if hash == "" {
		return "", fmt.Errorf("the toolchain in %s has no GOPPCHASH: build one with apply.sh", goroot)
	}
	return Label(version, hash), nil
}
