package main

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"hash"
	"hash/crc32"
	"hash/maphash"
)

func byteRoutines() {
	seed := maphash.MakeSeed()
	eachPair([]int{1, 7, 8, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 511, 513, 1420, 5000}, func(dst, src []byte) {
		copy(dst, src)
		Sink = bytes.Equal(dst, src)
		Sink = bytes.Compare(dst, src) + bytes.IndexByte(src, 255) + bytes.Count(src, []byte{7})
		for _, n := range []int{2, 4, 8, 16, 17, 32, 64} {
			Sink = bytes.Index(src, dst[max(len(dst)-n, 0):])
		}
		Sink = maphash.Bytes(seed, src)
		subtle.XORBytes(dst, dst, src)
		copy(dst[1:], dst)
		copy(dst, dst[len(dst)/3:])
		clear(dst)
	})
}

func cryptoRoutines() {
	hashes := []hash.Hash{md5.New(), sha1.New(), sha256.New(), sha512.New(), sha3.New256(), crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))}
	eachPair([]int{16, 80, 1424}, func(dst, src []byte) {
		for _, h := range hashes {
			h.Write(src[1:])
			h.Write(src)
			h.Sum(dst[:0])
		}
		block, iv := must(aes.NewCipher(src[:min(len(src), 32)])), src[:aes.BlockSize]
		block.Encrypt(dst, src)
		block.Decrypt(dst, src)
		cipher.NewCTR(block, iv).XORKeyStream(dst, src[1:])
		cipher.NewCBCEncrypter(block, iv).CryptBlocks(dst, src)
		cipher.NewCBCDecrypter(block, iv).CryptBlocks(dst, src)
		gcm := must(cipher.NewGCM(block))
		nonce := src[:gcm.NonceSize()]
		sealed := gcm.Seal(dst[:0], nonce, src[gcm.Overhead():], src)
		must(gcm.Open(sealed[:0], nonce, sealed, src))
	})
	for offset := range 4 {
		key, text := ed25519.NewKeyFromSeed(at(offset, ed25519.SeedSize)), at(offset, 100)
		signature := append(at(offset, ed25519.SignatureSize)[:0], ed25519.Sign(key, text)...)
		Sink = ed25519.Verify(key.Public().(ed25519.PublicKey), text, signature)
	}
}
