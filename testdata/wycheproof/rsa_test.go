package wycheproof

import (
	"crypto"
	"crypto/rsa"
	"crypto/x509"
	"testing"
)

func TestRSAVerify(t *testing.T) {
	run(t, func(t *testing.T, g group) trial {
		key := publicKey[*rsa.PublicKey](t, g)
		return func(v vector) error { return rsa.VerifyPKCS1v15(key, g.Sha.Hash, g.Sha.sum(v.Msg), v.Sig) }
	}, "rsa_signature_2048_sha256", "rsa_signature_3072_sha384", "rsa_signature_4096_sha512", "rsa_signature_8192_sha256")
	run(t, func(t *testing.T, g group) trial {
		key, options := publicKey[*rsa.PublicKey](t, g), &rsa.PSSOptions{SaltLength: g.SLen}
		return func(v vector) error { return rsa.VerifyPSS(key, g.Sha.Hash, g.Sha.sum(v.Msg), v.Sig, options) }
	}, "rsa_pss_2048_sha256_mgf1_32", "rsa_pss_3072_sha256_mgf1_32", "rsa_pss_4096_sha512_mgf1_64")
}

func privateKey(t *testing.T, g group) *rsa.PrivateKey {
	key, err := x509.ParsePKCS8PrivateKey(g.PrivateKeyPkcs8)
	check(t, err)
	return key.(*rsa.PrivateKey)
}

func TestRSASign(t *testing.T) {
	run(t, func(t *testing.T, g group) trial {
		key := privateKey(t, g)
		return func(v vector) error {
			signature, err := key.Sign(nil, g.Sha.sum(v.Msg), g.Sha.Hash)
			if err != nil {
				return err
			}
			return same(signature, v.Sig)
		}
	}, "rsa_pkcs1_1024_sig_gen", "rsa_pkcs1_1536_sig_gen", "rsa_pkcs1_2048_sig_gen", "rsa_pkcs1_3072_sig_gen", "rsa_pkcs1_4096_sig_gen")
}

func TestRSADecrypt(t *testing.T) {
	decrypt := func(t *testing.T, g group) trial {
		key := privateKey(t, g)
		return func(v vector) error {
			var options crypto.DecrypterOpts // PKCS #1 v1.5
			if g.MgfSha.Hash != 0 {
				options = &rsa.OAEPOptions{Hash: g.Sha.Hash, MGFHash: g.MgfSha.Hash, Label: v.Label}
			}
			message, err := key.Decrypt(nil, v.Ct, options)
			if err != nil {
				return err
			}
			return same(message, v.Msg)
		}
	}
	run(t, decrypt, "rsa_pkcs1_2048", "rsa_pkcs1_3072", "rsa_oaep_2048_sha256_mgf1sha256", "rsa_oaep_4096_sha512_mgf1sha1",
		"rsa_three_primes_oaep_2048_sha1_mgf1sha1")

	// This file has odd sizes of key, and 8192 bits. Its groups of one size differ
	// only in their hashes, and all of them would take minutes.
	seen := map[int]bool{}
	run(t, func(t *testing.T, g group) trial {
		if seen[g.KeySize] {
			return nil
		}
		seen[g.KeySize] = true
		return decrypt(t, g)
	}, "rsa_oaep_misc")
}
