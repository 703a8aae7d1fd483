package jobs

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"fmt"
	"math/big"
)

func publicKeyJob(name string, setup func() func()) Job {
	return Job{Name: "PublicKey/" + name, Reps: 1, Setup: setup}
}

func publicKeyJobs() []Job {
	var list []Job
	add := func(name string, newKey func() crypto.Signer) {
		list = append(list,
			publicKeyJob(name+"Sign", func() func() {
				key, digest := newKey(), text(sha256.Size, 0)
				return func() { Sink.Int = len(sign(key, digest)) }
			}),
			publicKeyJob(name+"Verify", func() func() {
				key, digest := newKey(), text(sha256.Size, 0)
				public, signature := key.Public(), sign(key, digest)
				return func() { require(verify(public, digest, signature), name+" rejects its own signature") }
			}))
	}
	add("P256", func() crypto.Signer { return ecdsaKey(elliptic.P256()) })
	add("P384", func() crypto.Signer { return ecdsaKey(elliptic.P384()) })
	add("P521", func() crypto.Signer { return ecdsaKey(elliptic.P521()) })
	add("Ed25519", func() crypto.Signer { return ed25519.NewKeyFromSeed(text(ed25519.SeedSize, 0)) })
	for _, bits := range []int{2048, 3072, 4096} {
		bits := bits
		add(fmt.Sprint("RSA", bits), func() crypto.Signer { return rsaKey(bits) })
	}
	return list
}

// sign uses PKCS #1 v1.5 for RSA. To Ed25519 the digest is the message.
func sign(key crypto.Signer, digest []byte) []byte {
	hash := crypto.SHA256
	if _, ok := key.(ed25519.PrivateKey); ok {
		hash = 0
	}
	signature, err := key.Sign(rand.Reader, digest, hash)
	Check(err)
	return signature
}

func verify(key crypto.PublicKey, digest, signature []byte) bool {
	switch key := key.(type) {
	case *ecdsa.PublicKey:
		return ecdsa.VerifyASN1(key, digest, signature)
	case *rsa.PublicKey:
		return rsa.VerifyPKCS1v15(key, crypto.SHA256, digest, signature) == nil
	}
	return ed25519.Verify(key.(ed25519.PublicKey), digest, signature)
}

func ecdsaKey(curve elliptic.Curve) crypto.Signer {
	key, err := ecdsa.GenerateKey(curve, rand.Reader)
	Check(err)
	return key
}

// primeGaps holds, by the size of a key, how far its primes lie above the
// numbers that repeat the bytes 0xd5 and 0xe9. A search would take minutes.
var primeGaps = map[int][2]int64{2048: {1450, 184}, 3072: {1096, 326}, 4096: {1378, 2466}}

func rsaKey(bits int) crypto.Signer {
	key := &rsa.PrivateKey{PublicKey: rsa.PublicKey{N: big.NewInt(1), E: 65537}}
	totient := big.NewInt(1)
	for i, fill := range []byte{0xd5, 0xe9} {
		prime := new(big.Int).SetBytes(bytes.Repeat([]byte{fill}, bits/16))
		prime.Add(prime, big.NewInt(primeGaps[bits][i]))
		key.Primes = append(key.Primes, prime)
		key.N.Mul(key.N, prime)
		totient.Mul(totient, new(big.Int).Sub(prime, big.NewInt(1)))
	}
	key.D = new(big.Int).ModInverse(big.NewInt(int64(key.E)), totient)
	key.Precompute()
	return key
}
