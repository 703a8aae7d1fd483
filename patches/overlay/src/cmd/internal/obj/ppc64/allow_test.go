// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppc64

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"internal/buildcfg"
	"internal/testenv"
	"math/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestPPCNeeds(t *testing.T) {
	const never = buildcfg.PPCPower8
	for _, tt := range []struct {
		asm   string
		word  uint32
		name  string
		needs buildcfg.PPCFeature
	}{
		{"UNDEF", 0, "undef", 0},
		{".long 1", 1, "", never},
		{"trap", 0x7fe00008, "tw", 0},
		{"ldarx 3,0,4,1", 0x7c6020a9, "ldarx", 0},
		{"lbarx 3,0,4", 0x7c602068, "lbarx", buildcfg.PPCLbarx},
		{"stdcx. without Rc", 0x7c6021ac, "", never},
		{"lwsync", 0x7c2004ac, "lwsync", 0},
		{"ptesync", 0x7c4004ac, "sync", never},
		{"sync 0,5", 0x7c0504ac, "sync", never},
		{"or 26,26,26", 0x7f5ad378, "or", 0},
		{"dcbz 0,3", 0x7c001fec, "dcbz", 0},
		{"dcbzl 0,3", 0x7c201fec, "dcbz", never},
		{"dcbt 0,3", 0x7c001a2c, "dcbt", 0},
		{"dcbt 0,3,16", 0x7e001a2c, "dcbt", buildcfg.PPCDivde},
		{"mfspr 3,268", 0x7c6c42a6, "mftb", 0},
		{"mftb 3", 0x7c6c42e6, "mftb", never},
		{"mfpvr 3", 0x7c7f42a6, "mfspr", never},
		{"mtvrsave 3", 0x7c6043a6, "mtvrsave", buildcfg.PPCAltiVec},
		{"mfocrf 3,128", 0x7c780026, "mfocrf", 0},
		{"mfocrf 3,192", 0x7c7c0026, "", never},
		{"mtfsf 255,0,1,0", 0xfffe058e, "mtfsf", buildcfg.PPCDivde},
		{"mtfsf 255,0,0,1", 0xfdff058e, "", never},
		{"mffsl 0", 0xfc18048e, "", never},
		{"ldu 3,8(3)", 0xe8630009, "", never},
		{"sc 1", 0x44000022, "", never},
		{"fsqrt 1,1", 0xfc20082c, "fsqrt", buildcfg.PPCFsqrt},
		{"vcmpeqfp. 0,1,2", 0x100114c6, "vcmpeqfp", buildcfg.PPCAltiVec},
		{"vcmpequd. 0,1,2", 0x100114c7, "vcmpequd", never},
		{"xxlxor 0,0,0", 0xf00004d0, "xxlxor", buildcfg.PPCVSX},
		{"xxleqv 0,0,0", 0xf00005d0, "xxleqv", never},
		{"mtvsrd 0,3", 0x7c030166, "mtvsrd", never},
		{"pld's prefix", 0x04100000, "prefix", never},
	} {
		if name, needs := Mnemonic(tt.word), Needs(tt.word); name != tt.name || needs != tt.needs {
			t.Errorf("%s: %q needs %v, want %q and %v", tt.asm, name, needs.Names(), tt.name, tt.needs.Names())
		}
	}
}

