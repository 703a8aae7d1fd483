// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ppc64

// This file is the list of instructions that a GOPPC CPU may be given. The
// assembler and ppcaudit both judge by it.
//
// An instruction is listed under a feature only if the silicon has it and
// QEMU's model of the core runs it. Every bit that is not an operand must match,
// reserved bits included: later processors give those bits meanings that an
// older core would ignore in silence.

import (
	"internal/buildcfg"
	"math/bits"
	"sync"
)

// Needs returns the features that a CPU must have to run an instruction word:
// none for the base set, and PPCPower8 for any word that is not on the list.
func Needs(word uint32) buildcfg.PPCFeature {
	if group, _ := lookupWord(word); group != nil {
		return group.needs
	}
	return buildcfg.PPCPower8
}

// Mnemonic returns the ISA's name for an instruction word, without the suffixes
// for its Rc, OE, AA and LK bits. It knows every word that a GOPPC CPU runs and
// the common later ones, and returns "" for the rest.
func Mnemonic(word uint32) string {
	_, name := lookupWord(word)
	return name
}

// A wordGroup is a set of instructions that differ only in one opcode field.
type wordGroup struct {
	needs    buildcfg.PPCFeature
	fixed    uint32                 // the bits that are set in all of them
	shift    uint8                  // the position of the field that tells them apart
	operands uint32                 // the bits that may have any value
	valid    func(word uint32) bool // a further condition on the operands, or nil
	members  []wordName
}

// A wordName names one value of a wordGroup's opcode field.
type wordName struct {
	name string
	code uint32
}

// A wordPattern is one member of a wordGroup, ready for matching.
type wordPattern struct {
	fixed uint32
	name  string
	group *wordGroup
}

// wordIndex files the patterns by primary opcode and by the five bits that all
// extended opcodes share, which leaves a handful to try for any word.
var (
	wordIndex     *[64][32][]wordPattern
	wordIndexOnce sync.Once
)

func buildWordIndex() {
	wordIndex = new([64][32][]wordPattern)
	for i := range wordGroups {
		g := &wordGroups[i]
		for _, m := range g.members {
			fixed := g.fixed | m.code<<g.shift
			row := &wordIndex[fixed>>26]
			for low := range row {
				if (uint32(low)<<1^fixed)&^g.operands&(31<<1) == 0 {
					row[low] = append(row[low], wordPattern{fixed, m.name, g})
				}
			}
		}
	}
}

// lookupWord returns the first group that holds word, and its name there.
func lookupWord(word uint32) (*wordGroup, string) {
	wordIndexOnce.Do(buildWordIndex)
	for _, p := range wordIndex[word>>26][word>>1&31] {
		if g := p.group; word&^g.operands == p.fixed && (g.valid == nil || g.valid(word)) {
			return g, p.name
		}
	}
	return nil, ""
}

// Operand fields.
const (
	fieldT   = 31 << 21 // RT, RS, FRT, VRT, TO, BO
	fieldA   = 31 << 16
	fieldB   = 31 << 11
	fieldC   = 31 << 6
	fieldBF  = 7 << 23 // a target CR field
	fieldBFA = 7 << 18 // a source CR field
	fieldL   = 1 << 21 // a comparison's width
	fieldOE  = 1 << 10 // also a vector comparison's Rc
	fieldRc  = 1       // also LK, EH and a VSX register's TX
	fieldFXM = 255 << 12
	fieldAll = 1<<26 - 1

	fieldsTA  = fieldT | fieldA
	fieldsTB  = fieldT | fieldB
	fieldsAB  = fieldA | fieldB
	fieldsTAB = fieldT | fieldA | fieldB
	fieldsXX2 = fieldsTB | 3  // XT and XB
	fieldsXX3 = fieldsTAB | 7 // XT, XA and XB
	fieldsDS  = fieldAll &^ 3
	fieldsMD  = fieldAll &^ (7 << 2)
	fieldsMDS = fieldAll &^ (15 << 1)
)

// Primary opcodes that have an extended opcode.
const (
	primaryVector = 4 << 26
	primaryCR     = 19 << 26
	primaryRotate = 30 << 26
	primaryX      = 31 << 26
	primaryLoad   = 58 << 26
	primarySingle = 59 << 26
	primaryVSX    = 60 << 26
	primaryStore  = 62 << 26
	primaryDouble = 63 << 26
)

// The ISA calls a word an invalid form if it breaks one of these conditions.
// Some cores trap on such a word and others do as they please.

