// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// guardsSource is linked as a program that holds glibc. On the e5500, each
// function whose name starts with "safe" has guarded instructions and no others
// that it lacks, and each that starts with "fault" has an illegal one.
const guardsSource = elfV1 + `
	.section .note.ABI-tag,"a",@note
	.long 4, 16, 1, 0x474e5500, 0, 3, 2, 0

	.data
	.p2align 3
hwcap:	.quad 0
hwcap2:	.quad 0
other:	.quad 0

	.macro ADDR reg, name
	addis \reg,2,\name@toc@ha
	addi \reg,\reg,\name@toc@l
	.endm
	.macro LOAD reg, name
	ADDR \reg,\name
	ld \reg,0(\reg)
	.endm
	.macro UNLESS_ALTIVEC label
	lwz 9,-0x7068(13)
	andis. 9,9,0x1000
	beq \label
	.endm
	.macro VECTOR name
	FUNC \name
	vor 0,0,0
	blr
	END \name
	.endm
	.macro IFUNC name, fast, also:vararg
	FUNC \name
	.type \name,@gnu_indirect_function
	LOAD 9,hwcap
	LOAD 10,hwcap2
	ADDR 3,\fast
	\also
	andis. 9,9,0x1000
	bnelr
	andis. 10,10,0x8000
	bnelr
	ADDR 3,plain
	blr
	END \name
	.data
	.quad \name
	.endm

	FUNC _start
	blr
	END _start
	FUNC plain
	blr
	END plain
	FUNC abort
1:	b 1b
	END abort

	FUNC safeSetjmp
	LOAD 6,hwcap
	andis. 6,6,0x1000
	beq 1f
	addi 5,3,320
	andi. 6,5,15
	mfvrsave 0
1:	blr
	END safeSetjmp

	FUNC safeSystemCall
	mr 31,13
	bl plain
	ld 9,-0x7068(31)
	andis. 9,9,0x10
	bne 1f
	bl abort
	nop
1:	scv 0
	blr
	END safeSystemCall

	FUNC safeSecondWord
	LOAD 9,hwcap2
	rldicr 9,9,0,32
	cmpdi 7,9,0
	mcrf 3,7
	bl plain
	beqlr 3
	vcipher 0,0,0
	blr
	END safeSecondWord

	FUNC caller
	UNLESS_ALTIVEC 1f
	b safeCallee
1:	UNLESS_ALTIVEC 1f
	b faultCalledBothWays
1:	b faultCalledBothWays
	END caller
	VECTOR safeCallee
	VECTOR faultCalledBothWays

	IFUNC i1, safeVariant
	FUNC safeVariant
	bl safeHelper
	vor 0,0,0
	blr
	END safeVariant
	VECTOR safeHelper

	IFUNC i2, faultInData
	VECTOR faultInData
	.data
	.byte 1
	.quad faultInData
	.p2align 3

	IFUNC i3, faultStored, std 3,0(4)
	VECTOR faultStored

	IFUNC i4, faultAddressTaken
	VECTOR faultAddressTaken
	IFUNC i5, faultAddressInHalves
	VECTOR faultAddressInHalves
	FUNC taker
	ADDR 3,faultAddressTaken
	ld 4,40(1)
	addi 4,4,faultAddressInHalves@toc@l
	blr
	END taker

	IFUNC i6, faultChosenAnyway, beqlr 7
	VECTOR faultChosenAnyway

	IFUNC i7, faultFallenInto
	FUNC faller
	li 3,0
	END faller
	VECTOR faultFallenInto

	VECTOR faultUnused

	FUNC faultOtherVariable
	LOAD 9,other
	andis. 9,9,0x1000
	beqlr
	vor 0,0,0
	blr
	END faultOtherVariable

	FUNC faultWrongBit
	lwz 9,-0x7068(13)
	andis. 9,9,0x0800
	beqlr
	vor 0,0,0
	blr
	END faultWrongBit

	FUNC faultWrongSide
	UNLESS_ALTIVEC 1f
	blr
1:	vor 0,0,0
	blr
	END faultWrongSide

	FUNC faultOverwritten
	lwz 9,-0x7068(13)
	ldux 3,9,4
	andis. 9,9,0x1000
	beqlr
	vor 0,0,0
	blr
	END faultOverwritten

	FUNC faultAcrossCall
	lwz 9,-0x7068(13)
	andis. 9,9,0x1000
	bl plain
	beqlr
	vor 0,0,0
	blr
	END faultAcrossCall

	FUNC faultSecondTime
	lwz 9,-0x7068(13)
1:	andis. 0,9,0x1000
	beq 2f
	vor 0,0,0
2:	mr 9,3
	bdnz 1b
	blr
	END faultSecondTime

	FUNC faultBySwitch
	bne 7,1f
	bctr
3:	.long 1f - 3b, 2f - 3b
1:	UNLESS_ALTIVEC 4f
2:	vor 0,0,0
4:	blr
	END faultBySwitch

	FUNC safeBesideSwitch
	ADDR 4,3f
	bctr
3:	.long 1f - 3b
1:	UNLESS_ALTIVEC 4f
	vor 0,0,0
4:	blr
	END safeBesideSwitch

	FUNC faultByLabel
	ADDR 4,2f
	std 4,0(3)
	ld 4,0(3)
	mtctr 4
	bnectr 7
	UNLESS_ALTIVEC 1f
2:	vor 0,0,0
1:	blr
	END faultByLabel

	FUNC faultByUnknownJump
	add 3,3,4
	mtctr 3
	bnectr 7
	UNLESS_ALTIVEC 1f
	vor 0,0,0
1:	blr
	END faultByUnknownJump

	FUNC faultInHandler
	UNLESS_ALTIVEC 1f
	bctrl
	nop
	vor 0,0,0
1:	blr
	END faultInHandler

	FUNC faultFromOutside
	UNLESS_ALTIVEC 1f
.Lside:	vor 0,0,0
1:	blr
	END faultFromOutside
	FUNC outside
	b .Lside
	END outside

	FUNC faultOwnTransaction
	tbegin. 0
	blr
	END faultOwnTransaction

	FUNC safeButForThe970
	UNLESS_ALTIVEC 1f
	vor 0,0,0
	isel 3,3,4,0
1:	blr
	END safeButForThe970
`

