package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"goppc/scripts/internal/project"
	"goppc/scripts/internal/series"
)

// A cpuInfo is a row of the CPU table.
type cpuInfo struct {
	Name, GCC string
	QEMU      []string
	AltiVec   bool
}

func lookupCPU(name string) (cpuInfo, error) {
	checkout, err := project.Root()
	if err != nil {
		return cpuInfo{}, err
	}
	table, err := os.ReadFile(filepath.Join(checkout, "patches", "overlay", series.CPUTable))
	if err != nil {
		return cpuInfo{}, err
	}
	var names []string
	for _, m := range regexp.MustCompile(`\{"(\w+)", (.*), ".*", "(\w+)", \[\]string\{"([^"]+)"`).FindAllStringSubmatch(string(table), -1) {
		if m[1] == name {
			return cpuInfo{name, m[3], m[4:], strings.Contains(m[2], "PPCAltiVec")}, nil
		}
		names = append(names, m[1])
	}
	return cpuInfo{}, fmt.Errorf("unknown CPU %q: use one of %s", name, strings.Join(names, ", "))
}

// install installs Debian packages, unless all are there.
func install(ctx context.Context, packages ...string) error {
	if project.Command(ctx, "/", "dpkg", append([]string{"-s"}, packages...)...).Run() == nil {
		return nil
	}
	log.Printf("installing %s", strings.Join(packages, " "))
	_, err := project.Output(project.Command(ctx, "/", "apt-get", append([]string{"install", "-y"}, packages...)...))
	return err
}
