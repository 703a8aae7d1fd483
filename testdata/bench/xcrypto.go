//go:build gc

package main

import (
	"bench/jobs"

	"golang.org/x/crypto/chacha20poly1305"
)

// This is the copy that WireGuard uses. The TLS jobs reach the one in std.
func init() {
	extra = jobs.AEAD("ChaCha20Poly1305", chacha20poly1305.KeySize, chacha20poly1305.New)
}
