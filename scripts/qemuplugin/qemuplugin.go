// Package qemuplugin builds the plugins for qemu-user in testdata/bench/plugin.
package qemuplugin

import (
	"context"
	"path/filepath"

	"goppc/scripts/harness"
	"goppc/scripts/internal/debian"
)

// A Plugin is named after its source file.
type Plugin string

const (
	Count      Plugin = "count"
	Misaligned Plugin = "misaligned"
	Trace      Plugin = "trace"
)

// Build installs what p needs and compiles it into dir. It returns the argument
// of -plugin for a QEMU that runs in dir, since QEMU would split a path at a comma.
func (p Plugin) Build(ctx context.Context, checkout, dir string) (string, error) {
	if err := debian.Install(ctx, debian.Needs{"qemu-ppc64": "qemu-user", "gcc": "gcc", "/usr/include/stdio.h": "libc6-dev"}); err != nil {
		return "", err
	}
	library := "./" + string(p) + ".so"
	source := filepath.Join(checkout, "testdata", "bench", "plugin", string(p)+".c")
	_, err := harness.Output(harness.Command(ctx, dir, "gcc", "-O2", "-shared", "-fPIC", "-o", library, source))
	return library, err
}
