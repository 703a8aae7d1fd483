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
