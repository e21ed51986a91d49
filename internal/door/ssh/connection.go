package ssh

import (
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/keys"
)

// A connection is one client, from Accept until its last handler returns.
type connection struct {
	*door.Conn
	server *Server
	socket *socket
	began  time.Time
	key    keys.Fingerprint // that the client has proved
	work   sync.WaitGroup   // only add under mu before Context ends, or from work that it already counts

	timing          atomic.Pointer[door.Timing] // nil until a keepalive has been answered
	trips           door.RoundTrips             // used only by the goroutine that is pinging
	probed          stamp                       // when Probe last acted
	refusedChannels atomic.Int32

	mu         sync.Mutex // never held across I/O
	ssh        gossh.Conn // nil until a session opens
	sessions   []*Session // those whose channels are open
	emptySince time.Time
	watchdog   *time.Timer
	pinging    bool
	pingedAt   time.Time
	watchedAt  time.Time // the watchdog's latest check
	awakeSince time.Time // the end of the server's latest stall
}

func newConnection(server *Server, conn net.Conn) *connection {
	c := &connection{Conn: server.config.Door.Accept(func() { _ = conn.Close() }), server: server, began: time.Now()}
	c.socket = newSocket(conn, c)
	return c
}

func (c *connection) serve() {
	defer c.Release()
	c.startWatchdog()
	c.server.guard(func() {
		if addr, ok := c.socket.clientAddr(c.server.config.ProxyProtocol); ok {
			c.Locate(addr)
			c.server.wish.HandleConn(c.socket)
		}
	})
	if !c.LoggedIn() && c.socket.heard.isSet() {
		c.Drop(door.BadHandshake)
	}
	c.Close()
	c.stopWatchdog()
	c.work.Wait()
}

// greet is called on the client's first byte, and reports whether the handshake may go
// on. The handshake is counted here, not at Accept, so that silent sockets and junk do
// not use up the limit of players at the same address.
func (c *connection) greet(first byte) bool {
	if first != 'S' {
		return false
	}
	err := c.Handshake()
	if errors.Is(err, door.ErrTooFast) {
		_ = sleep.For(c.Context(), refusalDelay)
		c.socket.disconnect(err.Error())
		c.Drop(door.TooFast)
	}
	return err == nil
}

func (c *connection) logIn(software string) {
	c.LogIn(door.Client{Key: c.key}, software)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.emptySince = time.Now()
}

// open adds a session, which must later be removed. It returns nil if there is
// no room for one.
func (c *connection) open(conn gossh.Conn) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Context().Err() != nil || len(c.sessions) >= maxChannels {
		return nil
	}
	s := newSession(c)
	c.ssh = conn
	c.sessions = append(c.sessions, s)
	c.work.Add(1)
	return s
}

func (c *connection) remove(s *Session) {
	defer c.work.Done()
	s.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *Session) bool { return other == s })
	if len(c.sessions) == 0 {
		c.emptySince = time.Now()
	}
}
