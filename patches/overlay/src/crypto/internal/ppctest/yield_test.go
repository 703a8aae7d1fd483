// Copyright 2027 The goppc Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build ppc64.nopower8 && !purego

package ppctest_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	fipsaes "crypto/internal/fips140/aes"
	"crypto/internal/ppctest"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/crc32"
	"internal/bytealg"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"
)

const (
	longInput  = 5<<18 + 3*aes.BlockSize
	mostUnseen = 12 * ppctest.Window // of all its buffers, what a routine may touch before it yields
)

// A longCall passes long input to the named assembly routine, if there is one.
// ci/yield_test.go requires each routine that has a length to be named here.
type longCall struct {
	name, routine string
	// start returns a function to call on consecutive pieces of two equal
	// buffers. What it last returns, and leaves in dst, must not depend on the pieces.
	start func() func(dst, src []byte) []byte
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func hashing[H hash.Hash](create func() H) func() func(dst, src []byte) []byte {
	return func() func(dst, src []byte) []byte {
		h := create()
		return func(_, src []byte) []byte {
			h.Write(src)
			return h.Sum(nil)
		}
	}
}

func writing(create func() func(dst, src []byte)) func() func(dst, src []byte) []byte {
	return func() func(dst, src []byte) []byte {
		f := create()
		return func(dst, src []byte) []byte {
			f(dst, src)
			return nil
		}
	}
}

// scanning is for routines whose result cannot be had in pieces. Their packages test it.
func scanning[T any](f func(a, b []byte) T) func() func(dst, src []byte) []byte {
	return writing(func() func(dst, src []byte) { return func(a, b []byte) { runtime.KeepAlive(f(a, b)) } })
}

func longCalls() []longCall {
	block, iv := must(aes.NewCipher(key[:16])), make([]byte, aes.BlockSize)
	const absent = 0xff
	// Bitsliced AES has its modes in Go.
	withAltiVec := func(routine string) string {
		if fipsaes.BatchSize > aes.BlockSize {
			return ""
		}
		return routine
	}
	return []longCall{
		{"CRC-32", "crc32.ppcUpdate", hashing(crc32.NewIEEE)},
		{"CRC-32C", "crc32.ppcUpdate", hashing(func() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) })},
		{"SHA-1", "sha1.blockPPC", hashing(sha1.New)},
		{"SHA-256", "sha256.blockPOWER", hashing(sha256.New)},
		{"SHA-512", "sha512.blockPOWER", hashing(sha512.New)},
		{"SHA-3", "", hashing(sha3.New224)},
		{"SHAKE", "", writing(func() func(dst, src []byte) {
			h := sha3.NewSHAKE128()
			return func(dst, _ []byte) { h.Read(dst) }
		})},
		{"CTR", withAltiVec("aes.ctr32Asm"), writing(func() func(dst, src []byte) { return cipher.NewCTR(block, iv).XORKeyStream })},
		{"CBC encryption", withAltiVec("aes.cbcEncryptAsm"), writing(func() func(dst, src []byte) { return cipher.NewCBCEncrypter(block, iv).CryptBlocks })},
		{"CBC decryption", withAltiVec("aes.cbcDecryptAsm"), writing(func() func(dst, src []byte) { return cipher.NewCBCDecrypter(block, iv).CryptBlocks })},
		{"GHASH", "gcm.ghashAsm", scanning(func(_, data []byte) []byte { return must(cipher.NewGCM(block)).Seal(nil, nonce, nil, data) })},
		{"ChaCha20", "chacha20.chaCha20_ctr32_vsx", writing(func() func(dst, src []byte) {
			return must(chacha20.NewUnauthenticatedCipher(key, nonce)).XORKeyStream
		})},
		{"Poly1305", "poly1305.update", scanning(func(_, data []byte) []byte { return must(chacha20poly1305.New(key)).Seal(nil, nonce, nil, data) })},
		{"BLAKE2s", "blake2s.hashBlocksPPC", func() func(dst, src []byte) []byte {
			var h [8]uint32
			var c [2]uint32
			return func(_, src []byte) []byte {
				ppctest.BLAKE2sBlocks(&h, &c, 0, src[:len(src)&^63])
				return fmt.Append(nil, h, c)
			}
		}},
		{"XORBytes", "subtle.xorBytes", writing(func() func(dst, src []byte) {
			return func(dst, src []byte) { subtle.XORBytes(dst, src, dst) }
		})},
		{"Equal", "bytealg.cmpstring", scanning(bytes.Equal)},
		{"Compare", "bytealg.cmpstring", scanning(bytes.Compare)},
		{"Count", "bytealg.CountString", scanning(func(a, _ []byte) int { return bytealg.Count(a, 1) })},
		{"IndexByte", "bytealg.IndexByteString", scanning(func(a, _ []byte) int { return bytes.IndexByte(a, absent) })},
		{"Index", "bytealg.IndexString", scanning(func(a, _ []byte) int { return bytealg.Index(a, []byte{1, absent}) })},
	}
}

