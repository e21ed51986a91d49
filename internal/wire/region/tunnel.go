package region

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/ssh"
)

// tunnelTimeout is how long a tunnel may be silent before it counts as lost.
const tunnelTimeout = 6 * time.Second

var errGap = errors.New("NATS has lost a message")

// A tunnel is a stream of bytes each way between an edge and the home. SSH runs
// over it, and provides the channels, flow control, error streams and exit statuses.
//
// Core NATS may lose a message, so each begins with its number. Nothing is sent
// again: a tunnel with a gap fails as a TCP connection would, and the edge opens
// another. An empty message closes it.
type tunnel struct {
	net.Conn // nil: SSH sets no deadlines

	nats         *nats.Conn
	subscription *nats.Subscription
	to           string
	sent, heard  uint32
	unread       []byte
}

// newTunnel listens on one subject and writes to another.
func newTunnel(conn *nats.Conn, from, to string) (*tunnel, error) {
	subscription, err := conn.SubscribeSync(from)
	return &tunnel{nats: conn, subscription: subscription, to: to}, err
}

func (t *tunnel) Read(p []byte) (int, error) {
	if len(t.unread) == 0 {
		ctx, cancel := context.WithTimeout(context.Background(), tunnelTimeout)
		defer cancel()
		message, err := t.subscription.NextMsgWithContext(ctx)
		switch {
		case err != nil:
			return 0, err
		case len(message.Data) < 4:
			return 0, io.EOF
		case binary.BigEndian.Uint32(message.Data) != t.heard:
			return 0, errGap
		}
		t.heard, t.unread = t.heard+1, message.Data[4:]
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// Write names a subject for replies, so that NATS says at once if the other end has gone.
func (t *tunnel) Write(p []byte) (int, error) {
	message := append(binary.BigEndian.AppendUint32(make([]byte, 0, 4+len(p)), t.sent), p...)
	t.sent++
	if err := t.nats.PublishRequest(t.to, t.subscription.Subject, message); err != nil {
		return 0, errors.Join(err, t.Close())
	}
	return len(p), nil
}

func (t *tunnel) Close() error {
	return errors.Join(t.nats.Publish(t.to, nil), t.subscription.Unsubscribe())
}

func (t *tunnel) LocalAddr() net.Addr  { return &net.UnixAddr{Name: t.subscription.Subject} }
func (t *tunnel) RemoteAddr() net.Addr { return &net.UnixAddr{Name: t.to} }

// keepAlive keeps a tunnel from being silent, and returns once its connection has ended.
func keepAlive(conn ssh.Conn, requests <-chan *ssh.Request) {
	ticker := time.NewTicker(heartbeatEvery)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case _, open = <-requests:
		case <-ticker.C:
			_, _, _ = conn.SendRequest("keepalive", false, nil) // A failure ends the connection.
		}
	}
}
