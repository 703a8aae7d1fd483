package main

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// rsaJobs takes a list of keys for each size, with commas between them. A key
// is its two primes in hexadecimal, since finding primes here would take long.
func rsaJobs(lists []string) []job {
	var jobs []job
	for _, list := range lists {
		var keys [][]byte
		for key := range strings.SplitSeq(list, ",") {
			keys = append(keys, expand(must(hex.DecodeString(key))))
		}
		size := len(keys[0])
		// A secret is a key and then an input. Each message goes with the next key.
		operation := func(name string, input func(key *rsa.PublicKey, message []byte) []byte, f func(key *rsa.PrivateKey, input []byte)) job {
			secrets := func() [][]byte {
				var secrets [][]byte
				for i, message := range anyBytes(sha256.Size)() {
					key := keys[i%len(keys)]
					secrets = append(secrets, slices.Concat(key, input(&rsaKey(key).PublicKey, message)))
				}
				return secrets
			}
			return job{fmt.Sprintf("RSA-%d/%s", 8*size/keyParts, name), secrets, func(secret []byte) func() {
				key := rsaKey(secret[:size])
				key.Precompute()
				return func() { f(key, secret[size:]) }
			}}
		}
		digest := func(_ *rsa.PublicKey, message []byte) []byte { return message }
		jobs = append(jobs,
			operation("PSS", digest, func(key *rsa.PrivateKey, digest []byte) {
				must(rsa.SignPSS(rand.Reader, key, crypto.SHA256, digest, nil))
			}),
			operation("PKCS #1 v1.5 signature", digest, func(key *rsa.PrivateKey, digest []byte) {
				must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest))
			}),
			operation("OAEP", func(key *rsa.PublicKey, message []byte) []byte {
				return must(rsa.EncryptOAEP(sha256.New(), rand.Reader, key, message, nil))
			}, func(key *rsa.PrivateKey, ciphertext []byte) {
				must(rsa.DecryptOAEP(sha256.New(), nil, key, ciphertext, nil))
			}),
			operation("PKCS #1 v1.5 session key", sessionKey, func(key *rsa.PrivateKey, ciphertext []byte) {
				//lint:ignore SA1019 TLS 1.2 still uses it
				check(rsa.DecryptPKCS1v15SessionKey(nil, key, ciphertext, make([]byte, sha256.Size)))
			}),
		)
	}
	return jobs
}

// sessionKey encrypts a random message properly. For the two extreme messages it
// returns the ciphertexts of 0 and −1, whose padding is wrong.
func sessionKey(key *rsa.PublicKey, message []byte) []byte {
	switch ciphertext := make([]byte, key.Size()); {
	case slices.Max(message) == 0:
		return ciphertext
	case slices.Min(message) == 0xff:
		return new(big.Int).Sub(key.N, big.NewInt(1)).FillBytes(ciphertext)
	}
	//lint:ignore SA1019 TLS 1.2 still uses it
	return must(rsa.EncryptPKCS1v15(rand.Reader, key, message))
}

const publicExponent = 65537

// expand returns n, d, p, q, dP, dQ and qInv for two primes, each as wide as n.
// What math/big allocates here depends on the primes, so a run cannot do it.
func expand(primes []byte) []byte {
	p, q := new(big.Int).SetBytes(primes[:len(primes)/2]), new(big.Int).SetBytes(primes[len(primes)/2:])
	p1, q1 := new(big.Int).Sub(p, big.NewInt(1)), new(big.Int).Sub(q, big.NewInt(1))
	d := new(big.Int).ModInverse(big.NewInt(publicExponent), new(big.Int).Mul(p1, q1))
	var key []byte
	for _, n := range []*big.Int{new(big.Int).Mul(p, q), d, p, q, new(big.Int).Mod(d, p1), new(big.Int).Mod(d, q1), new(big.Int).ModInverse(q, p)} {
		key = append(key, n.FillBytes(make([]byte, len(primes)))...)
	}
	return key
}

const keyParts = 7

// rsaKey reads what expand returns.
func rsaKey(expanded []byte) *rsa.PrivateKey {
	var n []*big.Int
	for part := range slices.Chunk(expanded, len(expanded)/keyParts) {
		n = append(n, new(big.Int).SetBytes(part))
	}
	return &rsa.PrivateKey{
		PublicKey:   rsa.PublicKey{N: n[0], E: publicExponent},
		D:           n[1],
		Primes:      n[2:4],
		Precomputed: rsa.PrecomputedValues{Dp: n[4], Dq: n[5], Qinv: n[6]},
	}
}