// wired returns a copy of data, and a function that sets the tripwires in it.
func wired(t *testing.T, data []byte, misalign int) (buffer []byte, arm func()) {
	all := must(syscall.Mmap(-1, 0, len(data)+3*ppctest.Window, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON))
	t.Cleanup(func() { syscall.Munmap(all) })
	buffer = all[-uintptr(unsafe.Pointer(&all[0]))%ppctest.Window:][misalign:][:len(data)]
	copy(buffer, data)
	return buffer, func() { must(0, syscall.Mprotect(all, syscall.PROT_NONE)) }
}

// A sigaction is the kernel's.
type sigaction struct{ handler, flags, restorer, mask uintptr }

func setSIGSEGV(action sigaction) (old sigaction) {
	if _, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGSEGV), uintptr(unsafe.Pointer(&action)), uintptr(unsafe.Pointer(&old)), 8, 0, 0); errno != 0 {
		panic(errno)
	}
	return old
}

func TestPPCLongCallsYield(t *testing.T) {
	// No stretch repeats another, and no byte has its top bit set.
	var data []byte
	for x := uint64(1); len(data) < longInput; x = x*6364136223846793005 + 1 {
		data = binary.BigEndian.AppendUint64(data, x&0x7f7f7f7f7f7f7f7f)
	}
	for _, call := range longCalls() {
		t.Run(call.name, func(t *testing.T) {
			dst, armDst := wired(t, data, 3)
			src, armSrc := wired(t, data, 8)
			whole := call.start()
			armDst()
			armSrc()
			const saSiginfo, saOnstack = 0x4, 0x8000000
			defer setSIGSEGV(setSIGSEGV(sigaction{handler: ppctest.Tripwire(), flags: saSiginfo | saOnstack, mask: ^uintptr(0)}))
			ppctest.Trips.Run, ppctest.Trips.Longest = 0, 0
			got := whole(dst, src)
			trips := ppctest.Trips

			if unseen := trips.Longest * ppctest.Window; unseen == 0 || unseen > mostUnseen {
				t.Errorf("went through %d KB without yielding; the limit is %d", unseen>>10, mostUnseen>>10)
			}
			_, routine, _ := strings.Cut(call.routine, ".")
			if ran := runtime.FuncForPC(trips.PC).Name(); !strings.HasSuffix(ran, routine) {
				t.Errorf("ran %s, not %s", ran, call.routine)
			}

			const piece = 16 << 10
			var want []byte
			wantDst, inPieces := bytes.Clone(data), call.start()
			for i := 0; i < len(data); i += piece {
				end := min(i+piece, len(data))
				want = inPieces(wantDst[i:end], data[i:end])
			}
			if !bytes.Equal(got, want) || !bytes.Equal(dst, wantDst) {
				t.Error("one call and many short ones give different results")
			}
		})
	}
}

// These routines yield beneath or within a frame written in assembly, which the collector must be able to scan.
func TestPPCLongCallsUnderCollection(t *testing.T) {
	aead := must(chacha20poly1305.New(key))
	msg, same := make([]byte, longInput), make([]byte, longInput)
	sealed, tag := aead.Seal(nil, nonce, msg[:1<<17], nil), aead.Seal(nil, nonce, nil, msg)
	for name, agrees := range map[string]func() bool{
		"ChaCha20": func() bool { return bytes.Equal(aead.Seal(nil, nonce, msg[:1<<17], nil), sealed) },
		"Poly1305": func() bool { return bytes.Equal(aead.Seal(nil, nonce, nil, msg), tag) },
		"Equal":    func() bool { return bytes.Equal(msg, same) },
	} {
		var collected atomic.Bool
		go func() {
			for range 5 {
				runtime.GC()
			}
			collected.Store(true)
		}()
		for !collected.Load() {
			if !agrees() {
				t.Fatalf("%s: a wrong result", name)
			}
		}
	}
}
