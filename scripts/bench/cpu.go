package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"goppc/scripts/internal/project"
)

// A cpuInfo is a row of the toolchain's CPU table.
type cpuInfo struct {
	Name     string
	Features []string
	GCC      string
	QEMU     []string
}

func lookupCPU(ctx context.Context, goTool, name string) (cpuInfo, error) {
	out, err := project.Output(project.Command(ctx, "/", goTool, "tool", "ppcaudit", "-list", "-json"))
	if err != nil {
		return cpuInfo{}, err
	}
	var names []string
	for line := range strings.Lines(out) {
		var cpu cpuInfo
		if err := json.Unmarshal([]byte(line), &cpu); err != nil || cpu.Name == name {
			return cpu, err
		}
		names = append(names, cpu.Name)
	}
	return cpuInfo{}, fmt.Errorf("--cpu: unknown CPU %q: use one of %s", name, strings.Join(names, ", "))
}
