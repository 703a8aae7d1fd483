package wycheproof

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/x509"
	"math/big"
	"testing"
)

func publicKey[Key any](t *testing.T, g group) Key {
	key, err := x509.ParsePKIXPublicKey(g.PublicKeyDer)
	check(t, err)
	return key.(Key)
}

func TestECDSA(t *testing.T) {
	run(t, func(t *testing.T, g group) trial {
		key := publicKey[*ecdsa.PublicKey](t, g)
		return func(v vector) error { return accepted(ecdsa.VerifyASN1(key, g.Sha.sum(v.Msg), v.Sig)) }
	}, "ecdsa_secp224r1_sha224", "ecdsa_secp256r1_sha256", "ecdsa_secp256r1_sha512", "ecdsa_secp384r1_sha384", "ecdsa_secp521r1_sha512")
}

func TestEd25519(t *testing.T) {
	run(t, func(t *testing.T, g group) trial {
		key := publicKey[ed25519.PublicKey](t, g)
		return func(v vector) error { return accepted(ed25519.Verify(key, v.Msg, v.Sig)) }
	}, "ed25519")
}

func TestECDH(t *testing.T) {
	// crypto/ecdh lacks this curve.
	p224 := elliptic.P224()
	run(t, each(func(v vector) error {
		peer, err := ecdsa.ParseUncompressedPublicKey(p224, v.Public)
		if err != nil {
			return err
		}
		//lint:ignore SA1019 see above
		x, _ := p224.ScalarMult(peer.X, peer.Y, v.Private)
		return same(x.FillBytes(make([]byte, 28)), v.Shared)
	}), "ecdh_secp224r1_ecpoint")
	run(t, agree(ecdh.P256(), 32), "ecdh_secp256r1_ecpoint")
	run(t, agree(ecdh.P384(), 48), "ecdh_secp384r1_ecpoint")
	run(t, agree(ecdh.P521(), 66), "ecdh_secp521r1_ecpoint")
}

func TestX25519(t *testing.T) { run(t, agree(ecdh.X25519(), 32), "x25519") }

func agree(curve ecdh.Curve, keySize int) func(*testing.T, group) trial {
	return each(func(v vector) error {
		peer, err := curve.NewPublicKey(v.Public)
		if err != nil {
			return err
		}
		key, err := curve.NewPrivateKey(new(big.Int).SetBytes(v.Private).FillBytes(make([]byte, keySize)))
		if err != nil {
			return err
		}
		shared, err := key.ECDH(peer)
		if err != nil {
			return err
		}
		return same(shared, v.Shared)
	})
}
