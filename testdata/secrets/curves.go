package main

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"math/big"
)

func curveJobs() []job {
	p224 := elliptic.P224()
	jobs := []job{
		// crypto/ecdh lacks this curve.
		{"P-224/ECDH", scalars(p224, new(big.Int)), whole(func(secret []byte) {
			//lint:ignore SA1019 see above
			p224.ScalarBaseMult(secret)
			//lint:ignore SA1019 see above
			p224.ScalarMult(p224.Params().Gx, p224.Params().Gy, secret)
		})},
		ecdhJob("P-256", ecdh.P256(), scalars(elliptic.P256(), new(big.Int))),
		ecdhJob("P-384", ecdh.P384(), scalars(elliptic.P384(), new(big.Int))),
		ecdhJob("P-521", ecdh.P521(), scalars(elliptic.P521(), new(big.Int))),
		ecdhJob("X25519", ecdh.X25519(), anyBytes(32)),
		{"Ed25519/sign", anyBytes(ed25519.SeedSize + 64), whole(func(secret []byte) {
			ed25519.Sign(ed25519.NewKeyFromSeed(secret[:ed25519.SeedSize]), secret[ed25519.SeedSize:])
		})},
	}
	for _, curve := range []elliptic.Curve{p224, elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		// An ECDSA key is a big.Int, which shows how many bytes it has. So these all have the top bit set.
		floor := new(big.Int).Lsh(big.NewInt(1), uint(curve.Params().N.BitLen()-1))
		jobs = append(jobs, job{curve.Params().Name + "/ECDSA", scalars(curve, floor), whole(func(secret []byte) {
			must(ecdsa.SignASN1(rand.Reader, must(ecdsa.ParseRawPrivateKey(curve, secret)), secret))
		})})
		if *thorough {
			jobs = append(jobs, job{curve.Params().Name + "/ECDSA, RFC 6979", scalars(curve, floor), func(secret []byte) func() {
				key := must(ecdsa.ParseRawPrivateKey(curve, secret))
				return func() { must(key.Sign(nil, secret[:crypto.SHA224.Size()], crypto.SHA224)) }
			}})
		}
	}
	return jobs
}

// ecdhJob derives a public key and a shared secret.
func ecdhJob(name string, curve ecdh.Curve, secrets func() [][]byte) job {
	var peer *ecdh.PublicKey
	return job{name + "/ECDH", secrets, func(secret []byte) func() {
		if peer == nil {
			peer = must(curve.NewPrivateKey(secrets()[1])).PublicKey()
		}
		return func() { must(must(curve.NewPrivateKey(secret)).ECDH(peer)) }
	}}
}

// scalars returns private keys above floor: random ones, and those at both
// ends of the range, where additions meet infinity or equal points.
func scalars(curve elliptic.Curve, floor *big.Int) func() [][]byte {
	return func() [][]byte {
		order := curve.Params().N
		size := (order.BitLen() + 7) / 8
		span := new(big.Int).Sub(order, floor)
		offsets := []*big.Int{big.NewInt(1), big.NewInt(-1)}
		if *thorough {
			for _, n := range []int64{2, 6, 16, 18, 32, 64} {
				offsets = append(offsets, big.NewInt(n), big.NewInt(-n))
			}
			power := new(big.Int).Lsh(big.NewInt(1), uint(span.BitLen()-1))
			offsets = append(offsets, power, new(big.Int).Sub(power, big.NewInt(1)))
		}
		var secrets [][]byte
		add := func(n *big.Int) {
			secrets = append(secrets, n.Add(n.Mod(n, span), floor).FillBytes(make([]byte, size)))
		}
		for _, b := range randoms(size) {
			add(new(big.Int).SetBytes(b))
		}
		for _, n := range offsets {
			add(n)
		}
		return secrets
	}
}
