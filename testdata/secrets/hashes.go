package main

import (
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"hash"

	"golang.org/x/crypto/blake2s"
)

func hashJobs() []job {
	// A secret is a key and then a text.
	keyed := func(name string, newHash func(key []byte) hash.Hash) job {
		return job{name, anyBytes(32 + longest), whole(func(secret []byte) {
			h := newHash(secret[:32])
			for _, n := range lengths {
				h.Write(secret[32:][:n])
				h.Sum(nil)
			}
		})}
	}
	mac := func(name string, newHash func() hash.Hash) job {
		return keyed("HMAC/"+name, func(key []byte) hash.Hash { return hmac.New(newHash, key) })
	}
	return []job{
		mac("SHA-1", sha1.New),
		mac("SHA-256", sha256.New),
		mac("SHA-512", sha512.New),
		mac("SHA3-256", func() hash.Hash { return sha3.New256() }),
		keyed("x/crypto/BLAKE2s", func(key []byte) hash.Hash { return must(blake2s.New256(key)) }),
	}
}
