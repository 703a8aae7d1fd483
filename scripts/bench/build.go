package main

import (
	"context"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"

	"goppc/scripts/harness"
)

// measureBuild returns the size of the jobs' program, and the time to build it anew.
func (r *rig) measureBuild(ctx context.Context, b build, filter *regexp.Regexp) (list []result, err error) {
	if filter.MatchString("Build/Size") {
		if list, err = measureSize(r.jobsProgram(b)); err != nil {
			return nil, err
		}
	}
	if filter.MatchString("Build/Time") {
		cmd := r.compile(ctx, b, r.source, filepath.Join(r.work, "timed"), "-a")
		if _, err := harness.Output(cmd); err != nil {
			return nil, err
		}
		spent := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		list = append(list, single("Build/Time", spent.Seconds(), cpuTime))
	}
	return list, nil
}

func single(name string, cost float64, u unit) result {
	return result{job: job{name: name, reps: 1}, cost: map[unit]float64{u: cost}}
}

func measureSize(program string) ([]result, error) {
	info, err := os.Stat(program)
	if err != nil {
		return nil, err
	}
	f, err := elf.Open(program)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	symbols, err := f.Symbols()
	if err != nil {
		return nil, err
	}
	code, crypto := f.Section(".text").Size, uint64(0)
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && isCrypto(s.Name) {
			crypto += s.Size
		}
	}
	return []result{
		single("Build/Size/of=code", float64(code), size),
		single("Build/Size/of=code/crypto=aside", float64(code-crypto), size),
		single("Build/Size/of=file", float64(info.Size()), size),
	}, nil
}
