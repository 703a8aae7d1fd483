// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package rules

import (
	"cmp"
	"fmt"
	"hash/crc64"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// siblings are ops that are easily taken for each other, and that can trade places
// in a rule without upsetting its generator. An op gives way only to one after it,
// since a wider form of an op would mostly leave the rule right.
var siblings = []string{
	"ADD SUB AND OR XOR ANDN ORN EQV", "ADDconst SUBFCconst ANDconst XORconst ORconst", "ANDCC ORCC XORCC",
	"MULLD MULLW MULHD MULHDU MULHW MULHWU", "DIVD DIVDU DIVW DIVWU", "MODSD MODUD MODSW MODUW", "ADDE SUBE", "ADDC SUBC",
	"SLD SRD SRAD ROTL SLW SRW SRAW ROTLW", "SLDconst SRDconst SRADconst ROTLconst SLWconst SRWconst SRAWconst ROTLWconst",
	"MOVWreg MOVWZreg MOVHreg MOVHZreg MOVBreg MOVBZreg", "POPCNTD POPCNTW POPCNTB CNTLZD CNTLZW", "RLDICL RLDICR",
	"SignExt16to32 ZeroExt16to32 SignExt8to32 ZeroExt8to32", "CMP CMPU CMPW CMPWU", "CMPWconst CMPWUconst",
	"Equal NotEqual LessThan LessEqual GreaterThan GreaterEqual", "SETBC SETBCR", "FlagEQ FlagLT FlagGT",
	"EQ NE LT LE GT GE", "FLT FLE FGT FGE", "FADD FSUB FMUL FDIV", "FADDS FSUBS FMULS FDIVS", "FMADD FMSUB", "FMADDS FMSUBS",
	"FABS FNABS FNEG", "FFLOOR FCEIL FTRUNC FROUND", "FCFID FCFIDS", "FCTIDZ FCTIWZ",
	"MOVDload MOVWload MOVWZload MOVHload MOVHZload MOVBZload", "MOVDstore MOVWstore MOVHstore MOVBstore",
	"MOVDloadidx MOVWloadidx MOVWZloadidx MOVHloadidx MOVHZloadidx MOVBZloadidx", "MOVDstoreidx MOVWstoreidx MOVHstoreidx MOVBstoreidx",
	"MOVDstorezero MOVWstorezero MOVHstorezero MOVBstorezero", "FMOVDload FMOVSload", "FMOVDstore FMOVSstore",
	"MOVDBRload MOVWBRload MOVHBRload", "MOVDBRstore MOVWBRstore MOVHBRstore",
}

var (
	opName     = regexp.MustCompile(`\b[A-Z]\w+\b`)
	literal    = regexp.MustCompile(`\b(0x[0-9A-Fa-f]+|\d+)\b`)
	operands   = regexp.MustCompile(`\b(x y|y x|yes no|no yes|dst src)\b`)
	comparison = regexp.MustCompile(`[\w) ](<=|>=|==|!=|<|>)[\w( -]`)
	typeless   = regexp.MustCompile(`^(ADD|SUB|AND|ANDN|OR|ORN|(OR|XOR|ADD|SUBFC)const|MULH\w+)$`) // unlike some of their siblings
	opposite   = map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}
)

// These match the text before a place where an edit leaves a rule right, so that there is nothing to catch.
var (
	// The order of these operands does not matter.
	symmetric = regexp.MustCompile(`\((ADD|ADDC|AND|OR|XOR|EQV|MULL[DW]|MULHDU|FMADDS?|FMSUBS?|MADDLD|XSM..JDP|ANDCC|ORCC|XORCC|(Not)?Equal \(\w+) (<t> )?$`)
	// Such a test says when a rule pays, not when it holds.
	worthwhile = regexp.MustCompile(`(GOPPC64|Uses|\.Op|%4) ?$`)
	// The upper bits of this operand are never read, nor is this part of an AuxInt.
	unread = regexp.MustCompile(`(\((SLD <t>|CNTTZW) \(|newPPC64ShiftAuxInt\(c,[^,]*,(\d+,)?)$`)
)

// Mutants returns up to n rules that each differ from one of all by a slip of the
// pen. A mutant has the Number of its rule. All depends on the rule's text and
// the seed, so that an edit to one rule leaves the other mutants as they were.
func Mutants(all []Rule, seed uint64, n int) []Rule {
	hash := func(r Rule) uint64 { return crc64.Checksum([]byte(r.Text()), crc64.MakeTable(crc64.ECMA)) }
	rank := func(r Rule) uint64 { return rand.NewPCG(hash(r), seed).Uint64() }
	var mutants []Rule
	for _, r := range slices.SortedStableFunc(slices.Values(all), func(a, b Rule) int { return cmp.Compare(rank(a), rank(b)) }) {
		random := rand.New(rand.NewPCG(seed, hash(r)))
		for range 4 { // not every slip fits every rule
			if m := mutate(r, random); m != r && r.Unreached() == "" && len(mutants) < n {
				mutants = append(mutants, m)
				break
			}
		}
	}
	return mutants
}

// mutate may put another op or number in the result of m, swap two operands
// there, or turn round a comparison in its condition.
func mutate(m Rule, random *rand.Rand) Rule {
	// edit has change rewrite one match of re, given the text before it.
	edit := func(text string, re *regexp.Regexp, change func(before, found string) string) string {
		places := re.FindAllStringIndex(text, -1)
		if places == nil {
			return text
		}
		at := places[random.IntN(len(places))]
		return text[:at[0]] + change(text[:at[0]], text[at[0]:at[1]]) + text[at[1]:]
	}

	switch random.IntN(4) {
	case 0:
		m.Result = edit(m.Result, opName, func(before, op string) string {
			for _, family := range siblings {
				if _, after, ok := strings.Cut(" "+family, " "+op+" "); ok && !unread.MatchString(before) {
					later := strings.Fields(after)
					other := later[random.IntN(len(later))]
					if before != "(" && typeless.MatchString(other) {
						other += " <typ.UInt64>" // a type that follows takes its place
					}
					return other
				}
			}
			return op
		})
	case 1:
		m.Result = edit(m.Result, literal, func(before, number string) string {
			x, _ := strconv.ParseInt(number, 0, 64)
			if unread.MatchString(before) {
				return number
			}
			return fmt.Sprint(max(x-1, 1-x))
		})
	case 2:
		m.Result = edit(m.Result, operands, func(before, pair string) string {
			if symmetric.MatchString(before) {
				return pair
			}
			x, y, _ := strings.Cut(pair, " ")
			return y + " " + x
		})
	case 3:
		m.Cond = edit(m.Cond, comparison, func(before, s string) string {
			if worthwhile.MatchString(before + s[:1]) {
				return s
			}
			return s[:1] + opposite[s[1:len(s)-1]] + s[len(s)-1:]
		})
	}
	return m
}
