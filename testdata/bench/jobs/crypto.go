package jobs

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/tls"
	"hash/crc32"
)

var packets = []shape{{16, 0}, {64, 0}, {200, 0}, {576, 0}, {1391, 0}, {1391, 3}, {16 << 10, 0}}

func overPackets(name string, setup func(shape) func()) []Job {
	return sized("Crypto/"+name, 4000, packets, setup)
}

func cryptoJobs() []Job {
	var list []Job
	add := func(jobs []Job) { list = append(list, jobs...) }

	gcm := func(key []byte) (cipher.AEAD, error) { return cipher.NewGCM(newAES(key)) }
	add(AEAD("AES128GCM", 16, gcm))
	add(AEAD("AES256GCM", 32, gcm))
	key, iv := text(16, 0), text(aes.BlockSize, 0)
	add(overPackets("AES128CTR", func(s shape) func() {
		b, stream := text(s.n, s.off), cipher.NewCTR(newAES(key), iv)
		return func() { stream.XORKeyStream(b, b) }
	}))
	cbc := func(name string, newMode func(cipher.Block, []byte) cipher.BlockMode) {
		blocks := []shape{{16, 0}, {64, 0}, {208, 0}, {576, 0}, {1392, 0}, {1392, 3}, {16 << 10, 0}}
		add(sized("Crypto/AES128CBC"+name, 4000, blocks, func(s shape) func() {
			b, mode := text(s.n, s.off), newMode(newAES(key), iv)
			return func() { mode.CryptBlocks(b, b) }
		}))
	}
	cbc("Encrypt", cipher.NewCBCEncrypter)
	cbc("Decrypt", cipher.NewCBCDecrypter)

	add(Hash("MD5", func(b []byte) int { return int(md5.Sum(b)[0]) }))
	add(Hash("SHA1", func(b []byte) int { return int(sha1.Sum(b)[0]) }))
	add(Hash("SHA256", func(b []byte) int { return int(sha256.Sum256(b)[0]) }))
	add(Hash("SHA512", func(b []byte) int { return int(sha512.Sum512(b)[0]) }))
	add(Hash("CRC32", func(b []byte) int { return int(crc32.ChecksumIEEE(b)) }))
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	add(Hash("CRC32C", func(b []byte) int { return int(crc32.Checksum(b, castagnoli)) }))

	add(tlsRecords("TLSAES128GCM", tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256))
	add(tlsRecords("TLSChaCha20Poly1305", tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256))
	return list
}

func newAES(key []byte) cipher.Block {
	block, err := aes.NewCipher(key)
	Check(err)
	return block
}

// Hash returns the jobs that sum packets.
func Hash(name string, sum func([]byte) int) []Job {
	return overPackets(name, func(s shape) func() {
		b := text(s.n, s.off)
		return func() { Sink.Int = sum(b) }
	})
}

// AEAD returns the jobs that seal and open packets with a cipher.
func AEAD(name string, keySize int, newAEAD func(key []byte) (cipher.AEAD, error)) []Job {
	aead, err := newAEAD(text(keySize, 0))
	Check(err)
	nonce, header := text(aead.NonceSize(), 0), text(13, 0)
	room := func(s shape) []byte { return place(s.n+aead.Overhead(), s.off)[:0] }
	seal := overPackets(name+"Seal", func(s shape) func() {
		plain, out := text(s.n, s.off), room(s)
		return func() { aead.Seal(out, nonce, plain, header) }
	})
	open := overPackets(name+"Open", func(s shape) func() {
		sealed, out := aead.Seal(room(s), nonce, text(s.n, 0), header), room(s)
		return func() {
			_, err := aead.Open(out, nonce, sealed, header)
			Check(err)
		}
	})
	return append(seal, open...)
}
