// Package natstest runs the real NATS server inside a test.
package natstest

import (
	"bytes"
	"errors"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats-server/v2/server/ats"
	"github.com/nats-io/nats.go"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire/region"
)

// All of a process's servers share one goroutine, which must not belong to any one
// synctest bubble. This starts it outside them all.
func init() { ats.Register() }

var oneAtATime sync.Mutex

// Bubble is synctest.Test for a test in which a client may reconnect. The library
// then takes a timer from a pool of its own, and no bubble may use another's timer.
// So such tests take turns, and the pool is emptied between them.
func Bubble(t *testing.T, test func(*testing.T)) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	runtime.GC()
	runtime.GC() // A pool keeps its things through one collection.
	synctest.Test(t, test)
}

// A Server is a NATS server with JetStream that listens on no socket, so it works
// in a synctest bubble. Its files outlast a Stop.
type Server struct {
	t      *testing.T
	dir    string
	config string

	mu      sync.Mutex
	running *server.Server // nil while it is stopped
}

// Start returns a running Server, which stops when the test ends.
func Start(t *testing.T) *Server { return StartWith(t, "") }

// StartWith is Start with some text of a configuration file.
func StartWith(t *testing.T, config string) *Server {
	s := &Server{t: t, dir: t.TempDir(), config: config}
	s.Restart()
	t.Cleanup(func() {
		s.Stop()
		time.Sleep(time.Minute) // Its last timers run out, on the bubble's clock.
	})
	return s
}

// Restart stops the server if it runs, and starts it again.
func (s *Server) Restart() {
	s.Stop()
	options := &server.Options{JetStreamMaxStore: 1 << 30}
	expect.NoError(s.t, options.ProcessConfigString("server_name: test\n"+s.config))
	options.DontListen, options.JetStream, options.StoreDir, options.NoSigs, options.NoLog = true, true, s.dir, true, true
	running, err := server.NewServer(options)
	expect.NoError(s.t, err)
	running.Start()
	if !running.ReadyForConnections(time.Minute) {
		s.t.Fatal("NATS did not start")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running = running
}

// Stop stops the server, if it runs.
func (s *Server) Stop() {
	s.mu.Lock()
	running := s.running
	s.running = nil
	s.mu.Unlock()
	if running != nil {
		running.Shutdown()
		running.WaitForShutdown()
	}
}

// A Client is a connection as the product makes it, over a line that a test can cut.
type Client struct {
	*nats.Conn
	server    *Server
	roundTrip time.Duration

	mu   sync.Mutex
	cut  bool
	line net.Conn
	lose []byte // what the next message to be lost begins with
}

// Connect returns a Client at a distance. It is closed when the test ends.
func (s *Server) Connect(roundTrip time.Duration, log *slog.Logger) *Client {
	c := &Client{server: s, roundTrip: roundTrip}
	var err error
	c.Conn, err = region.Connect("nats://127.0.0.1", "test", log, nats.InProcessServer(c))
	expect.NoError(s.t, err)
	s.t.Cleanup(c.Close)
	return c
}

// InProcessConn is how the connection dials.
func (c *Client) InProcessConn() (net.Conn, error) {
	c.server.mu.Lock()
	running := c.server.running
	c.server.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	if running == nil || c.cut {
		return nil, errors.New("connection refused")
	}
	line, err := running.InProcessConn()
	if err != nil {
		return nil, err
	}
	c.line = line
	return &conn{Conn: line, client: c}, nil
}

// Lose makes the client's next message vanish, of those whose subjects have a prefix.
func (c *Client) Lose(prefix string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lose = []byte("PUB " + prefix)
}

type conn struct {
	net.Conn
	client  *Client
	greeted bool
}

// Read puts the distance in only after the handshake. The library holds a lock
// through that, and a bubble's clock stands still while anyone waits for a lock.
func (l *conn) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if !l.greeted && bytes.Contains(p[:n], []byte("PONG\r\n")) {
		err = l.SetDeadline(time.Time{})
		l.greeted, l.Conn = true, sshtest.Network{RoundTrip: l.client.roundTrip}.To(l.Conn)
	}
	return n, err
}

// Write loses a message by changing its subject to one that nobody wants.
func (l *conn) Write(p []byte) (int, error) {
	c := l.client
	c.mu.Lock()
	if at := bytes.Index(p, c.lose); c.lose != nil && at >= 0 {
		p, c.lose = bytes.Clone(p), nil
		subjects := bytes.SplitN(p[at:], []byte(" "), 4)[1:3] // its own, and the one for a reply
		subjects[0][0], subjects[1][0] = 'x', 'x'
	}
	c.mu.Unlock()
	return l.Conn.Write(p)
}

// Cut takes the client's network away, as if its process had been killed.
func (c *Client) Cut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cut = true; c.line != nil {
		_ = c.line.Close()
	}
}

// Restore undoes Cut.
func (c *Client) Restore() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cut = false
}
