package ci

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"testing"
)

// echoServer prints its URL and certificate, and serves until its input ends.
const echoServer = `package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
)

func main() {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Write(body)
	}))
	fmt.Printf("%s %x\n", server.URL, server.Certificate().Raw)
	io.Copy(io.Discard, os.Stdin)
}
`

// The host's own cryptography is the peer, so both ends cannot share a mistake.
func TestCPUServesHTTPS(t *testing.T) {
	s := newModule(t, files{"main.go": echoServer}).with("GOPPC=" + testCPU)
	server := s.command("go", "run", ".")
	server.Stderr = t.Output()
	stdin, err := server.StdinPipe()
	s.check(err)
	stdout, err := server.StdoutPipe()
	s.check(err)
	s.check(server.Start())
	defer server.Wait()
	defer stdin.Close()

	var url, certHex string
	_, err = fmt.Fscan(bufio.NewReader(stdout), &url, &certHex)
	s.check(err)
	der, err := hex.DecodeString(certHex)
	s.check(err)
	cert, err := x509.ParseCertificate(der)
	s.check(err)
	roots := x509.NewCertPool()
	roots.AddCert(cert)

	sent := make([]byte, 100_001)
	rand.NewChaCha8([32]byte{}).Read(sent)
	for _, config := range []*tls.Config{
		{MinVersion: tls.VersionTLS13},
		{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384}},
		{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA}},
		{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256}},
	} {
		config.RootCAs = roots
		client := http.Client{Transport: &http.Transport{TLSClientConfig: config}}
		response, err := client.Post(url, "application/octet-stream", bytes.NewReader(sent))
		s.check(err)
		got, err := io.ReadAll(response.Body)
		s.check(err)
		response.Body.Close()
		if !bytes.Equal(got, sent) {
			t.Errorf("%s: the reply differs from the request", tls.CipherSuiteName(response.TLS.CipherSuite))
		}
	}
}
