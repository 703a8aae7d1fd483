package ci

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

// inPublicModule downloads a module and returns a shell in its read-only source.
func inPublicModule(t *testing.T, module string) shell {
	s := newModule(t, nil)
	out, err := s.command("go", "mod", "download", "-json", module).Output()
	var found struct{ Dir, Error string }
	if json.Unmarshal(out, &found); err != nil {
		t.Fatalf("downloading %s: %v: %s", module, err, found.Error)
	}
	return shell{T: t, dir: found.Dir}.with("GOPPC=" + testCPU)
}

// A publicProgram is a command built from a public module, with no flags.
type publicProgram struct {
	shell // in a directory of its own, which is also its home
	argv  []string
}

func buildPublic(t *testing.T, module, pkg string) publicProgram {
	s := newModule(t, nil)
	exe := s.path("program")
	inPublicModule(t, module).run("go", "build", "-o", exe, pkg)
	s.expect(s.run("go", "tool", "ppcaudit", exe), ": legal on "+testCPU+" (build info)")
	argv := []string{"qemu-ppc64", "-cpu", cpu.QEMU[0], exe}
	return publicProgram{s.with("HOME="+s.dir, "XDG_CONFIG_HOME="+s.dir, "XDG_DATA_HOME="+s.dir), argv}
}

// serve starts the program with the arguments that args makes from a free port
// of the loopback address, and returns the address once it answers.
func (p publicProgram) serve(args func(host, port string) []string) string {
	p.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	p.check(err)
	address := l.Addr().String()
	p.check(l.Close())
	host, port, _ := strings.Cut(address, ":")

	log, err := os.Create(p.path("log"))
	p.check(err)
	cmd := p.command(append(p.argv, args(host, port)...)...)
	cmd.Stdout, cmd.Stderr = log, log
	p.check(cmd.Start())
	p.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		if log.Close(); p.Failed() {
			p.Log(p.read("log"))
		}
	})
	for end := time.Now().Add(2 * time.Minute); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		var conn net.Conn
		if conn, err = net.Dial("tcp", address); err == nil {
			conn.Close()
			break
		}
	}
	p.check(err)
	return address
}

func (p publicProgram) get(url string) string {
	p.Helper()
	response, err := (&http.Client{Timeout: 2 * time.Minute}).Get(url)
	p.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	p.check(err)
	return string(body)
}

func TestModulesCaddy(t *testing.T) {
	p := buildPublic(t, "github.com/caddyserver/caddy/v2@v2.11.9", "./cmd/caddy")
	page := strings.Repeat("served from a PowerPC\n", 5000)
	p.write(files{"site/page.txt": page})
	address := p.serve(func(host, port string) []string {
		// With no admin endpoint and no certificates, it opens no other socket.
		p.write(files{"Caddyfile": fmt.Sprintf("{\n\tadmin off\n\tauto_https off\n}\n:%s {\n\tbind %s\n\troot site\n\tfile_server\n}\n", port, host)})
		return []string{"run", "--config", "Caddyfile"}
	})
	if got := p.get("http://" + address + "/page.txt"); got != page {
		t.Errorf("got %d bytes, %.40q..., want %d", len(got), got, len(page))
	}
}

func TestModulesNATS(t *testing.T) {
	p := buildPublic(t, "github.com/nats-io/nats-server/v2@v2.15.3", ".")
	address := p.serve(func(host, port string) []string { return []string{"--addr", host, "--port", port} })
	// talk connects a client, sends commands, and waits until the server has seen them.
	talk := func(commands string) *bufio.Scanner {
		conn, err := net.Dial("tcp", address)
		p.check(err)
		t.Cleanup(func() { conn.Close() })
		p.check(conn.SetDeadline(time.Now().Add(time.Minute)))
		fmt.Fprintf(conn, "CONNECT {\"verbose\":false}\r\n%sPING\r\n", commands)
		lines := bufio.NewScanner(conn)
		for lines.Scan() && lines.Text() != "PONG" {
		}
		p.check(lines.Err())
		return lines
	}
	subscriber := talk("SUB greeting 7\r\n")
	talk("PUB greeting 5\r\nhello\r\n")
	for subscriber.Scan() && subscriber.Text() != "MSG greeting 7 5" {
	}
	if !subscriber.Scan() || subscriber.Text() != "hello" {
		t.Errorf("the subscriber got %q, %v", subscriber.Text(), subscriber.Err())
	}
}

func TestModulesNodeExporter(t *testing.T) {
	p := buildPublic(t, "github.com/prometheus/node_exporter@v1.13.1", ".")
	address := p.serve(func(host, port string) []string { return []string{"--web.listen-address", host + ":" + port} })
	p.expect(p.get("http://"+address+"/metrics"), `goarch="ppc64"`, "\nnode_memory_MemTotal_bytes ", "\nnode_cpu_seconds_total{")
}

func TestModulesTailscale(t *testing.T) {
	for _, pkg := range []string{"./cmd/tailscale", "./cmd/tailscaled"} {
		p := buildPublic(t, "tailscale.com@v1.102.5", pkg)
		p.expect(p.run(append(p.argv, "--version")...), "1.102.5")
	}
}

func TestModulesWireGuard(t *testing.T) {
	p := buildPublic(t, "golang.zx2c4.com/wireguard@v0.0.0-20261024220952-b3bc704ef0ee", ".")
	p.expect(p.run(append(p.argv, "--version")...), "wireguard-go v", "linux-ppc64")
}

func TestModulesXCrypto(t *testing.T) {
	s := inPublicModule(t, "golang.org/x/crypto@v0.62.0")
	for _, pkg := range []string{"chacha20", "internal/poly1305", "chacha20poly1305", "ssh"} {
		s.expect(s.run("go", "test", "-count=1", "./"+pkg), "ok  \tgolang.org/x/crypto/"+pkg, "!no tests to run")
	}
}
