package wycheproof

import (
	"cmp"
	"crypto"
	"crypto/mlkem"
	"crypto/mlkem/mlkemtest"
	"testing"
)

func TestMLKEM(t *testing.T) {
	run(t, generate(mlkem.NewDecapsulationKey768), "mlkem_768_keygen_seed")
	run(t, generate(mlkem.NewDecapsulationKey1024), "mlkem_1024_keygen_seed")
	run(t, decapsulate(mlkem.NewDecapsulationKey768), "mlkem_768")
	run(t, decapsulate(mlkem.NewDecapsulationKey1024), "mlkem_1024")
	run(t, encapsulate(mlkem.NewEncapsulationKey768, mlkemtest.Encapsulate768), "mlkem_768_encaps")
	run(t, encapsulate(mlkem.NewEncapsulationKey1024, mlkemtest.Encapsulate1024), "mlkem_1024_encaps")
}

func generate[Key crypto.Decapsulator](newKey func(seed []byte) (Key, error)) func(*testing.T, group) trial {
	return each(func(v vector) error {
		key, err := newKey(v.Seed)
		if err != nil {
			return err
		}
		return same(key.Encapsulator().Bytes(), v.Ek)
	})
}

func decapsulate[Key crypto.Decapsulator](newKey func(seed []byte) (Key, error)) func(*testing.T, group) trial {
	return each(func(v vector) error {
		key, err := newKey(v.Seed)
		if err != nil {
			return err
		}
		shared, err := key.Decapsulate(v.C)
		if err != nil {
			return err
		}
		return same(shared, v.K)
	})
}

func encapsulate[Key any](newKey func([]byte) (Key, error), with func(Key, []byte) (shared, ciphertext []byte, err error)) func(*testing.T, group) trial {
	return each(func(v vector) error {
		key, err := newKey(v.Ek)
		if err != nil {
			return err
		}
		shared, ciphertext, err := with(key, v.M)
		if err != nil {
			return err
		}
		return cmp.Or(same(shared, v.K), same(ciphertext, v.C))
	})
}
