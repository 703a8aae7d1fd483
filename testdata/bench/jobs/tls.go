package jobs

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"net"
)

// tlsRecords returns the job that sends one packet over TLS 1.2, where the
// cipher can be chosen.
func tlsRecords(name string, suite uint16) []Job {
	return sized("Crypto/"+name, 20_000, []shape{{1391, 0}}, func(s shape) func() {
		key := ed25519.NewKeyFromSeed(text(ed25519.SeedSize, 0))
		template := &x509.Certificate{SerialNumber: big.NewInt(1)}
		cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		Check(err)
		config := &tls.Config{
			Certificates:                []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: key}},
			InsecureSkipVerify:          true, // both ends are in this process
			MaxVersion:                  tls.VersionTLS12,
			CipherSuites:                []uint16{suite},
			DynamicRecordSizingDisabled: true,
		}
		near, far := net.Pipe()
		wire := &cutConn{Conn: near}
		client := tls.Client(wire, config)
		shake(client, tls.Server(far, config))
		wire.cut = true
		packet := text(s.n, s.off)
		return func() {
			_, err := client.Write(packet)
			Check(err)
		}
	})
}

func shake(client, server *tls.Conn) {
	served := make(chan error)
	go func() { served <- server.Handshake() }()
	Check(client.Handshake())
	Check(<-served)
}

// A cutConn discards what is written to it once it is cut.
type cutConn struct {
	net.Conn
	cut bool
}

func (c *cutConn) Write(b []byte) (int, error) {
	if c.cut {
		return len(b), nil
	}
	return c.Conn.Write(b)
}
