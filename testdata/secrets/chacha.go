package main

import (
	"crypto/ecdh"
	"crypto/hpke"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"
	//lint:ignore SA1019 it is the only way to Poly1305 with a key of our choice
	"golang.org/x/crypto/poly1305"
)

func chachaJobs() []job {
	// A secret is a key and then a text.
	secrets := anyBytes(32 + longest)
	keyed := func(name string, f func(key, text []byte)) job {
		return job{"x/crypto/" + name, secrets, whole(func(secret []byte) { f(secret[:32], secret[32:]) })}
	}
	nonce, out := random(100, chacha20.NonceSizeX), make([]byte, longest)
	return []job{
		keyed("ChaCha20", func(key, text []byte) {
			c := must(chacha20.NewUnauthenticatedCipher(key, nonce[:chacha20.NonceSize]))
			for _, n := range lengths {
				c.XORKeyStream(out, text[:n])
			}
		}),
		keyed("Poly1305", func(key, text []byte) {
			for _, n := range lengths {
				poly1305.Sum((*[16]byte)(out), text[:n], (*[32]byte)(key))
			}
		}),
		keyed("ChaCha20-Poly1305", func(key, text []byte) {
			useAEAD(must(chacha20poly1305.New(key)), nonce[:chacha20.NonceSize], text)
			useAEAD(must(chacha20poly1305.NewX(key)), nonce, text[:79])
		}),
		// HPKE reaches the copy that Go vendors, which crypto/tls uses too. Each run has a new key.
		{"ChaCha20-Poly1305 in std", anyBytes(longest), func(text []byte) func() {
			key := must(hpke.DHKEM(ecdh.X25519()).GenerateKey())
			encapsulated, sender, err := hpke.NewSender(key.PublicKey(), hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), nil)
			check(err)
			recipient := must(hpke.NewRecipient(encapsulated, key, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), nil))
			return func() {
				for _, n := range lengths {
					must(recipient.Open(text[:n/8], must(sender.Seal(text[:n/8], text[:n]))))
				}
			}
		}},
	}
}
