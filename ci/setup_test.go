package ci

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestScriptsThroughLinks(t *testing.T) {
	s := newModule(t, nil)
	s.check(os.Symlink(filepath.Dir(s.script("apply.sh")), s.path("folder")))
	s.check(os.Symlink("folder/apply.sh", s.path("first")))
	s.check(os.Symlink("first", s.path("second.sh")))
	for _, link := range []string{"folder/apply.sh", "./first", "./second.sh"} {
		s.expect(s.fail(link, "go1.9"), `apply: unknown release "go1.9"`)
	}
	// Every launcher is the same, so one stands for all.
	launchers, err := filepath.Glob(s.script("*.sh"))
	s.check(err)
	for _, launcher := range launchers {
		if filepath.Base(launcher) != "launch.sh" {
			s.run("cmp", launcher, "first")
		}
	}
}

var codeBlock = regexp.MustCompile(`(?m)(^    .*\n)+`)

// Each set-up in the manual is given to a shell, as a script and as pasted lines.
func TestDocumentedSetupStops(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var setups []string
	for _, page := range append(pages, "../README.md") {
		for _, block := range codeBlock.FindAllString(shell{T: t}.read(page), -1) {
			if strings.Contains(block, "export PATH=") {
				setups = append(setups, block)
			}
		}
	}
	if len(setups) == 0 {
		t.Fatal("the manual has no set-up")
	}

	// Stand-ins for what installs a toolchain, and for the toolchains.
	s := newModule(t, files{
		"scripts/apply.sh": "#!/bin/sh\n$INSTALLS && echo \"$PWD/go\"\n",
		"path/tar":         "#!/bin/sh\n$INSTALLS\n",
		"path/go":          "#!/bin/sh\necho stock Go ran\n",
		"go/bin/go":        "#!/bin/sh\necho our Go ran\n",
	})
	s.run("chmod", "-R", "+x", ".")
	s = s.with("PATH="+s.path("path")+":/usr/bin:/bin", "HISTFILE="+s.path("history"))
	for _, setup := range setups {
		for _, argv := range [][]string{{"sh"}, {"bash"}, {"bash", "-e"}, {"bash", "--norc", "-i"}} {
			for installs, want := range map[string]bool{"true": true, "false": false} {
				cmd := s.with("INSTALLS=" + installs).command(argv...)
				cmd.Stdin = strings.NewReader(setup)
				cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the user's terminal
				out, err := cmd.CombinedOutput()
				if (err == nil) != want || strings.Contains(string(out), "our Go ran") != want || strings.Contains(string(out), "stock Go ran") {
					t.Errorf("%q, when installing gives %s: error %v\n%s%s", argv, installs, err, setup, out)
				}
			}
		}
	}
}
