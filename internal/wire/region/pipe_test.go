package region

import (
	"bufio"
	"io"
	"net"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// A stubNATS greets one client, and calls heard while its first message is still being written.
type stubNATS struct{ heard func() }

func (s stubNATS) InProcessConn() (net.Conn, error) {
	client, server := net.Pipe()
	go func() { // Any failure here is the client's too.
		in := bufio.NewReader(server)
		_, _ = io.WriteString(server, `INFO {"max_payload":1048576}`+"\r\n")
		_, _ = in.ReadString('\n') // CONNECT
		_, _ = in.ReadString('\n') // PING
		_, _ = io.WriteString(server, "PONG\r\n")
		_, _ = in.ReadString('\n') // PUB
		s.heard()
		_, _ = io.Copy(io.Discard, in)
	}()
	return client, nil
}

func TestAFrameThatIsAnsweredBeforeItsSendReturnsWasSent(t *testing.T) {
	x, answer := newExchange(nil), &exit{Status: 3}
	p := x.add(1, "home", func(*frame) {})
	var err error
	x.conn, err = nats.Connect("", nats.InProcessServer(stubNATS{func() { p.hear(&frame{Exit: answer}) }}))
	expect.NoError(t, err)
	defer x.conn.Close()

	expect.NoError(t, p.send(frame{Data: make([]byte, maxFrame)})) // The library buffers none so large.
	_, err = p.Read(make([]byte, 1))
	expect.Equal[error](t, "the pipe's end", err, answer)
}
