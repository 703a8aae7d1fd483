package main

import (
	"crypto"
	"crypto/mlkem"
	"crypto/mlkem/mlkemtest"
	"slices"
)

func mlkemJobs() []job {
	return slices.Concat(
		kemJobs("ML-KEM-768", mlkem.NewDecapsulationKey768, mlkemtest.Encapsulate768),
		kemJobs("ML-KEM-1024", mlkem.NewDecapsulationKey1024, mlkemtest.Encapsulate1024),
	)
}

type decapsulationKey[Public any] interface {
	crypto.Decapsulator
	EncapsulationKey() Public
}

func kemJobs[Public any, Private decapsulationKey[Public]](name string, newKey func(seed []byte) (Private, error), encapsulate func(Public, []byte) (shared, ciphertext []byte, err error)) []job {
	const messageSize = 32
	// A secret is a seed and then a ciphertext: valid, one bit off, all zeros or all ones.
	ciphertexts := func() [][]byte {
		var secrets [][]byte
		for i, seed := range anyBytes(mlkem.SeedSize)() {
			_, valid, err := encapsulate(must(newKey(seed)).EncapsulationKey(), seed[:messageSize])
			check(err)
			spoiled := slices.Clone(valid)
			spoiled[i%2*(len(valid)-1)] ^= 1
			secrets = append(secrets, slices.Concat(seed, valid), slices.Concat(seed, spoiled))
		}
		return append(secrets, anyBytes(len(secrets[0]))()[1:]...)
	}
	return []job{
		{name + "/key generation", anyBytes(mlkem.SeedSize), whole(func(seed []byte) { must(newKey(seed)) })},
		{name + "/encapsulate", anyBytes(messageSize), func(message []byte) func() {
			key := must(newKey(random(100, mlkem.SeedSize))).EncapsulationKey()
			return func() {
				_, _, err := encapsulate(key, message)
				check(err)
			}
		}},
		{name + "/decapsulate", ciphertexts, func(secret []byte) func() {
			key := must(newKey(secret[:mlkem.SeedSize]))
			return func() { must(key.Decapsulate(secret[mlkem.SeedSize:])) }
		}},
	}
}
