//go:build gc

package main

import (
	"crypto/sha3"

	"bench/jobs"

	"golang.org/x/crypto/blake2s"
	"golang.org/x/crypto/chacha20poly1305"
)

// These need a newer Go than gccgo's. The cipher is the copy that WireGuard
// uses; the TLS jobs reach the one in std.
func init() {
	extra = append(jobs.AEAD("ChaCha20Poly1305", chacha20poly1305.KeySize, chacha20poly1305.New),
		jobs.Hash("SHA3-256", func(b []byte) int { return int(sha3.Sum256(b)[0]) })...)
	extra = append(extra, jobs.Hash("BLAKE2s", func(b []byte) int { return int(blake2s.Sum256(b)[0]) })...)
}
