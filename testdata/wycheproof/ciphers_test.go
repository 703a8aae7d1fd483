package wycheproof

import (
	"bytes"
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"slices"
	"testing"

	"golang.org/x/crypto/chacha20poly1305"
)

func TestAESGCM(t *testing.T) {
	run(t, each(func(v vector) error {
		block, err := aes.NewCipher(v.Key)
		if err != nil {
			return err
		}
		return v.openAndSeal(cipher.NewGCMWithNonceSize(block, len(v.IV)))
	}), "aes_gcm")
}

func TestChaCha20Poly1305(t *testing.T) {
	run(t, each(func(v vector) error { return v.openAndSeal(chacha20poly1305.New(v.Key)) }), "chacha20_poly1305")
	run(t, each(func(v vector) error { return v.openAndSeal(chacha20poly1305.NewX(v.Key)) }), "xchacha20_poly1305")
}

func (v vector) openAndSeal(aead cipher.AEAD, err error) error {
	if err != nil || len(v.IV) != aead.NonceSize() {
		return cmp.Or(err, errRefused)
	}
	sealed := slices.Concat(v.Ct, v.Tag)
	opened, err := aead.Open(nil, v.IV, sealed, v.AAD)
	if err != nil {
		return err
	}
	return cmp.Or(same(opened, v.Msg), same(aead.Seal(nil, v.IV, v.Msg, v.AAD), sealed))
}

// Go has no padding, so here an invalid vector is one that does not decrypt to the padded message.
func TestAESCBC(t *testing.T) {
	run(t, each(func(v vector) error {
		block, err := aes.NewCipher(v.Key)
		if err != nil {
			return err
		}
		opened, sealed := make([]byte, len(v.Ct)), make([]byte, len(v.Ct))
		cipher.NewCBCDecrypter(block, v.IV).CryptBlocks(opened, v.Ct)
		cipher.NewCBCEncrypter(block, v.IV).CryptBlocks(sealed, opened)
		n := aes.BlockSize - len(v.Msg)%aes.BlockSize
		return cmp.Or(same(sealed, v.Ct), accepted(bytes.Equal(opened, slices.Concat(v.Msg, bytes.Repeat([]byte{byte(n)}, n)))))
	}), "aes_cbc_pkcs5")
}
