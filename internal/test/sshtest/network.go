package sshtest

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	// Stall is about what one lost packet costs TCP.
	Stall = 200 * time.Millisecond

	// maxInFlight is how many packets each way of a Network holds before it stops reading.
	maxInFlight = 1024
)

// A Network simulates latency and jitter. Each read is one packet, which
// is delayed by itself but never overtakes another.
type Network struct {
	RoundTrip time.Duration
	Jitter    time.Duration // the standard deviation of each way's delay, which is normal
	Stalls    float64       // the share of packets that are a Stall late
	// Grid, if not 0, makes the client's packets wait for a multiple of it, as
	// OpenSSH 9.5 and later do.
	Grid time.Duration
	Seed uint64
}

// Join carries bytes between two connections until either ends, and then closes both.
func (nw Network) Join(client, server net.Conn) {
	var ways sync.WaitGroup
	ways.Go(func() { nw.carry(server, client, nw.Grid, 2*nw.Seed) })
	ways.Go(func() { nw.carry(client, server, 0, 2*nw.Seed+1) })
	ways.Wait()
}

// To returns the client's end of an in-memory network that leads to a connection.
// After either end is closed, the network's goroutines last until it has emptied.
func (nw Network) To(server net.Conn) net.Conn {
	up, down, addr := newPipe(toServer), newPipe(toClient), net.TCPAddrFromAddrPort(netip.AddrPort{})
	go nw.Join(&conn{in: up, out: down, local: addr, remote: addr}, server)
	return &conn{in: down, out: up, local: server.LocalAddr(), remote: server.RemoteAddr()}
}

type packet struct {
	data    []byte
	arrives time.Time
}

func (nw Network) carry(to, from net.Conn, grid time.Duration, seed uint64) {
	packets, began := make(chan packet, maxInFlight), time.Now()
	go func() {
		defer close(packets)
		for buffer := make([]byte, 16<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			leaves := time.Now()
			// The delay depends on the time, and not on the count of earlier packets, because
			// the scheduler decides whether two writes at one moment arrive in one read.
			random := rand.New(rand.NewPCG(seed, uint64(leaves.Sub(began))))
			if grid > 0 {
				leaves = leaves.Truncate(grid).Add(grid)
			}
			packets <- packet{bytes.Clone(buffer[:n]), leaves.Add(nw.delay(random))}
		}
	}()
	for p := range packets {
		time.Sleep(time.Until(p.arrives))
		if _, err := to.Write(p.data); err != nil {
			_ = from.Close() // which ends the reading, and so this loop
		}
	}
	_ = to.Close()
}

func (nw Network) delay(random *rand.Rand) time.Duration {
	delay := nw.RoundTrip/2 + time.Duration(random.NormFloat64()*float64(nw.Jitter))
	if random.Float64() < nw.Stalls {
		delay += Stall
	}
	return delay
}
