// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package cfg

import (
	"go/build"
	"internal/buildcfg"
	"os"
	"runtime"
	"slices"
	"strings"
)

// PPC is the target with GOPPC taken into account. Unlike buildcfg's own, it
// follows the go env file as well as the environment.
var PPC = buildcfg.ResolvePPC(Getenv)

// usesGOPPC reports whether GOPPC has a say in this run. If not, all is as upstream has it.
var usesGOPPC = Getenv("GOPPC") != "" || PPC.CPU != nil || PPC.Err != nil || buildcfg.LookupPPC(Getenv("GOPPC64")) != nil

// retargetPPC makes buildcfg and the tags of ctxt, which came from the process
// environment alone, agree with PPC.
func retargetPPC(ctxt *build.Context) {
	if usesGOPPC {
		ctxt.ToolTags = PPC.Retarget()
	}
}

// ppc64Setting returns the effective GOPPC64, and whether it is not the default.
func ppc64Setting() (string, bool) {
	if !usesGOPPC {
		return EnvOrAndChanged("GOPPC64", PPC.GOPPC64)
	}
	return PPC.GOPPC64, PPC.GOPPC64 != buildcfg.DefaultGOPPC64
}

// forcePPCHost is the part of ForceHost that concerns GOPPC.
func forcePPCHost() {
	if hasCrossCC() {
		os.Setenv("CGO_ENABLED", "0") // for this build alone, since the tool gets OrigEnv
	}
	PPC = hostPPC()
	GOPPC64 = PPC.GOPPC64
}

// hasCrossCC reports whether CC has been set for a GOPPC CPU, and so cannot serve this machine.
func hasCrossCC() bool {
	cc := Getenv("CC")
	return PPC.CPU != nil && runtime.GOARCH != "ppc64" && cc != "" && cc != DefaultCC(runtime.GOOS, runtime.GOARCH)
}

// hostPPC returns the target when nothing is set.
func hostPPC() buildcfg.PPCTarget {
	return buildcfg.ResolvePPC(func(string) string { return "" })
}

// PPCEnvVar returns GOPPC as go env shows it.
func PPCEnvVar() EnvVar {
	value, changed := EnvOrAndChanged("GOPPC", "")
	if PPC.CPU != nil {
		value = PPC.CPU.Name
	}
	return EnvVar{Name: "GOPPC", Value: value, Changed: changed}
}

// PPCToolEnv returns what the compiler, assembler and linker need beyond the
// process environment, which after ForceHost still describes the target.
func PPCToolEnv() []string {
	if !usesGOPPC {
		return nil
	}
	return []string{"GOPPC=", "GOPPC64=" + PPC.GOPPC64}
}

// PPCGeneratorEnv returns the settings that keep a generator's own go commands
// building for this machine, when nothing but GOPPC made this a cross build.
func PPCGeneratorEnv() []string {
	if !PPC.Implied {
		return nil
	}
	env := []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}
	if strings.HasPrefix(runtime.GOARCH, "ppc64") {
		// Here the CPU would not be ignored.
		env = append(env, "GOPPC="+hostPPC().GOPPC64, "GOPPC64="+hostPPC().GOPPC64)
	}
	if hasCrossCC() {
		env = append(env, "CGO_ENABLED=0")
	}
	return env
}

// CheckPPCWrite reports whether GOPPC would be valid in the env file after go env -w.
func CheckPPCWrite(add map[string]string) error {
	keys := []string{"GOPPC", "GOPPC64", "GOOS", "GOARCH"}
	if !slices.ContainsFunc(keys, func(key string) bool { return add[key] != "" }) {
		return nil // other settings are no worse off
	}
	if _, err := buildcfg.MergePPC(add["GOPPC"], ""); err != nil {
		return err
	}
	return buildcfg.ResolvePPC(func(key string) string {
		if value, ok := add[key]; ok {
			return value
		}
		return envCache.m[key]
	}).Err
}
