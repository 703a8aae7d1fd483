// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"cmd/internal/obj/ppc64"
	"cmp"
	"encoding/binary"
	"fmt"
	"internal/buildcfg"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/arch/ppc64/ppc64asm"
)

// A report is the verdict on one file.
type report struct {
	File    string     `json:"file"`
	CPU     string     `json:"cpu"`
	CPUFrom string     `json:"cpuFrom"` // "-cpu", "build info" or "default"
	Legal   bool       `json:"legal"`
	RunsOn  []string   `json:"runsOn"`
	Illegal []*finding `json:"illegal"`
	Guarded []*finding `json:"guarded"`
}

// A finding is every use of one instruction that the CPU lacks.
type finding struct {
	Name      string `json:"name"`
	Needs     string `json:"needs"`
	Count     int    `json:"count"`
	Functions []use  `json:"functions"`
}

// A use counts an instruction within one function.
type use struct {
	Name    string `json:"name"`    // empty if the file names no function there
	Address string `json:"address"` // of the first
	Count   int    `json:"count"`
}

// audit judges a file for cpu, which may be nil to let the file choose.
func audit(file io.ReaderAt, size uint64, cpu *buildcfg.PPCCPU) (*report, error) {
	im, err := parse(file, size)
	if err != nil {
		return nil, err
	}
	from := "-cpu"
	if cpu == nil {
		cpu, from = im.builtFor(), "build info"
	}
	if cpu == nil {
		cpu, from = buildcfg.LookupPPC("generic"), "default"
	}

	judge, runsOn := newJudge(im), slices.Clone(buildcfg.PPCCPUs)
	illegal, guarded, sawCode := findings{}, findings{}, false
	for _, c := range im.code {
		for off := range im.instructions(c) {
			sawCode = true
			needs := ppc64.Needs(im.word(off))
			if needs == 0 {
				continue
			}
			function, into := im.functionAt(off), guarded
			if !strings.HasSuffix(function, ppc64.GuardedSuffix) {
				runsOn = slices.DeleteFunc(runsOn, func(c *buildcfg.PPCCPU) bool { return judge.faults(c, off, needs) })
				if judge.faults(cpu, off, needs) {
					into = illegal
				}
			}
			if cpu.Lacks(needs) {
				into.add(mnemonic(im.read(off, int(min(c.end-off, longestInstruction)))), needs, function, c.addr+(off-c.start))
			}
		}
	}
	if im.err != nil || !sawCode {
		return nil, cmp.Or(im.err, errNoCode)
	}
	return &report{"", cpu.Name, from, len(illegal) == 0, namesOf(runsOn), illegal.sorted(), guarded.sorted()}, nil
}

func namesOf(cpus []*buildcfg.PPCCPU) []string {
	names := []string{}
	for _, c := range cpus {
		names = append(names, c.Name)
	}
	return names
}

// mnemonic names the instruction at the start of code.
func mnemonic(code []byte) string {
	word := binary.BigEndian.Uint32(code)
	if name := ppc64.Mnemonic(word); name != "" && !isPrefix(word) {
		return name
	}
	if inst, err := ppc64asm.Decode(code, binary.BigEndian); err == nil && inst.Op != 0 {
		return inst.Op.String()
	}
	return "unknown"
}

// findings holds a finding for each instruction name.
type findings map[string]*finding

func (fs findings) add(name string, needs buildcfg.PPCFeature, function string, addr uint64) {
	f := fs[name]
	if f == nil {
		f = &finding{Name: name, Needs: strings.Join(needs.Names(), ",")}
		fs[name] = f
	}
	if len(f.Functions) == 0 || f.Functions[len(f.Functions)-1].Name != function {
		f.Functions = append(f.Functions, use{Name: function, Address: fmt.Sprintf("%#x", addr)})
	}
	f.Functions[len(f.Functions)-1].Count++
	f.Count++
}

// sorted returns the findings, the most frequent first.
func (fs findings) sorted() []*finding {
	list := slices.AppendSeq([]*finding{}, maps.Values(fs))
	slices.SortFunc(list, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name))
	})
	return list
}

func (r *report) print(w io.Writer) {
	verdict := "legal"
	if !r.Legal {
		verdict = "ILLEGAL"
	}
	fmt.Fprintf(w, "%s: %s on %s (%s); runs on: %s\n", r.File, verdict, r.CPU, r.CPUFrom, listOrNone(r.RunsOn))
	for _, f := range r.Illegal {
		f.print(w, "illegal")
	}
	for _, f := range r.Guarded {
		f.print(w, "guarded")
	}
}

func (f *finding) print(w io.Writer, kind string) {
	const shown = 5 // -json has them all
	var places []string
	for _, u := range f.Functions[:min(shown, len(f.Functions))] {
		places = append(places, cmp.Or(u.Name, u.Address))
	}
	if more := len(f.Functions) - shown; more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	fmt.Fprintf(w, "  %s\t%s\t%d\tneeds %s\t%s\n", kind, f.Name, f.Count, f.Needs, strings.Join(places, ", "))
}

func listOrNone(names []string) string {
	return cmp.Or(strings.Join(names, ", "), "none")
}
