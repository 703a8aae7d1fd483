package main

import (
	"debug/elf"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"goppc/scripts/harness"
	"goppc/scripts/qemuplugin"
)

// executable returns a ppc64 program that has only the given instructions.
func executable(t *testing.T, code []uint32) []byte {
	const base, headers = 0x10000, 64 + 56
	length := uint64(headers + 4*len(code))
	var file []byte
	for _, part := range []any{
		elf.Header64{
			Ident: [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2MSB), 1},
			Type:  uint16(elf.ET_EXEC), Machine: uint16(elf.EM_PPC64), Version: 1, Flags: 2, // ELFv2
			Entry: base + headers, Phoff: 64, Ehsize: 64, Phentsize: 56, Phnum: 1,
		},
		elf.Prog64{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_X), Vaddr: base, Filesz: length, Memsz: length, Align: base},
		code,
	} {
		var err error
		if file, err = binary.Append(file, binary.BigEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	return file
}

func TestBoundOfABlock(t *testing.T) {
	const (
		add, isel, fadd                  = 0x7c642a14, 0x7c64281e, 0xfc22182a
		mullw, mulhwu, mulli             = 0x7c6429d6, 0x7c642816, 0x1c640005
		mulld, mulhdu                    = 0x7c6429d2, 0x7c642812
		ld, stw, lwbrx, lvx, lfd         = 0xe8610000, 0x9061fff8, 0x7c600c2c, 0x7c4008ce, 0xc8210000
		vperm, vsldoi, vmrghw, vpkuhum   = 0x1022192b, 0x1022192c, 0x1022188c, 0x1022180e
		vxor, vsel, vmladduhm            = 0x10221cc4, 0x1022192a, 0x10221922
		selectExit, clearStatus, syscall = 0x380000ea, 0x38600000, 0x44000002
	)
	r := &rig{cpu: harness.LookupPPC("e6500"), work: t.TempDir()}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	if r.plugin, err = qemuplugin.Count.Build(t.Context(), checkout, r.work); err != nil {
		t.Fatal(err)
	}
	// Each block has its instructions four times over, and three more that exit.
	for name, c := range map[string]struct {
		code  []uint32
		bound float64
	}{
		"decoding":     {[]uint32{add, isel, fadd}, 7.5},
		"multiplier":   {[]uint32{mullw, mulhwu, mulli, mulld, mulhdu, add}, 48},
		"memory":       {[]uint32{ld, stw, lwbrx, lvx, lfd, add}, 20},
		"permutes":     {[]uint32{vperm, vsldoi, vmrghw, vpkuhum, vxor}, 16},
		"vectors":      {[]uint32{vxor, vsel, vmladduhm, vperm}, 12},
		"side by side": {[]uint32{mullw, ld, vperm, vxor}, 9.5},
	} {
		code := append(slices.Repeat(c.code, 4), selectExit, clearStatus, syscall)
		if err := os.WriteFile(filepath.Join(r.work, "block"), executable(t, code), 0o777); err != nil {
			t.Fatal(err)
		}
		out, err := r.emulate(t.Context(), goppc, false, nil, "./block")
		if err != nil {
			t.Fatal(err)
		}
		_, got, err := parseRuns(out)
		if want := (price{float64(len(code)), c.bound}); err != nil || got.price != want {
			t.Errorf("%s: got %v, %v, want %v", name, got.price, err, want)
		}
	}
}
