package ssh

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// A socket is the net.Conn that the SSH library is given. It limits the rate
// of the traffic, and leaves stamps for the watchdog.
type socket struct {
	net.Conn
	owner *connection
	// in is small because the library has a buffer of its own, whose reads
	// bypass this one. It serves the PROXY header and the version line.
	in *bufio.Reader

	received atomic.Int64 // bytes of SSH, so not counting a PROXY header
	heard    stamp
	writing  stamp
}

func newSocket(conn net.Conn, owner *connection) *socket {
	return &socket{Conn: conn, owner: owner, in: bufio.NewReaderSize(conn, 256)}
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.in.Read(p[:min(len(p), readChunk)])
	if n == 0 {
		return 0, err
	}
	s.heard.set(time.Now())
	if first := s.received.Add(int64(n)) == int64(n); first && !s.owner.greet(p[0]) {
		return 0, net.ErrClosed
	}
	if c := s.owner; c.Limiter().Wait(c.Context(), door.Packets, 1) != nil || c.Limiter().Wait(c.Context(), door.BytesIn, n) != nil {
		return 0, net.ErrClosed
	}
	return n, err
}

func (s *socket) Write(p []byte) (int, error) {
	s.writing.set(time.Now())
	n, err := s.Conn.Write(p)
	s.writing.clear()
	if err != nil {
		s.owner.Close()
	}
	return n, err
}

func (s *socket) Close() error {
	s.owner.Close()
	return nil
}

// clientAddr returns where the client is, reading the PROXY header if one is
// expected. It reports false if none came.
func (s *socket) clientAddr(proxied bool) (netip.Addr, bool) {
	source := s.RemoteAddr()
	if proxied {
		if _, err := s.in.Peek(1); err != nil {
			return netip.Addr{}, false // a health check
		}
		header, err := proxyproto.Read(s.in)
		if err != nil {
			s.owner.Drop(door.BadProxyHeader)
			return netip.Addr{}, false
		}
		if header.Command.IsProxy() && header.SourceAddr != nil {
			source = header.SourceAddr
		}
	}
	tcp, _ := source.(*net.TCPAddr) // nil gives the zero address
	return tcp.AddrPort().Addr().Unmap().WithZone(""), true
}

// disconnect shows the client a message without the cost of a key exchange
// (RFC 4253, sections 6 and 11.1). Only our version may have been sent so far.
func (s *socket) disconnect(message string) {
	const tooManyConnections, blockSize, minPadding = 12, 8, 4
	payload := gossh.Marshal(struct {
		Code              uint32 `sshtype:"1"`
		Message, Language string
	}{Code: tooManyConnections, Message: message})
	padding := minPadding + (blockSize-(4+1+len(payload)+minPadding)%blockSize)%blockSize

	packet := binary.BigEndian.AppendUint32(nil, uint32(1+len(payload)+padding))
	packet = append(packet, byte(padding))
	packet = append(packet, payload...)
	packet = append(packet, make([]byte, padding)...)
	_, _ = s.Write(packet)

	// Closing with input unread would reset the connection, and lose the message.
	_ = s.SetReadDeadline(time.Now().Add(hangUpGrace))
	_, _ = io.CopyN(io.Discard, s.in, maxDiscarded)
}