// isaNames sorts GNU objdump's raw names by feature. It follows the chapters of
// the ISA and shares nothing with wordGroups, which goes by encoding.
var isaNames = map[buildcfg.PPCFeature]string{
	0: `b(c|clr|cctr)?l?a? sc t[dw]i? cr(n?and|n?or|xor|eqv|andc|orc) mcrf mfcr mtcrf m[ft]ocrf
		l(bz|hz|ha|wz|d|fs|fd)u?x? lwa(x|ux)? st(b|h|w|d|fs|fd)u?x? (l|st)[hw]brx (l|st)mw stfiwx
		add(i|is|ic) subfic mulli (add|subf)(c|e|me|ze)?o? nego? mull[wd]o? mulh[wd]u? div[wd]u?o? cmpl?i?
		(and|or|xor)(i|is)? nand nor eqv andc orc exts[bhw] cntlz[wd]
		rlw(inm|nm|imi) rld(icl|icr|ic|cl|cr|imi) s[lr][wd] sra[wd]i?
		l[wd]arx st[wd]cx isync eieio dcb(z|st) icbi
		f(add|sub|mul|div|n?madd|n?msub)s? f(mr|neg|n?abs|rsp|sel|res|rsqrte|cfid) fcti[wd]z? fcmp[uo] mffs mcrfs mtfsb[01]`,
	buildcfg.PPCIsel:   `isel`,
	buildcfg.PPCPopcnt: `popcnt[bwd] bpermd`,
	buildcfg.PPCLbarx:  `l[bh]arx st[bh]cx`,
	buildcfg.PPCFsqrt:  `fsqrts?`,
	buildcfg.PPCFround: `fri[nzpm]`,
	buildcfg.PPCFcvt:   `fcfid(s|u|us) fcti[wd]uz? fcpsgn lfiw[az]x`,
	buildcfg.PPCLdbrx:  `(l|st)dbrx cmpb prty[wd]`,
	buildcfg.PPCDivde:  `div[wd]eu?o? fre frsqrtes ft(div|sqrt)`,
	buildcfg.PPCAltiVec: `(l|st)v(e[bhw]x|xl?) lvs[lr] m[ft]vscr dst(st)?t? dss(all)?
		vpk(px|s[hw][su]s|u[hw]u[ms]) vupk[hl](px|s[bh]) vmrg[hl][bhw] vsplt(is)?[bhw] vperm vsel vs[lr]o? vsldoi
		v(add|sub)(cuw|s[bhw]s|u[bhw][ms]) vmul[eo][su][bh] vmhr?addshs vmladduhm vmsum([um]bm|[su]h[ms])
		vsum(sws|2sws|4s[bh]s|4ubs) v(avg|max|min|cmpgt)[su][bhw] vcmpequ[bhw] v(andc?|n?or|xor) v(rl|sl|sr|sra)[bhw]
		v(add|sub|madd|nmsub|max|min|expte|loge|re|rsqrte|cmp(b|eq|ge|gt))fp vct[su]xs vcf[su]x vrfi[mnpz]`,
	buildcfg.PPCVSX: `(l|st)x(sdx|vd2x|vw4x) lxvdsx xxl(andc?|n?or|xor) xx(mrg[hl]w|permdi|sel|sldwi|spltw)
		x[sv](n?abs|add|cpsgn|t?div|n?m(add|sub)[am]|max|min|mul|neg|re|rsqrte|t?sqrt|sub)dp
		xv(n?abs|add|cpsgn|t?div|n?m(add|sub)[am]|max|min|mul|neg|re|rsqrte|t?sqrt|sub)sp
		xscmp[ou]dp xvcmp(eq|ge|gt)[sd]p x(srd|vr[sd])pi[cmpz]? x[sv]cv(dpsp|spdp)
		x(scvd|vcv[sd])p[su]x[dw]s xscv[su]xddp xvcv[su]x[dw][sd]p`,
}

// byOperand matches the instructions whose operands decide what they need.
// TestPPCNeeds covers them.
var byOperand = regexp.MustCompile(`^(m[ft]spr|sync|dcb(f|t|tst)|mtfsfi?|sc)$`)

// samples returns n valid words for each member of each group that keep accepts.
func samples(n int, keep func(*wordGroup) bool) []uint32 {
	rng := rand.New(rand.NewSource(1))
	var words []uint32
	for i := range wordGroups {
		g := &wordGroups[i]
		for _, m := range g.members {
			for left := n; left > 0 && keep(g); {
				if w := g.fixed | m.code<<g.shift | rng.Uint32()&g.operands; g.valid == nil || g.valid(w) {
					words = append(words, w)
					left--
				}
			}
		}
	}
	return words
}

