package ci

import (
	"archive/zip"
	"go/version"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withProxy returns a shell that downloads from a proxy on disk, which has v1.0.0 of one module.
func (s shell) withProxy(module string, content files) shell {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for name, text := range content {
		f, err := w.Create(module + "@v1.0.0/" + name)
		s.check(err)
		_, err = f.Write([]byte(text))
		s.check(err)
	}
	s.check(w.Close())
	proxy := shell{T: s.T, dir: s.TempDir()}
	proxy.write(files{
		module + "/@v/list":        "v1.0.0\n",
		module + "/@v/v1.0.0.info": `{"Version":"v1.0.0"}`,
		module + "/@v/v1.0.0.mod":  content["go.mod"],
		module + "/@v/v1.0.0.zip":  archive.String(),
	})
	return s.with("GOPROXY="+(&url.URL{Scheme: "file", Path: proxy.dir}).String(), "GOSUMDB=off",
		"GOFLAGS=-modcacherw", "GOPATH="+proxy.path("gopath"), "GOMODCACHE="+proxy.path("modcache"))
}

func TestNoSwitchToStockToolchain(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain})
	release := s.release()
	minor := version.Lang(release)

	// Stand-ins for stock toolchains, which the go command finds on PATH.
	stock := t.TempDir()
	for _, name := range []string{release, minor + ".0", minor + ".99", "go1.21.0", "go1.99.0"} {
		s.check(os.WriteFile(filepath.Join(stock, name), []byte("#!/bin/sh\necho stock toolchain ran\n"), 0o777))
	}
	s = s.withProxy("example.com/new", files{"go.mod": "module example.com/new\n\ngo 1.99.0\n", "main.go": emptyMain})
	s = s.with("PATH=" + os.Getenv("PATH") + string(filepath.ListSeparator) + stock)

	for _, c := range []struct {
		setting, mod, work string
		args               []string
		needs              string
	}{
		{setting: release},
		{setting: minor + ".0"},
		{setting: "go1.21.0+auto", mod: "go " + release[2:]},
		{setting: "go1.21.0", needs: "go1.21.0"},
		{setting: minor + ".99", needs: minor + ".99"},
		{setting: "auto", mod: "go 1.99.0", needs: "go1.99.0"},
		{setting: "path", mod: "go 1.26\ntoolchain go1.99.0", needs: "go1.99.0"},
		{setting: "auto", work: "go 1.99.0\nuse .", needs: "go1.99.0"},
		{setting: "path", args: []string{"install", "example.com/new@v1.0.0"}, needs: "go1.99.0"},
		{setting: "path", args: []string{"get", "example.com/new"}, needs: "go1.99.0"},
	} {
		s.write(files{"go.mod": "module example.com/m\n" + c.mod + "\n", "other.work": c.work})
		s := s.with("GOTOOLCHAIN=" + c.setting)
		if c.work != "" {
			s = s.with("GOWORK=" + s.path("other.work"))
		}
		if c.args == nil {
			c.args = []string{"version"}
		}
		command := append([]string{"go"}, c.args...)
		s.expect(s.run(command...), "stock toolchain ran")
		if s = s.with("GOPPC=e6500"); c.needs == "" {
			s.expect(s.run(command...), release+"-ppc.")
		} else {
			s.expect(s.fail(command...), c.needs+" is needed", "GOPPC=e6500", "!stock toolchain ran")
		}
	}
}
