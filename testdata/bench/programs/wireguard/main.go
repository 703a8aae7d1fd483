// Wireguard measures a packet of 1,391 bytes on its way through two devices of
// wireguard-go. Channels stand for their tunnels and their sockets.
package main

import (
	"bytes"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"log"
	"net/netip"

	"bench/jobs"

	"golang.zx2c4.com/wireguard/conn/bindtest"
	"golang.zx2c4.com/wireguard/device"
	"golang.zx2c4.com/wireguard/tun/tuntest"
)

func main() {
	jobs.Measure([]jobs.Job{{Name: "Program/WireGuard", Reps: 8000, Setup: setup}}, "")
}

type end struct {
	key     *ecdh.PrivateKey
	address netip.Addr
	tunnel  *tuntest.ChannelTUN
}

func newEnd(address string) end {
	key, err := ecdh.X25519().GenerateKey(rand.Reader)
	jobs.Check(err)
	return end{key, netip.MustParseAddr(address), tuntest.NewChannelTUN()}
}

func setup() func() {
	ends := [2]end{newEnd("192.0.2.1"), newEnd("192.0.2.2")}
	for i, bind := range bindtest.NewChannelBinds() {
		own, peer := ends[i], ends[1-i]
		d := device.NewDevice(own.tunnel.TUN(), bind, device.NewLogger(device.LogLevelSilent, ""))
		// To these binds, ports 1 and 2 name the two channels.
		jobs.Check(d.IpcSet(fmt.Sprintf("private_key=%x\npublic_key=%x\nallowed_ip=%s/32\nendpoint=127.0.0.1:%d\n",
			own.key.Bytes(), peer.key.PublicKey().Bytes(), peer.address, 1+i)))
		jobs.Check(d.Up())
	}

	packet := make([]byte, 1391)
	copy(packet, tuntest.Ping(ends[1].address, ends[0].address))
	binary.BigEndian.PutUint16(packet[2:], uint16(len(packet))) // IPv4's total length
	return func() {
		ends[0].tunnel.Outbound <- packet
		if !bytes.Equal(<-ends[1].tunnel.Inbound, packet) {
			log.Fatal("the packet changed on its way")
		}
	}
}
