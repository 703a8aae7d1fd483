//go:build gc

package jobs

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/elliptic"
	"crypto/mlkem"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"math/big"
	"net"
	"time"
)

func init() {
	gcOnly = append(gcOnly,
		publicKeyJob("P256ECDH", agree(ecdh.P256())),
		publicKeyJob("P384ECDH", agree(ecdh.P384())),
		publicKeyJob("P521ECDH", agree(ecdh.P521())),
		publicKeyJob("X25519", agree(ecdh.X25519())),
		publicKeyJob("MLKEM768Generate", func() func() { return func() { Sink.Any = kemKey() } }),
		publicKeyJob("MLKEM768Encapsulate", encapsulate),
		publicKeyJob("MLKEM768Decapsulate", decapsulate),
		publicKeyJob("HandshakeP256", handshake(func() crypto.Signer { return ecdsaKey(elliptic.P256()) })),
		publicKeyJob("HandshakeRSA2048", handshake(func() crypto.Signer { return rsaKey(2048) })))
}

func agree(curve ecdh.Curve) func() func() {
	return func() func() {
		ours, err := curve.GenerateKey(rand.Reader)
		Check(err)
		theirs, err := curve.GenerateKey(rand.Reader)
		Check(err)
		return func() {
			_, err := ours.ECDH(theirs.PublicKey())
			Check(err)
		}
	}
}

func kemKey() *mlkem.DecapsulationKey768 {
	key, err := mlkem.NewDecapsulationKey768(text(mlkem.SeedSize, 0))
	Check(err)
	return key
}

func encapsulate() func() {
	key := kemKey().EncapsulationKey()
	return func() {
		secret, _ := key.Encapsulate()
		Sink.Int = len(secret)
	}
}

func decapsulate() func() {
	key := kemKey()
	want, ciphertext := key.EncapsulationKey().Encapsulate()
	return func() {
		secret, err := key.Decapsulate(ciphertext)
		Check(err)
		require(bytes.Equal(secret, want), "ML-KEM's two sides disagree")
	}
}

// handshake runs both ends of TLS 1.3 with Go's defaults. The client checks the
// server's certificate against a root with the same kind of key.
func handshake(newKey func() crypto.Signer) func() func() {
	return func() func() {
		const host = "bench.test"
		rootKey, leafKey, expiry := newKey(), newKey(), time.Now().Add(time.Hour)
		issue := func(subject, issuer *x509.Certificate, key crypto.Signer) *x509.Certificate {
			der, err := x509.CreateCertificate(rand.Reader, subject, issuer, key.Public(), rootKey)
			Check(err)
			cert, err := x509.ParseCertificate(der)
			Check(err)
			return cert
		}
		root := &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "root"}, NotAfter: expiry, IsCA: true, BasicConstraintsValid: true}
		root = issue(root, root, rootKey)
		leaf := issue(&x509.Certificate{SerialNumber: big.NewInt(2), DNSNames: []string{host}, NotAfter: expiry}, root, leafKey)

		server := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{leaf.Raw}, PrivateKey: leafKey, Leaf: leaf}}}
		client := &tls.Config{ServerName: host, RootCAs: x509.NewCertPool()}
		client.RootCAs.AddCert(root)
		return func() {
			near, far := net.Pipe()
			shake(tls.Client(near, client), tls.Server(far, server))
		}
	}
}
