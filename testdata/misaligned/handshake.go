package main

import (
	"bytes"
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
)

// handshakes makes a request with TLS 1.3, and with each kind of cipher in TLS 1.2.
func handshakes() {
	tls12 := func(suite uint16) *tls.Config {
		return &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{suite}, CurvePreferences: []tls.CurveID{tls.CurveP256}}
	}
	for _, config := range []*tls.Config{
		{MinVersion: tls.VersionTLS13},
		tls12(tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256),
		tls12(tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256),
		tls12(tls.TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA),
	} {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Write(must(io.ReadAll(r.Body)))
		}))
		server.TLS = config
		server.StartTLS()
		response := must(server.Client().Post(server.URL, "application/octet-stream", bytes.NewReader(at(1, 20_000))))
		Sink = must(io.ReadAll(response.Body))
		response.Body.Close()
		server.Close()
	}
}