// objdump returns GNU objdump's name for each word, or ".long".
func objdump(t *testing.T, words []uint32) []string {
	const tool = "powerpc64-linux-gnu-objdump"
	testenv.MustHaveExecPath(t, tool)
	// A prefix would swallow the next word, so a nop follows each.
	var code []byte
	for _, w := range words {
		code = binary.BigEndian.AppendUint64(code, uint64(w)<<32|0x60000000)
	}
	file := filepath.Join(t.TempDir(), "words")
	if err := os.WriteFile(file, code, 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := testenv.Command(t, tool, "-Dz", "-EB", "-bbinary", "-mpowerpc:common64", "-Mpower10,raw", "--no-show-raw-insn", file).Output()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, line := range strings.Split(string(out), "\n") {
		if f := strings.Fields(line); len(f) > 1 && (strings.HasSuffix(f[0], "0:") || strings.HasSuffix(f[0], "8:")) {
			names = append(names, strings.TrimRight(f[1], ".+-"))
		}
	}
	if len(names) != len(words) {
		t.Fatalf("objdump decoded %d words of %d", len(names), len(words))
	}
	return names
}

func TestPPCListAgainstObjdump(t *testing.T) {
	patterns := make(map[buildcfg.PPCFeature]*regexp.Regexp)
	for f, names := range isaNames {
		patterns[f] = regexp.MustCompile("^(" + strings.Join(strings.Fields(names), "|") + ")$")
	}
	known := make(map[string]buildcfg.PPCFeature)
	needs := func(name string) buildcfg.PPCFeature {
		if _, ok := known[name]; !ok {
			known[name] = buildcfg.PPCPower8
			for f, re := range patterns {
				if re.MatchString(name) {
					known[name] = f
				}
			}
		}
		return known[name]
	}

	// Try every listed instruction, and every primary and extended opcode with
	// each choice of empty and filled register fields.
	words := samples(16, func(*wordGroup) bool { return true })
	for op := range uint32(64) {
		for low := range uint32(2048) {
			for _, regs := range []uint32{0, 8 << 21, 8<<21 | 3<<16, 8<<21 | 5<<11, 3<<16 | 5<<11, 8<<21 | 3<<16 | 5<<11} {
				if extended := op == 4 || op == 19 || op == 31 || op >= 59; extended || low < 64 {
					words = append(words, op<<26|regs|low)
				}
			}
		}
	}

	allowed := make(map[string]bool)
	for i, name := range objdump(t, words) {
		w := words[i]
		got, mnemonic := Needs(w), strings.TrimSuffix(Mnemonic(w), ".")
		switch {
		case w == 0 || byOperand.MatchString(name):
		case got == buildcfg.PPCPower8:
			if w>>26 != 1 && name != ".long" && !byOperand.MatchString(mnemonic) && !strings.HasPrefix(name, mnemonic) {
				t.Errorf("%#08x is named %s, but objdump says %s", w, mnemonic, name)
			}
		case name == ".long" && strings.HasPrefix(mnemonic, "bc"):
			// objdump rejects some settings of the BO field's ignored bits.
		case got != needs(name) || !strings.HasPrefix(name, mnemonic):
			t.Errorf("%#08x is listed as %s needing %v, but objdump says %s, which needs %v", w, mnemonic, got.Names(), name, needs(name).Names())
		default:
			allowed[name] = true
		}
		needs(name)
	}
	for name, f := range known {
		if f != buildcfg.PPCPower8 && !allowed[name] && !byOperand.MatchString(name) {
			t.Errorf("%s needs only %v, but is not listed", name, f.Names())
		}
	}
}

// TestPPCListRunsOnQEMU gives each model every instruction listed for its CPU.
func TestPPCListRunsOnQEMU(t *testing.T) {
	testenv.MustHaveExecPath(t, "qemu-ppc64")
	leavesProgram := regexp.MustCompile(`^(undef|sc|t[dw]i?|b|bc|bclr|bcctr)$`)
	for _, cpu := range buildcfg.PPCCPUs {
		var words []uint32
		for _, w := range samples(24, func(g *wordGroup) bool { return !cpu.Lacks(g.needs) }) {
			if !leavesProgram.MatchString(Mnemonic(w)) {
				words = append(words, w)
			}
		}
		for _, model := range cpu.QEMU {
			if err := runWords(t, model, words); err != nil {
				t.Errorf("%s on -cpu %s: %v", cpu.Name, model, err)
			}
		}
	}
	if runWords(t, "e6500", []uint32{0xfc20082c}) == nil {
		t.Error("fsqrt ran on -cpu e6500, so this test cannot see a trap")
	}
}

// runWords executes the words under QEMU, and names the first that fails.
func runWords(t *testing.T, model string, words []uint32) error {
	file := filepath.Join(t.TempDir(), "words")
	if err := os.WriteFile(file, programOf(words), 0o777); err != nil {
		t.Fatal(err)
	}
	cmd := testenv.Command(t, "qemu-ppc64", "-cpu", model, file)
	cmd.Dir = filepath.Dir(file) // for the core dump
	err := cmd.Run()
	if err == nil {
		return nil
	}
	if len(words) == 1 {
		return fmt.Errorf("%s (%#08x): %v", Mnemonic(words[0]), words[0], err)
	}
	if err := runWords(t, model, words[:len(words)/2]); err != nil {
		return err
	}
	if err := runWords(t, model, words[len(words)/2:]); err != nil {
		return err
	}
	return err
}

// programOf returns an executable that runs each word and exits. Before a word,
// its A and B registers are set so that any address made from them is mapped.
func programOf(words []uint32) []byte {
	const (
		base    = 0x100000
		scratch = 0x400000 // twice this is mapped too
		li      = 14 << 26
		lis     = 15 << 26
	)
	var code []uint32
	for _, w := range words {
		if op := w >> 26; op >= 32 && op != 59 && op != 60 && op != 63 && !hasBase(w) {
			w |= 1 << 16 // a displacement from zero is unmapped
		}
		if strings.HasPrefix(Mnemonic(w), "mtfs") {
			w &^= fieldsTAB // enable no floating-point trap
		}
		if Mnemonic(w) == "lmw" && !baseIsBelow(w) {
			continue
		}
		code = append(code, lis|w&fieldA<<5|scratch>>16, lis|w&fieldB<<10|scratch>>16, w)
	}
	code = append(code, li|1, li|3<<21, 0x44000002) // exit(0)

	headers := uint64(binary.Size(elf.Header64{}) + binary.Size(elf.Prog64{}))
	var out bytes.Buffer
	for _, part := range []any{
		elf.Header64{
			Ident: [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2MSB), 1},
			Type:  uint16(elf.ET_EXEC), Machine: uint16(elf.EM_PPC64), Version: 1, Flags: 2,
			Entry: base + headers, Phoff: 64, Ehsize: 64, Phentsize: 56, Phnum: 1,
		},
		elf.Prog64{
			Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_W | elf.PF_X),
			Vaddr: base, Filesz: headers + 4*uint64(len(code)), Memsz: 3 * scratch, Align: 0x10000,
		},
		code,
	} {
		binary.Write(&out, binary.BigEndian, part)
	}
	return out.Bytes()
}
