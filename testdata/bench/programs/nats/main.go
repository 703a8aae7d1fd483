// Nats measures a message of 128 bytes on its way from a publisher, through
// nats-server, to a subscriber, over loopback.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"time"

	"bench/jobs"

	"github.com/nats-io/nats-server/v2/server"
)

func main() {
	jobs.Measure([]jobs.Job{{Name: "Program/NATS", Reps: 2000, Setup: setup}}, "")
}

// connect sends a client's first commands, and waits until the server has seen them.
func connect(address net.Addr, commands string) (io.Writer, *bufio.Reader) {
	conn, err := net.Dial("tcp", address.String())
	jobs.Check(err)
	_, err = fmt.Fprintf(conn, "CONNECT {\"verbose\":false}\r\n%sPING\r\n", commands)
	jobs.Check(err)
	in := bufio.NewReader(conn)
	for line := ""; line != "PONG\r\n"; {
		line, err = in.ReadString('\n')
		jobs.Check(err)
	}
	return conn, in
}

func setup() func() {
	s, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoLog: true, NoSigs: true, MaxPingsOut: 1000})
	jobs.Check(err)
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		log.Fatal("the server did not start")
	}
	_, subscriber := connect(s.Addr(), "SUB sensors.*.heat 7\r\n")
	publisher, _ := connect(s.Addr(), "")

	payload := []byte(strings.Repeat("payload ", 16) + "\r\n")
	command := fmt.Appendf(nil, "PUB sensors.north.heat 128\r\n%s", payload)
	return func() {
		_, err := publisher.Write(command)
		jobs.Check(err)
		// Before the payload come its header, and now and then a PING.
		for line := []byte(nil); !bytes.Equal(line, payload); {
			line, err = subscriber.ReadSlice('\n')
			jobs.Check(err)
		}
	}
}