// functionsIn audits a file, and returns the functions with illegal and with guarded instructions.
func functionsIn(t *testing.T, cpu, file string) (illegal, guarded []string) {
	t.Helper()
	var out bytes.Buffer
	run([]string{"-json", "-cpu", cpu, file}, &out, os.Stderr)
	var r report
	if err := json.Unmarshal(out.Bytes(), &r); err != nil {
		t.Fatal(err)
	}
	names := func(list []*finding) (names []string) {
		for _, f := range list {
			for _, u := range f.Functions {
				names = append(names, u.Name)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	return names(r.Illegal), names(r.Guarded)
}

func TestPPCAuditGuards(t *testing.T) {
	named := func(prefix string) (names []string) {
		for word := range strings.FieldsSeq(strings.ReplaceAll(guardsSource, ",", " ")) {
			if strings.HasPrefix(word, prefix) && !strings.Contains(word, "@") {
				names = append(names, word)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	c := filepath.Join(linkC(t, guardsSource), "c")
	illegal, guarded := functionsIn(t, "e5500", c)
	if !slices.Equal(illegal, named("fault")) || !slices.Equal(guarded, named("safe")) {
		t.Errorf("illegal %q\nwant    %q\nguarded %q\nwant    %q", illegal, named("fault"), guarded, named("safe"))
	}
	for _, cpu := range []string{"ppc970", "generic"} {
		if illegal, _ := functionsIn(t, cpu, c); !slices.Contains(illegal, "safeButForThe970") || slices.Contains(illegal, "safeVariant") {
			t.Errorf("illegal on %s: %q", cpu, illegal)
		}
	}
	// With another C library, the thread's block holds something else.
	other := filepath.Join(linkC(t, strings.Replace(guardsSource, ".note.ABI-tag", ".note.other", 1)), "c")
	if _, guarded := functionsIn(t, "e5500", other); guarded != nil {
		t.Errorf("guarded without glibc: %q", guarded)
	}
}
