// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package asm

import (
	"slices"
	"strings"
	"text/scanner"

	"cmd/asm/internal/flags"
	"cmd/asm/internal/lex"
)

// forProbe returns a line as it is, unless this is a probe. Then it returns one
// that needs nothing of go_asm.h, and is illegal on the CPU if some values there
// would make the given line so. An empty word means no line.
func (p *Parser) forProbe(word string, operands [][]lex.Token) (string, [][]lex.Token) {
	if len(flags.PPCProbe) == 0 {
		return word, operands
	}
	switch word {
	case "DATA", "GLOBL", "FUNCDATA", "PCDATA", "PCALIGN":
		return "", nil
	}
	plain := make([][]lex.Token, len(operands))
	for i, operand := range operands {
		plain[i] = p.withoutHeader(operand)
	}
	switch {
	case slices.EqualFunc(plain, operands, slices.Equal) && !slices.ContainsFunc(operands, p.numbersRegister):
		return word, operands
	case word == "TEXT":
		return word, [][]lex.Token{plain[0], lex.Tokenize("$0")}
	case p.arch.IsJump(word):
		return "NOP", nil // which keeps the count of a jump to n(PC)
	case valueIsOpcode(word) || slices.ContainsFunc(operands, p.numbersRegister):
		return "WORD", [][]lex.Token{lex.Tokenize("$1")} // legal on no CPU
	}
	return word, plain
}

// valueIsOpcode reports whether a constant operand of word says which instruction it is.
func valueIsOpcode(word string) bool {
	return word == "WORD" || word == "DWORD" || word == "SYNC" || strings.HasPrefix(word, "DCB")
}

func fromHeader(t lex.Token) bool {
	return t.ScanToken == scanner.Ident && flags.FromHeader(t.String())
}

// numbersRegister reports whether operand has a register like SPR(const_n).
func (p *Parser) numbersRegister(operand []lex.Token) bool {
	for i := 2; i < len(operand); i++ {
		if p.arch.RegisterPrefix[operand[i-2].String()] && operand[i-1].ScanToken == '(' && fromHeader(operand[i]) {
			return true
		}
	}
	return false
}

// withoutHeader takes an operand of the form $symbol+expression(register), where
// any part may be missing. If the expression uses go_asm.h, all of it gives way
// to a constant that every instruction accepts.
func (p *Parser) withoutHeader(operand []lex.Token) []lex.Token {
	start, end, standIn := 0, len(operand), "0"
	if operand[0].ScanToken == '$' {
		start, standIn = 1, "1" // a mask cannot be 0
	}
	for i := start; i+1 < end; i++ {
		if operand[i].ScanToken != '(' {
			continue
		}
		switch name := operand[i+1].String(); {
		case name == "SB" || name == "FP" || name == "SP":
			end, standIn = i, "+0"
			for start < end && operand[start].ScanToken != '+' && operand[start].ScanToken != '-' {
				start++
			}
		case p.arch.Register[name] != 0 || p.arch.RegisterPrefix[name]:
			end, standIn = i, "0"
		}
	}
	if !slices.ContainsFunc(operand[start:end], fromHeader) {
		return operand
	}
	return slices.Concat(operand[:start], lex.Tokenize(standIn), operand[end:])
}