func hasBase(word uint32) bool      { return word&fieldA != 0 }
func keepsBase(word uint32) bool    { return hasBase(word) && word>>16&31 != word>>21&31 }
func baseIsBelow(word uint32) bool  { return word>>16&31 < word>>21&31 }
func keepsCTR(word uint32) bool     { return word&(4<<21) != 0 }
func oneCRField(word uint32) bool   { return bits.OnesCount32(word&fieldFXM) == 1 }
func isStreamHint(word uint32) bool { th := word >> 21 & 31; return th == 8 || th == 10 || th == 16 }

// wordGroups is the list. The first match counts.
var wordGroups = []wordGroup{
	// The base set: what POWER4, the 970 and the e5500 have in common.

	// Go pads with the zero word and emits it for UNDEF. It traps everywhere.
	{members: []wordName{{"undef", 0}}},
	{shift: 26, operands: fieldAll, members: []wordName{
		{"tdi", 2}, {"twi", 3}, {"mulli", 7}, {"subfic", 8}, {"addic", 12}, {"addic.", 13}, {"addi", 14}, {"addis", 15},
		{"bc", 16}, {"b", 18}, {"rlwimi", 20}, {"rlwinm", 21}, {"rlwnm", 23},
		{"ori", 24}, {"oris", 25}, {"xori", 26}, {"xoris", 27}, {"andi.", 28}, {"andis.", 29},
		{"lwz", 32}, {"lbz", 34}, {"stw", 36}, {"stb", 38}, {"lhz", 40}, {"lha", 42}, {"sth", 44}, {"stmw", 47},
		{"lfs", 48}, {"lfd", 50}, {"stfs", 52}, {"stfd", 54}}},
	{shift: 26, operands: fieldAll, valid: keepsBase, members: []wordName{{"lwzu", 33}, {"lbzu", 35}, {"lhzu", 41}, {"lhau", 43}}},
	{shift: 26, operands: fieldAll, valid: hasBase, members: []wordName{
		{"stwu", 37}, {"stbu", 39}, {"sthu", 45}, {"lfsu", 49}, {"lfdu", 51}, {"stfsu", 53}, {"stfdu", 55}}},
	{shift: 26, operands: fieldAll, valid: baseIsBelow, members: []wordName{{"lmw", 46}}},
	{shift: 26, operands: fieldAll &^ (1 << 22), members: []wordName{{"cmpli", 10}, {"cmpi", 11}}},
	{fixed: 17 << 26, members: []wordName{{"sc", 2}}},
	{fixed: primaryLoad, operands: fieldsDS, members: []wordName{{"ld", 0}, {"lwa", 2}}},
	{fixed: primaryLoad, operands: fieldsDS, valid: keepsBase, members: []wordName{{"ldu", 1}}},
	{fixed: primaryStore, operands: fieldsDS, members: []wordName{{"std", 0}}},
	{fixed: primaryStore, operands: fieldsDS, valid: hasBase, members: []wordName{{"stdu", 1}}},
	{fixed: primaryRotate, shift: 2, operands: fieldsMD, members: []wordName{{"rldicl", 0}, {"rldicr", 1}, {"rldic", 2}, {"rldimi", 3}}},
	{fixed: primaryRotate, shift: 1, operands: fieldsMDS, members: []wordName{{"rldcl", 8}, {"rldcr", 9}}},

	{fixed: primaryCR, shift: 1, operands: fieldsTA | 3<<11 | fieldRc, members: []wordName{{"bclr", 16}}},
	{fixed: primaryCR, shift: 1, operands: fieldsTA | 3<<11 | fieldRc, valid: keepsCTR, members: []wordName{{"bcctr", 528}}},
	{fixed: primaryCR, shift: 1, operands: fieldsTAB, members: []wordName{
		{"crnor", 33}, {"crandc", 129}, {"crxor", 193}, {"crnand", 225}, {"crand", 257}, {"creqv", 289}, {"crorc", 417}, {"cror", 449}}},
	{fixed: primaryCR, shift: 1, operands: fieldBF | fieldBFA, members: []wordName{{"mcrf", 0}}},
	{fixed: primaryCR, shift: 1, members: []wordName{{"isync", 150}}},

	// "or n,n,n" is a hint on some cores, and for n = 26 the e6500 (miso) stops
	// gathering stores. That makes it bad padding, but it changes no result and
	// a register allocator may arrive at it, so it passes as any other or does.
	{fixed: primaryX, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{
		{"or", 444}, {"and", 28}, {"andc", 60}, {"nor", 124}, {"eqv", 284}, {"xor", 316}, {"orc", 412}, {"nand", 476},
		{"slw", 24}, {"sld", 27}, {"srw", 536}, {"srd", 539}, {"sraw", 792}, {"srad", 794}, {"srawi", 824},
		{"mulhdu", 9}, {"mulhwu", 11}, {"mulhd", 73}, {"mulhw", 75}}},
	{fixed: primaryX, shift: 2, operands: fieldsTAB | 3, members: []wordName{{"sradi", 413}}},
	{fixed: primaryX, shift: 1, operands: fieldsTA | fieldRc, members: []wordName{
		{"cntlzw", 26}, {"cntlzd", 58}, {"extsh", 922}, {"extsb", 954}, {"extsw", 986}}},
	{fixed: primaryX, shift: 1, operands: fieldsTAB | fieldOE | fieldRc, members: []wordName{
		{"add", 266}, {"addc", 10}, {"adde", 138}, {"subf", 40}, {"subfc", 8}, {"subfe", 136},
		{"mulld", 233}, {"mullw", 235}, {"divdu", 457}, {"divwu", 459}, {"divd", 489}, {"divw", 491}}},
	{fixed: primaryX, shift: 1, operands: fieldsTA | fieldOE | fieldRc, members: []wordName{
		{"neg", 104}, {"subfze", 200}, {"addze", 202}, {"subfme", 232}, {"addme", 234}}},
	{fixed: primaryX, shift: 1, operands: fieldBF | fieldL | fieldsAB, members: []wordName{{"cmp", 0}, {"cmpl", 32}}},
	{fixed: primaryX, shift: 1, operands: fieldsTAB, members: []wordName{
		{"tw", 4}, {"td", 68}, {"ldx", 21}, {"lwzx", 23}, {"lbzx", 87}, {"lhzx", 279}, {"lwax", 341}, {"lhax", 343},
		{"stdx", 149}, {"stwx", 151}, {"stbx", 215}, {"sthx", 407}, {"lwbrx", 534}, {"lhbrx", 790}, {"stwbrx", 662}, {"sthbrx", 918},
		{"lfsx", 535}, {"lfdx", 599}, {"stfsx", 663}, {"stfdx", 727}, {"stfiwx", 983}}},
	{fixed: primaryX, shift: 1, operands: fieldsTAB, valid: keepsBase, members: []wordName{
		{"ldux", 53}, {"lwzux", 55}, {"lbzux", 119}, {"lhzux", 311}, {"lwaux", 373}, {"lhaux", 375}}},
	{fixed: primaryX, shift: 1, operands: fieldsTAB, valid: hasBase, members: []wordName{
		{"stdux", 181}, {"stwux", 183}, {"stbux", 247}, {"sthux", 439}, {"lfsux", 567}, {"lfdux", 631}, {"stfsux", 695}, {"stfdux", 759}}},

	// The EH hint is newer than some of these cores, but only 32-bit ones trap on
	// it: 64-bit Linux sets it in its own locks whatever the core.
	{fixed: primaryX, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{{"lwarx", 20}, {"ldarx", 84}}},
	{fixed: primaryX | fieldRc, shift: 1, operands: fieldsTAB, members: []wordName{{"stwcx.", 150}, {"stdcx.", 214}}},
	// No ptesync, and none of the e6500's elemental barriers.
	{fixed: primaryX | 598<<1, shift: 21, members: []wordName{{"sync", 0}, {"lwsync", 1}}},
	{fixed: primaryX, shift: 1, members: []wordName{{"eieio", 854}}},

	// Every core runs dcbz, but each clears a block of its own size. Whether code
	// allows for that, as C libraries do by reading AT_DCACHEBSIZE, cannot be told
	// from the word, so it passes. The field that makes dcbzl, and that selects a
	// cache level on one core and a stream on another, must be zero.
	{fixed: primaryX, shift: 1, operands: fieldsAB, members: []wordName{
		{"dcbst", 54}, {"dcbf", 86}, {"dcbtst", 246}, {"dcbt", 278}, {"icbi", 982}, {"dcbz", 1014}}},

	{fixed: primaryX, shift: 1, operands: fieldT, members: []wordName{{"mfcr", 19}}},
	{fixed: primaryX, shift: 1, operands: fieldT | fieldFXM, members: []wordName{{"mtcrf", 144}}},
	{fixed: primaryX | 1<<20, shift: 1, operands: fieldT | fieldFXM, valid: oneCRField, members: []wordName{{"mfocrf", 19}, {"mtocrf", 144}}},
	// An SPR's number is encoded with its halves swapped. The time base is SPRs 268
	// and 269; the old mftb opcode is missing from the e5500 and e6500.
	{fixed: primaryX | 339<<1, shift: 16, operands: fieldT, members: []wordName{{"mfxer", 1}, {"mflr", 8}, {"mfctr", 9}}},
	{fixed: primaryX | 467<<1, shift: 16, operands: fieldT, members: []wordName{{"mtxer", 1}, {"mtlr", 8}, {"mtctr", 9}}},
	{fixed: primaryX | 339<<1 | 256>>5<<11, shift: 16, operands: fieldT, members: []wordName{{"mftb", 268 - 256}, {"mftbu", 269 - 256}}},

	{fixed: primarySingle, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{{"fdivs", 18}, {"fsubs", 20}, {"fadds", 21}}},
	{fixed: primaryDouble, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{{"fdiv", 18}, {"fsub", 20}, {"fadd", 21}}},
	{fixed: primarySingle, shift: 1, operands: fieldsTA | fieldC | fieldRc, members: []wordName{{"fmuls", 25}}},
	{fixed: primaryDouble, shift: 1, operands: fieldsTA | fieldC | fieldRc, members: []wordName{{"fmul", 25}}},
	{fixed: primarySingle, shift: 1, operands: fieldsTAB | fieldC | fieldRc, members: []wordName{
		{"fmsubs", 28}, {"fmadds", 29}, {"fnmsubs", 30}, {"fnmadds", 31}}},
	{fixed: primaryDouble, shift: 1, operands: fieldsTAB | fieldC | fieldRc, members: []wordName{
		{"fsel", 23}, {"fmsub", 28}, {"fmadd", 29}, {"fnmsub", 30}, {"fnmadd", 31}}},
	{fixed: primarySingle, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"fres", 24}}},
	{fixed: primaryDouble, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{
		{"frsp", 12}, {"fctiw", 14}, {"fctiwz", 15}, {"frsqrte", 26}, {"fneg", 40}, {"fmr", 72}, {"fnabs", 136}, {"fabs", 264},
		{"fctid", 814}, {"fctidz", 815}, {"fcfid", 846}}},
	{fixed: primaryDouble, shift: 1, operands: fieldBF | fieldsAB, members: []wordName{{"fcmpu", 0}, {"fcmpo", 32}}},
	// The L and W bits, which reach the upper half of a 64-bit FPSCR, must be zero.
	{fixed: primaryDouble, shift: 1, operands: fieldT | fieldRc, members: []wordName{{"mtfsb1", 38}, {"mtfsb0", 70}, {"mffs", 583}}},
	{fixed: primaryDouble, shift: 1, operands: fieldBF | fieldBFA, members: []wordName{{"mcrfs", 64}}},
	{fixed: primaryDouble, shift: 1, operands: fieldBF | 15<<12 | fieldRc, members: []wordName{{"mtfsfi", 134}}},
	{fixed: primaryDouble, shift: 1, operands: 255<<17 | fieldB | fieldRc, members: []wordName{{"mtfsf", 711}}},

	// Scalar features.

	{needs: buildcfg.PPCIsel, fixed: primaryX, shift: 1, operands: fieldsTAB | fieldC, members: []wordName{{"isel", 15}}},
	{needs: buildcfg.PPCPopcnt, fixed: primaryX, shift: 1, operands: fieldsTA, members: []wordName{{"popcntb", 122}, {"popcntw", 378}, {"popcntd", 506}}},
	{needs: buildcfg.PPCPopcnt, fixed: primaryX, shift: 1, operands: fieldsTAB, members: []wordName{{"bpermd", 252}}},
	{needs: buildcfg.PPCLbarx, fixed: primaryX, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{{"lbarx", 52}, {"lharx", 116}}},
	{needs: buildcfg.PPCLbarx, fixed: primaryX | fieldRc, shift: 1, operands: fieldsTAB, members: []wordName{{"stbcx.", 694}, {"sthcx.", 726}}},
	{needs: buildcfg.PPCFsqrt, fixed: primarySingle, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"fsqrts", 22}}},
	{needs: buildcfg.PPCFsqrt, fixed: primaryDouble, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"fsqrt", 22}}},
	{needs: buildcfg.PPCFround, fixed: primaryDouble, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{
		{"frin", 392}, {"friz", 424}, {"frip", 456}, {"frim", 488}}},
	{needs: buildcfg.PPCFcvt, fixed: primarySingle, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"fcfids", 846}, {"fcfidus", 974}}},
	{needs: buildcfg.PPCFcvt, fixed: primaryDouble, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{
		{"fctiwu", 142}, {"fctiwuz", 143}, {"fctidu", 942}, {"fctiduz", 943}, {"fcfidu", 974}}},
	{needs: buildcfg.PPCFcvt, fixed: primaryDouble, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{{"fcpsgn", 8}}},
	{needs: buildcfg.PPCFcvt, fixed: primaryX, shift: 1, operands: fieldsTAB, members: []wordName{{"lfiwax", 855}, {"lfiwzx", 887}}},
	{needs: buildcfg.PPCLdbrx, fixed: primaryX, shift: 1, operands: fieldsTAB, members: []wordName{{"cmpb", 508}, {"ldbrx", 532}, {"stdbrx", 660}}},
	{needs: buildcfg.PPCLdbrx, fixed: primaryX, shift: 1, operands: fieldsTA, members: []wordName{{"prtyw", 154}, {"prtyd", 186}}},
	// PPCDivde also stands for the rest of what POWER7 alone has.
	{needs: buildcfg.PPCDivde, fixed: primaryX, shift: 1, operands: fieldsTAB | fieldOE | fieldRc, members: []wordName{
		{"divdeu", 393}, {"divweu", 395}, {"divde", 425}, {"divwe", 427}}},
	{needs: buildcfg.PPCDivde, fixed: primarySingle, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"frsqrtes", 26}}},
	{needs: buildcfg.PPCDivde, fixed: primaryDouble, shift: 1, operands: fieldsTB | fieldRc, members: []wordName{{"fre", 24}}},
	{needs: buildcfg.PPCDivde, fixed: primaryDouble, shift: 1, operands: fieldBF | fieldsAB, members: []wordName{{"ftdiv", 128}}},
	{needs: buildcfg.PPCDivde, fixed: primaryDouble, shift: 1, operands: fieldBF | fieldB, members: []wordName{{"ftsqrt", 160}}},
	{needs: buildcfg.PPCDivde, fixed: primaryDouble | 1<<25, shift: 1, operands: 255<<17 | fieldB | fieldRc, members: []wordName{{"mtfsf", 711}}}, // all 64 bits
	{needs: buildcfg.PPCDivde, fixed: primaryX, shift: 1, operands: fieldsTAB, valid: isStreamHint, members: []wordName{{"dcbtst", 246}, {"dcbt", 278}}},

	// AltiVec as of ISA 2.03, without the e6500's own additions.

	{needs: buildcfg.PPCAltiVec, fixed: primaryX, shift: 1, operands: fieldsTAB, members: []wordName{
		{"lvsl", 6}, {"lvsr", 38}, {"lvebx", 7}, {"lvehx", 39}, {"lvewx", 71}, {"lvx", 103}, {"lvxl", 359},
		{"stvebx", 135}, {"stvehx", 167}, {"stvewx", 199}, {"stvx", 231}, {"stvxl", 487}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryX, shift: 1, operands: 1<<25 | 3<<21 | fieldsAB, valid: hasBase, members: []wordName{{"dst", 342}, {"dstst", 374}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryX, shift: 1, operands: 1<<25 | 3<<21, members: []wordName{{"dss", 822}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryX | 256>>5<<11, shift: 1, operands: fieldT, members: []wordName{{"mfvrsave", 339}, {"mtvrsave", 467}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTAB | fieldC, members: []wordName{
		{"vmhaddshs", 32}, {"vmhraddshs", 33}, {"vmladduhm", 34}, {"vmsumubm", 36}, {"vmsummbm", 37}, {"vmsumuhm", 38}, {"vmsumuhs", 39},
		{"vmsumshm", 40}, {"vmsumshs", 41}, {"vsel", 42}, {"vperm", 43}, {"vmaddfp", 46}, {"vnmsubfp", 47}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTAB | 15<<6, members: []wordName{{"vsldoi", 44}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTAB | fieldOE, members: []wordName{
		{"vcmpequb", 6}, {"vcmpequh", 70}, {"vcmpequw", 134}, {"vcmpeqfp", 198}, {"vcmpgefp", 454}, {"vcmpgtub", 518}, {"vcmpgtuh", 582},
		{"vcmpgtuw", 646}, {"vcmpgtfp", 710}, {"vcmpgtsb", 774}, {"vcmpgtsh", 838}, {"vcmpgtsw", 902}, {"vcmpbfp", 966}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTAB, members: []wordName{
		{"vaddubm", 0}, {"vadduhm", 64}, {"vadduwm", 128}, {"vaddcuw", 384}, {"vaddubs", 512}, {"vadduhs", 576}, {"vadduws", 640},
		{"vaddsbs", 768}, {"vaddshs", 832}, {"vaddsws", 896},
		{"vsububm", 1024}, {"vsubuhm", 1088}, {"vsubuwm", 1152}, {"vsubcuw", 1408}, {"vsububs", 1536}, {"vsubuhs", 1600}, {"vsubuws", 1664},
		{"vsubsbs", 1792}, {"vsubshs", 1856}, {"vsubsws", 1920},
		{"vmaxub", 2}, {"vmaxuh", 66}, {"vmaxuw", 130}, {"vmaxsb", 258}, {"vmaxsh", 322}, {"vmaxsw", 386},
		{"vminub", 514}, {"vminuh", 578}, {"vminuw", 642}, {"vminsb", 770}, {"vminsh", 834}, {"vminsw", 898},
		{"vavgub", 1026}, {"vavguh", 1090}, {"vavguw", 1154}, {"vavgsb", 1282}, {"vavgsh", 1346}, {"vavgsw", 1410},
		{"vrlb", 4}, {"vrlh", 68}, {"vrlw", 132}, {"vslb", 260}, {"vslh", 324}, {"vslw", 388}, {"vsl", 452},
		{"vsrb", 516}, {"vsrh", 580}, {"vsrw", 644}, {"vsr", 708}, {"vsrab", 772}, {"vsrah", 836}, {"vsraw", 900},
		{"vand", 1028}, {"vandc", 1092}, {"vor", 1156}, {"vxor", 1220}, {"vnor", 1284},
		{"vmuloub", 8}, {"vmulouh", 72}, {"vmulosb", 264}, {"vmulosh", 328}, {"vmuleub", 520}, {"vmuleuh", 584}, {"vmulesb", 776}, {"vmulesh", 840},
		{"vsum4ubs", 1544}, {"vsum4shs", 1608}, {"vsum2sws", 1672}, {"vsum4sbs", 1800}, {"vsumsws", 1928},
		{"vaddfp", 10}, {"vsubfp", 74}, {"vcfux", 778}, {"vcfsx", 842}, {"vctuxs", 906}, {"vctsxs", 970}, {"vmaxfp", 1034}, {"vminfp", 1098},
		{"vmrghb", 12}, {"vmrghh", 76}, {"vmrghw", 140}, {"vmrglb", 268}, {"vmrglh", 332}, {"vmrglw", 396}, {"vslo", 1036}, {"vsro", 1100},
		{"vpkuhum", 14}, {"vpkuwum", 78}, {"vpkuhus", 142}, {"vpkuwus", 206}, {"vpkshus", 270}, {"vpkswus", 334},
		{"vpkshss", 398}, {"vpkswss", 462}, {"vpkpx", 782}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTB, members: []wordName{
		{"vrefp", 266}, {"vrsqrtefp", 330}, {"vexptefp", 394}, {"vlogefp", 458}, {"vrfin", 522}, {"vrfiz", 586}, {"vrfip", 650}, {"vrfim", 714},
		{"vupkhsb", 526}, {"vupkhsh", 590}, {"vupklsb", 654}, {"vupklsh", 718}, {"vupkhpx", 846}, {"vupklpx", 974}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTB | 15<<16, members: []wordName{{"vspltb", 524}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTB | 7<<16, members: []wordName{{"vsplth", 588}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTB | 3<<16, members: []wordName{{"vspltw", 652}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldsTA, members: []wordName{{"vspltisb", 780}, {"vspltish", 844}, {"vspltisw", 908}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldT, members: []wordName{{"mfvscr", 1540}}},
	{needs: buildcfg.PPCAltiVec, fixed: primaryVector, operands: fieldB, members: []wordName{{"mtvscr", 1604}}},

	// VSX as of ISA 2.06: no single-precision scalars and no direct moves.

	{needs: buildcfg.PPCVSX, fixed: primaryX, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{
		{"lxvdsx", 332}, {"lxsdx", 588}, {"lxvw4x", 780}, {"lxvd2x", 844}, {"stxsdx", 716}, {"stxvw4x", 908}, {"stxvd2x", 972}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 3, operands: fieldsXX3, members: []wordName{
		{"xxmrghw", 18}, {"xxmrglw", 50}, {"xxland", 130}, {"xxlandc", 138}, {"xxlor", 146}, {"xxlxor", 154}, {"xxlnor", 162},
		{"xsadddp", 32}, {"xssubdp", 40}, {"xsmuldp", 48}, {"xsdivdp", 56}, {"xsmaxdp", 160}, {"xsmindp", 168}, {"xscpsgndp", 176},
		{"xvaddsp", 64}, {"xvsubsp", 72}, {"xvmulsp", 80}, {"xvdivsp", 88}, {"xvmaxsp", 192}, {"xvminsp", 200}, {"xvcpsgnsp", 208},
		{"xvadddp", 96}, {"xvsubdp", 104}, {"xvmuldp", 112}, {"xvdivdp", 120}, {"xvmaxdp", 224}, {"xvmindp", 232}, {"xvcpsgndp", 240},
		{"xsmaddadp", 33}, {"xsmaddmdp", 41}, {"xsmsubadp", 49}, {"xsmsubmdp", 57},
		{"xvmaddasp", 65}, {"xvmaddmsp", 73}, {"xvmsubasp", 81}, {"xvmsubmsp", 89},
		{"xvmaddadp", 97}, {"xvmaddmdp", 105}, {"xvmsubadp", 113}, {"xvmsubmdp", 121},
		{"xsnmaddadp", 161}, {"xsnmaddmdp", 169}, {"xsnmsubadp", 177}, {"xsnmsubmdp", 185},
		{"xvnmaddasp", 193}, {"xvnmaddmsp", 201}, {"xvnmsubasp", 209}, {"xvnmsubmsp", 217},
		{"xvnmaddadp", 225}, {"xvnmaddmdp", 233}, {"xvnmsubadp", 241}, {"xvnmsubmdp", 249}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 3, operands: fieldsXX3 | 3<<8, members: []wordName{{"xxsldwi", 2}, {"xxpermdi", 10}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 4, operands: fieldsXX3 | fieldC | 8, members: []wordName{{"xxsel", 3}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 3, operands: fieldsXX3 | fieldOE, members: []wordName{
		{"xvcmpeqsp", 67}, {"xvcmpgtsp", 75}, {"xvcmpgesp", 83}, {"xvcmpeqdp", 99}, {"xvcmpgtdp", 107}, {"xvcmpgedp", 115}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 3, operands: fieldBF | fieldsAB | 6, members: []wordName{
		{"xscmpudp", 35}, {"xscmpodp", 43}, {"xstdivdp", 61}, {"xvtdivsp", 93}, {"xvtdivdp", 125}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 2, operands: fieldBF | fieldB | 2, members: []wordName{
		{"xstsqrtdp", 106}, {"xvtsqrtsp", 170}, {"xvtsqrtdp", 234}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 2, operands: fieldsXX2 | 3<<16, members: []wordName{{"xxspltw", 164}}},
	{needs: buildcfg.PPCVSX, fixed: primaryVSX, shift: 2, operands: fieldsXX2, members: []wordName{
		{"xscvdpuxws", 72}, {"xscvdpsxws", 88}, {"xscvdpuxds", 328}, {"xscvdpsxds", 344}, {"xscvuxddp", 360}, {"xscvsxddp", 376},
		{"xvcvspuxws", 136}, {"xvcvspsxws", 152}, {"xvcvuxwsp", 168}, {"xvcvsxwsp", 184},
		{"xvcvdpuxws", 200}, {"xvcvdpsxws", 216}, {"xvcvuxwdp", 232}, {"xvcvsxwdp", 248},
		{"xvcvspuxds", 392}, {"xvcvspsxds", 408}, {"xvcvuxdsp", 424}, {"xvcvsxdsp", 440},
		{"xvcvdpuxds", 456}, {"xvcvdpsxds", 472}, {"xvcvuxddp", 488}, {"xvcvsxddp", 504},
		{"xscvdpsp", 265}, {"xscvspdp", 329}, {"xvcvdpsp", 393}, {"xvcvspdp", 457},
		{"xsrdpi", 73}, {"xsrdpiz", 89}, {"xsrdpip", 105}, {"xsrdpim", 121}, {"xsrdpic", 107},
		{"xvrspi", 137}, {"xvrspiz", 153}, {"xvrspip", 169}, {"xvrspim", 185}, {"xvrspic", 171},
		{"xvrdpi", 201}, {"xvrdpiz", 217}, {"xvrdpip", 233}, {"xvrdpim", 249}, {"xvrdpic", 235},
		{"xsabsdp", 345}, {"xsnabsdp", 361}, {"xsnegdp", 377}, {"xsrsqrtedp", 74}, {"xsredp", 90}, {"xssqrtdp", 75},
		{"xvabssp", 409}, {"xvnabssp", 425}, {"xvnegsp", 441}, {"xvrsqrtesp", 138}, {"xvresp", 154}, {"xvsqrtsp", 139},
		{"xvabsdp", 473}, {"xvnabsdp", 489}, {"xvnegdp", 505}, {"xvrsqrtedp", 202}, {"xvredp", 218}, {"xvsqrtdp", 203}}},

	// No GOPPC CPU may run the rest. They are here to be named in messages.

	{needs: buildcfg.PPCPower8, shift: 26, operands: fieldAll, members: []wordName{{"prefix", 1}, {"lq", 56}}},
	{needs: buildcfg.PPCPower8, fixed: primaryStore, operands: fieldsDS, members: []wordName{{"stq", 2}}},
	{needs: buildcfg.PPCPower8, fixed: 61 << 26, operands: fieldAll &^ 7, members: []wordName{{"lxv", 1}, {"stxv", 5}}},
	{needs: buildcfg.PPCPower8, fixed: 17 << 26, operands: 127 << 5, members: []wordName{{"scv", 1}}},
	{needs: buildcfg.PPCPower8, fixed: primaryX, shift: 2, operands: fieldsTAB | 3, members: []wordName{{"extswsli", 445}}},
	{needs: buildcfg.PPCPower8, fixed: primaryX, shift: 1, operands: fieldsTAB | fieldRc, members: []wordName{
		{"mfvsrd", 51}, {"mfvsrwz", 115}, {"mtvsrd", 179}, {"mtvsrwa", 211}, {"mtvsrwz", 243}, {"mfvsrld", 307}, {"mtvsrws", 403}, {"mtvsrdd", 435},
		{"lxsiwzx", 12}, {"lxsiwax", 76}, {"stxsiwx", 140}, {"lxsspx", 524}, {"stxsspx", 652}, {"lqarx", 276}, {"stqcx.", 182},
		{"lxvx", 268}, {"lxvl", 269}, {"lxvll", 301}, {"lxvh8x", 812}, {"lxvb16x", 876},
		{"stxvx", 396}, {"stxvl", 397}, {"stxvll", 429}, {"stxvh8x", 940}, {"stxvb16x", 1004},
		{"modud", 265}, {"moduw", 267}, {"modsd", 777}, {"modsw", 779}, {"cnttzw", 538}, {"cnttzd", 570}, {"darn", 755},
		{"setb", 128}, {"setbc", 384}, {"setbcr", 416}, {"cmpeqb", 224}, {"brw", 155}, {"brd", 187}, {"brh", 219},
		{"lswx", 533}, {"lswi", 597}, {"stswx", 661}, {"stswi", 725}, {"mcrxr", 512}, {"tbegin.", 654}, {"tend.", 686}, {"tabort.", 910},
		// These have forms above; here are their other registers and variants.
		{"mfspr", 339}, {"mtspr", 467}, {"mftb", 371}, {"sync", 598}, {"dcbf", 86}, {"dcbtst", 246}, {"dcbt", 278}, {"dcbz", 1014}}},
	{needs: buildcfg.PPCPower8, fixed: primaryDouble, shift: 1, operands: fieldsTAB, members: []wordName{{"fmrgow", 838}, {"fmrgew", 966}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVector, operands: fieldsTAB | fieldC, members: []wordName{
		{"vmsumudm", 35}, {"vpermxor", 45}, {"maddhd", 48}, {"maddhdu", 49}, {"maddld", 51}, {"vpermr", 59},
		{"vaddeuqm", 60}, {"vaddecuq", 61}, {"vsubeuqm", 62}, {"vsubecuq", 63}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVector, operands: fieldsTAB | fieldOE, members: []wordName{
		{"vcmpneb", 7}, {"vcmpequd", 199}, {"vcmpnezb", 263}, {"vcmpgtud", 711}, {"vcmpgtsd", 967}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVector, operands: fieldsTAB, members: []wordName{
		{"vaddudm", 192}, {"vadduqm", 256}, {"vaddcuq", 320}, {"vsubudm", 1216}, {"vsubuqm", 1280}, {"vsubcuq", 1344},
		{"vmulouw", 136}, {"vmuluwm", 137}, {"vmulosw", 392}, {"vmuleuw", 648}, {"vmulesw", 904},
		{"vrld", 196}, {"vsrad", 964}, {"vsld", 1476}, {"vsrd", 1732}, {"vorc", 1348}, {"vnand", 1412}, {"veqv", 1668},
		{"vpmsumb", 1032}, {"vpmsumh", 1096}, {"vpmsumw", 1160}, {"vpmsumd", 1224}, {"vshasigmaw", 1666}, {"vshasigmad", 1730},
		{"vcipher", 1288}, {"vcipherlast", 1289}, {"vncipher", 1352}, {"vncipherlast", 1353}, {"vsbox", 1480},
		{"vclzb", 1794}, {"vclzh", 1858}, {"vclzw", 1922}, {"vclzd", 1986},
		{"vpopcntb", 1795}, {"vpopcnth", 1859}, {"vpopcntw", 1923}, {"vpopcntd", 1987},
		{"vgbbd", 1292}, {"vbpermq", 1356}, {"vmrgow", 1676}, {"vmrgew", 1932}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVSX, shift: 3, operands: fieldsXX3, members: []wordName{
		{"xxperm", 26}, {"xsmaxjdp", 144}, {"xsminjdp", 152}, {"xxlorc", 170}, {"xxlnand", 178}, {"xxleqv", 186}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVSX, shift: 2, operands: fieldsXX2, members: []wordName{{"xscvdpspn", 267}, {"xscvspdpn", 331}}},
	{needs: buildcfg.PPCPower8, fixed: primaryVSX, shift: 1, operands: fieldT | 255<<11 | fieldRc, members: []wordName{{"xxspltib", 360}}},
}
