package asm

import (
	"fmt"
	"strconv"
	"strings"
)

// vectorOpcodes has the extended opcodes of AltiVec instructions that Go's
// assembler has no name for. Their sources are in the order of the ISA, and
// the result is last.
var vectorOpcodes = map[string]uint32{"VMHADDSHS": 32, "VMHRADDSHS": 33, "VMLADDUHM": 34, "VMSUMSHM": 40, "VMINUH": 578}

// spellInstruction returns the text of an instruction, as a WORD if need be.
func spellInstruction(op string, operands []string) string {
	list := strings.Join(operands, ", ")
	word, ok := vectorOpcodes[op]
	if !ok {
		return strings.TrimSpace(op + "\t" + list)
	}
	for i, operand := range operands {
		number, err := strconv.ParseUint(strings.TrimPrefix(operand, "V"), 10, 5)
		if err != nil {
			panic(op + ": " + operand + " is not a vector register")
		}
		shift := 16 - 5*i
		if i == len(operands)-1 {
			shift = 21
		}
		word |= uint32(number) << shift
	}
	const primaryOpcode = 4 << 26
	return fmt.Sprintf("WORD\t$%#x\t// %s %s", primaryOpcode|word, op, list)
}
