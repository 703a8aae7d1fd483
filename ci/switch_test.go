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

// withStockToolchains returns a shell with stand-ins for stock toolchains, which
// the go command finds on PATH, and with a module that needs the newest.
func (s shell) withStockToolchains() shell {
	release, stock := s.release(), s.TempDir()
	minor := version.Lang(release)
	for _, name := range []string{release, minor + ".0", minor + ".99", "go1.21.0", "go1.99.0"} {
		s.check(os.WriteFile(filepath.Join(stock, name), []byte("#!/bin/sh\necho stock toolchain ran\n"), 0o777))
	}
	s = s.withProxy("example.com/new", files{"go.mod": "module example.com/new\n\ngo 1.99.0\n", "main.go": emptyMain})
	return s.with("PATH=" + os.Getenv("PATH") + string(filepath.ListSeparator) + stock)
}

func TestNoSwitchToStockToolchain(t *testing.T) {
	s := newModule(t, files{"main.go": emptyMain})
	release := s.release()
	minor := version.Lang(release)

	s = s.withStockToolchains()

	for _, c := range []struct {
		setting, mod, work string
		args               []string
		needs              string
	}{
		{setting: minor + ".0"},
		{setting: "go1.21.0+auto", mod: "go " + minor[2:] + ".0"},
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
			s.expect(s.run(command...), "go version "+release)
		} else {
			s.expect(s.fail(command...), c.needs+" is needed", "GOPPC=e6500", "!stock toolchain ran")
		}
	}
}

// A build script runs on the host, and builds for a CPU with the go that it finds on PATH.
func TestChildrenGetNoStockToolchain(t *testing.T) {
	s := newModule(t, files{
		"main.go": `package main

//go:generate go run .

import (
	"os"
	"os/exec"
)

func main() {
	cmd := exec.Command("go", "env", "GOROOT")
	cmd.Env, cmd.Stdout = append(os.Environ(), "GOPPC=e6500", "GOARCH=ppc64"), os.Stdout
	cmd.Run()
}
`,
		"main_test.go": "package main\n\nimport \"testing\"\n\nfunc TestMain(*testing.M) { main() }\n",
	}).withStockToolchains()
	release := s.release()
	minor := version.Lang(release)
	for _, c := range []struct{ setting, toolchain, needs string }{
		{setting: release},
		{setting: minor + ".0"},
		{setting: "go1.21.0+auto", toolchain: "toolchain " + minor + ".0"},
		{setting: "go1.21.0", needs: "go1.21.0"},
		{setting: "auto", toolchain: "toolchain " + minor + ".99", needs: minor + ".99"},
	} {
		s.write(files{"go.mod": "module example.com/m\ngo 1.21\ntool example.com/m\n" + c.toolchain + "\n"})
		s := s.with("GOTOOLCHAIN=" + c.setting)
		for _, command := range []string{"go run .", "go -C . run .", "go test", "go generate", "go tool m"} {
			if c.needs == "" {
				s.expect(s.run(strings.Fields(command)...), goroot+"\n", "!stock toolchain ran")
			} else {
				s.expect(s.fail(strings.Fields(command)...), c.needs+" is needed", "ignores GOPPC")
			}
		}
	}
	s.write(files{"go.mod": "module example.com/m\n"})
	s.expect(s.with("GOTOOLCHAIN=path").fail("go", "run", "example.com/new@v1.0.0"), "go1.99.0 is needed", "ignores GOPPC")
}
