// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmp"
	"os"
	"runtime/debug"
	"slices"
)

// The CPU table and goppcHash are in zgoppc.go, which is generated.

func init() {
	toolsToInstall = append(toolsToInstall, "cmd/ppcaudit")
}

// initPPC folds GOPPC into goppc64, which zbootstrap.go stores as the default.
func initPPC() {
	setting, err := MergePPC(os.Getenv("GOPPC"), os.Getenv("GOPPC64"))
	if err != nil {
		fatalf("%v", err)
	}
	goppc64 = cmp.Or(setting, ownPPC(), goppc64)

	// As a stored default, a CPU applies to linux/ppc64 alone. In the
	// environment it would be an error to a ppc64le host and to the bootstrap Go.
	os.Unsetenv("GOPPC")
	if os.Setenv("GOPPC64", goppc64); LookupPPC(goppc64) != nil {
		os.Unsetenv("GOPPC64")
	}
}

// ownPPC returns the GOPPC CPU that this program was built for, if any.
// On a board, POWER8 would be a default that the new toolchain dies of.
func ownPPC() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "GOPPC" {
				return s.Value
			}
		}
	}
	return ""
}

// matchPPC reports whether tag is one of the target CPU's.
func matchPPC(tag string) bool {
	return goos == "linux" && goarch == "ppc64" && slices.Contains(LookupPPC(goppc64).Marks("ppc64."), tag)
}

// installPPCExec builds the program by which go run and go test reach QEMU, and returns
// its file. It is given go_bootstrap, since Yocto's builds for a target make no bin/go.
func installPPCExec(goBootstrap string) string {
	file := pathf("%s/go_linux_ppc64_exec%s", gorootBin, exe)
	goCmd(toolenv(), goBootstrap, "build", "-o", file, "cmd/internal/ppcexec")
	return file
}
