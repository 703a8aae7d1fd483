package main

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"log"
	"slices"
)

// lengths reach the tails and the wide loops of each mode.
var lengths = []int{1, 16, 17, 48, 79, 128, 255, 600, longest}

const longest = 1391

func aesJobs() []job {
	var jobs []job
	for _, size := range []int{16, 24, 32} {
		name := fmt.Sprintf("AES-%d/", 8*size)
		// A secret is a key and then a text.
		secrets := anyBytes(size + longest)
		iv, out := random(100, aes.BlockSize), make([]byte, longest)
		mode := func(mode string, f func(b cipher.Block, text []byte)) job {
			return job{name + mode, secrets, func(secret []byte) func() {
				b := must(aes.NewCipher(secret[:size]))
				return func() { f(b, secret[size:]) }
			}}
		}
		blocks := func(m cipher.BlockMode, text []byte) {
			for _, n := range lengths {
				m.CryptBlocks(out, text[:n&^15])
			}
		}
		stream := func(s cipher.Stream, text []byte) {
			for _, n := range lengths {
				s.XORKeyStream(out, text[:n])
			}
		}
		jobs = append(jobs,
			job{name + "key schedule", secrets, whole(func(secret []byte) { must(aes.NewCipher(secret[:size])) })},
			mode("encrypt", func(b cipher.Block, text []byte) { b.Encrypt(out, text) }),
			mode("decrypt", func(b cipher.Block, text []byte) { b.Decrypt(out, text) }),
			mode("CBC", func(b cipher.Block, text []byte) {
				blocks(cipher.NewCBCEncrypter(b, iv), text)
				blocks(cipher.NewCBCDecrypter(b, iv), text)
			}),
			mode("CTR", func(b cipher.Block, text []byte) { stream(cipher.NewCTR(b, iv), text) }),
			mode("CFB and OFB", func(b cipher.Block, text []byte) {
				//lint:ignore SA1019 deprecated modes are still in use
				for _, s := range []cipher.Stream{cipher.NewCFBEncrypter(b, iv), cipher.NewCFBDecrypter(b, iv), cipher.NewOFB(b, iv)} {
					s.XORKeyStream(out, text[:79])
				}
			}),
			mode("GCM", func(b cipher.Block, text []byte) { useAEAD(must(cipher.NewGCM(b)), iv[:12], text) }),
		)
		if size > 16 && !*thorough {
			continue
		}
		jobs = append(jobs,
			mode("GCM, other sizes", func(b cipher.Block, text []byte) {
				for _, n := range []int{1, 8, 16, 60} {
					useAEAD(must(cipher.NewGCMWithNonceSize(b, n)), random(100, n), text[:255])
				}
				useAEAD(must(cipher.NewGCMWithTagSize(b, 12)), iv[:12], text[:255])
			}),
			mode("GCM, random nonce", func(b cipher.Block, text []byte) { useAEAD(must(cipher.NewGCMWithRandomNonce(b)), nil, text[:255]) }),
			// For a Block that it does not know, crypto/cipher has its own GCM.
			mode("GCM, wrapped block", func(b cipher.Block, text []byte) {
				useAEAD(must(cipher.NewGCM(struct{ cipher.Block }{b})), iv[:12], text[:79])
			}),
			mode("GHASH", func(b cipher.Block, text []byte) {
				gcm := must(cipher.NewGCM(b))
				for _, n := range lengths {
					gcm.Seal(out[:0], iv[:12], nil, text[:n])
				}
			}),
			counterJob(name, size),
		)
	}
	return jobs
}

// useAEAD seals parts of text, and opens each as it is and with a wrong tag.
func useAEAD(aead cipher.AEAD, nonce, text []byte) {
	for _, n := range lengths {
		if n > len(text) {
			break
		}
		sealed := aead.Seal(nil, nonce, text[:n], text[:n/8])
		must(aead.Open(nil, nonce, sealed, text[:n/8]))
		// Which bytes of the tag are wrong is a secret too.
		tag := sealed[len(sealed)-12:]
		for i := range tag {
			tag[i] ^= text[i]
		}
		tag[len(tag)-1] ^= ^text[len(tag)-1] & 1
		if _, err := aead.Open(nil, nonce, sealed, text[:n/8]); err == nil {
			log.Fatal("a forgery was opened")
		}
	}
}

// Unless a nonce has 12 bytes, GCM's first counter is a hash under the key, and
// so a secret. counterJob picks nonces for which it carries and wraps.
func counterJob(prefix string, size int) job {
	secrets := func() [][]byte {
		var secrets [][]byte
		for seed, counter := range []uint64{0x12345678, 0, 0xfe, 0xfffd, 1<<32 - 1, 1<<32 - 2, 1<<32 - 7, 1<<64 - 3} {
			key, hashKey := random(seed, size), make([]byte, aes.BlockSize)
			b := must(aes.NewCipher(key))
			b.Encrypt(hashKey, hashKey)
			// counter = (nonce·H + length)·H
			inverse := element{binary.BigEndian.Uint64(hashKey), binary.BigEndian.Uint64(hashKey[8:])}.inverse()
			sum := element{0, counter}.times(inverse)
			sum[1] ^= 8 * aes.BlockSize
			nonce := must(binary.Append(nil, binary.BigEndian, sum.times(inverse)))
			// The tag of no text is the first counter, encrypted.
			tag := must(cipher.NewGCMWithNonceSize(b, len(nonce))).Seal(nil, nonce, nil, nil)
			if b.Decrypt(tag, tag); binary.BigEndian.Uint64(tag[8:]) != counter {
				log.Fatalf("the counter is %x, not %x", tag, counter)
			}
			secrets = append(secrets, slices.Concat(key, nonce))
		}
		return secrets
	}
	return job{prefix + "GCM, counter wraps", secrets, whole(func(secret []byte) {
		gcm := must(cipher.NewGCMWithNonceSize(must(aes.NewCipher(secret[:size])), aes.BlockSize))
		useAEAD(gcm, secret[size:], make([]byte, 255))
	})}
}

// An element of GHASH's field has the coefficient of x⁰ in its first bit.
type element [2]uint64

func (a element) times(b element) (product element) {
	for i := range 128 {
		if a[i/64]<<(i%64)>>63 != 0 {
			product = element{product[0] ^ b[0], product[1] ^ b[1]}
		}
		b = element{b[0]>>1 ^ b[1]&1*0xe1<<56, b[1]>>1 | b[0]<<63}
	}
	return product
}

// inverse raises a to the power of 2¹²⁸ − 2.
func (a element) inverse() element {
	power := element{1 << 63}
	for range 127 {
		a = a.times(a)
		power = power.times(a)
	}
	return power
}
