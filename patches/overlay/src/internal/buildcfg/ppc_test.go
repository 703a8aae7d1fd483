// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import (
	"strings"
	"testing"
)

func TestPPCStoredDefault(t *testing.T) {
	for _, c := range []struct{ host, env, want string }{
		{"amd64", "", "linux amd64 power8"},
		{"amd64", "GOARCH=ppc64", "linux ppc64 e6500"},
		{"amd64", "GOARCH=ppc64le", "linux ppc64le power8"},
		{"amd64", "GOARCH=ppc64 GOOS=openbsd", "openbsd ppc64 power8"},
		{"amd64", "GOPPC=power8", "linux ppc64 power8"},
		{"amd64", "GOARCH=ppc64 GOPPC64=power9", "linux ppc64 power9"},
		{"ppc64", "", "linux ppc64 e6500"},
		{"ppc64", "GOPPC=generic", "linux ppc64 generic"},
		{"ppc64le", "GOPPC=e5500", "linux ppc64 e5500"},
	} {
		env := map[string]string{}
		for _, setting := range strings.Fields(c.env) {
			key, value, _ := strings.Cut(setting, "=")
			env[key] = value
		}
		target := resolvePPC(func(key string) string { return env[key] }, "linux", c.host, "e6500")
		if got := target.GOOS + " " + target.GOARCH + " " + target.GOPPC64; got != c.want || target.Err != nil {
			t.Errorf("%q on %s: %s, %v; want %s", c.env, c.host, got, target.Err, c.want)
		}
	}
}

func TestPPCAssumptionsAboutVSX(t *testing.T) {
	power7, e6500 := LookupPPC("power7").Features, LookupPPC("e6500").Features
	for features, want := range map[PPCFeature]string{
		power7 &^ PPCAltiVec: "vsx without [altivec]",
		power7 &^ PPCDivde:   "vsx without [divde]",
		e6500 | PPCVSX:       "vsx without [fsqrt fround fcvt ldbrx divde]",
		e6500 | PPCLdbrx:     "[ldbrx] without vsx",
	} {
		row := PPCCPU{Name: "new", Features: features}
		if err := row.checkVSX(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a CPU with %v: got %v, want %q", features.Names(), err, want)
		}
	}
}
