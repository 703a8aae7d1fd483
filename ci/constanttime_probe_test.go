package ci

import (
	"bytes"
	"debug/elf"
	"debug/gosym"
	"encoding/binary"
	"os"
	"slices"
)

// A QEMU plugin cannot read registers. So in the traced program each
// instruction whose operands matter is replaced by a branch to a stub, which
// stores them below the stack pointer, where the plugin can read them, runs the
// instruction and branches back. The stubs lie below the program's own code.
const (
	stubsAddress = 0x100000
	textAddress  = 0x400000
	stubSize     = 16
)

// A leakKind says what depends on a secret.
type leakKind string

const (
	leakBranch   leakKind = "branch"
	leakAddress  leakKind = "address"
	leakMultiply leakKind = "multiply"
	leakDivide   leakKind = "divide"
)

// A site is an instruction and the way in which it could leak.
type site struct {
	pc   uint64
	kind leakKind
}

// A probedProgram is an executable with stubs.
type probedProgram struct {
	*gosym.Table
	probes []site // in the order of their stubs
}

// operands returns the kind of leak that an instruction's operands could be,
// if any, and two instructions that store them.
func operands(word uint32) (leakKind, [2]uint32) {
	const std, stfd = 62, 54
	store := func(opcode, register uint32, offset int16) uint32 {
		return opcode<<26 | register&31<<21 | 1<<16 | uint32(uint16(offset))
	}
	both := func(opcode uint32) [2]uint32 {
		return [2]uint32{store(opcode, word>>16, -8), store(opcode, word>>11, -16)}
	}
	switch primary, extended := word>>26, word>>1&1023; {
	case primary == 7: // mulli
		return leakMultiply, [2]uint32{store(std, word>>16, -8), store(std, word>>16, -16)}
	case primary == 31 && slices.Contains([]uint32{233, 73, 9}, extended&511): // mulld, mulhd, mulhdu
		return leakMultiply, both(std)
	case primary == 31 && slices.Contains([]uint32{489, 457, 491, 459, 425, 393, 427, 395}, extended&511): // divd to divweu
		return leakDivide, both(std)
	case (primary == 59 || primary == 63) && extended&31 == 18: // fdivs, fdiv
		return leakDivide, both(stfd)
	case primary == 31 && (extended == 278 || extended == 246): // dcbt and dcbtst, which QEMU ignores
		return leakAddress, both(std)
	}
	return "", [2]uint32{}
}

func branch(from, to uint64) uint32 { return 18<<26 | uint32(to-from)&0x03fffffc }

// probe rewrites an executable that was linked at textAddress. It leaves
// multiplies alone if they take a fixed time.
func (s shell) probe(name string, fixedMultiply bool) probedProgram {
	image := []byte(s.read(name))
	file, err := elf.NewFile(bytes.NewReader(image))
	s.check(err)
	text, order := file.Section(".text"), binary.BigEndian
	lines, err := file.Section(".gopclntab").Data()
	s.check(err)
	var p probedProgram
	p.Table, err = gosym.NewTable(nil, gosym.NewLineTable(lines, text.Addr))
	s.check(err)
	code := func(pc uint64) []byte { return image[pc-text.Addr+text.Offset:] }

	var stubs []uint32
	for pc := text.Addr; pc < text.Addr+text.Size; pc += 4 {
		word := order.Uint32(code(pc))
		if kind, stores := operands(word); kind != "" && (kind != leakMultiply || !fixedMultiply) {
			stub := stubsAddress + uint64(len(p.probes))*stubSize
			order.PutUint32(code(pc), branch(pc, stub))
			stubs = append(stubs, stores[0], stores[1], word, branch(stub+12, pc+4))
			p.probes = append(p.probes, site{pc, kind})
		}
	}

	// The thread that would preempt a long job sleeps instead: li r0, SYS_pause; sc; b back.
	_, err = binary.Encode(code(p.LookupFunc("runtime.sysmon").Entry), order, []uint32{14<<26 | 29, 17<<26 | 2, branch(8, 0)})
	s.check(err)

	// The header of the notes becomes that of the stubs.
	const page = 1 << 16
	image = append(image, make([]byte, -len(image)&(page-1))...)
	size := uint64(len(p.probes)) * stubSize
	segment := elf.Prog64{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_X), Off: uint64(len(image)), Vaddr: stubsAddress, Filesz: size, Memsz: size, Align: page}
	var header elf.Header64
	_, err = binary.Decode(image, order, &header)
	s.check(err)
	notes := slices.IndexFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_NOTE })
	_, err = binary.Encode(image[int(header.Phoff)+notes*int(header.Phentsize):], order, segment)
	s.check(err)
	image, err = binary.Append(image, order, stubs)
	s.check(err)
	s.check(os.WriteFile(s.path(name), image, 0o777))
	return p
}
