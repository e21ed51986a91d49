package gate

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
)

// A connection is one client, from Accept until its last handler returns.
type connection struct {
	gate    *Gate
	socket  *socket
	began   time.Time
	ctx     context.Context // ends when the socket is closed
	cancel  context.CancelCauseFunc
	limiter *door.Limiter  // nil until the address is known
	work    sync.WaitGroup // added to under mu while ctx lives, or by what it already counts

	// These do not change once loggedIn is set.
	addr       netip.Addr
	key        keys.Fingerprint
	client     string
	privileged bool
	loggedIn   atomic.Bool

	timing          atomic.Pointer[Timing] // nil until a keepalive has been answered
	trips           trips                  // used only by the goroutine that is pinging
	probed          stamp                  // when Probe last acted
	refusedChannels atomic.Int32
	dropped         atomic.Bool

	mu         sync.Mutex // never held across I/O
	ssh        gossh.Conn // nil until a session opens
	sessions   []*Session // those whose channels are open
	emptySince time.Time
	watchdog   *time.Timer
	pinging    bool
	pingedAt   time.Time
	watchedAt  time.Time // the watchdog's latest round
	awakeSince time.Time // the end of the server's latest stall
	dismissed  error     // if not nil, why no more sessions may start
	command    string    // for the log: the name of the first one
	refused    string    // for the log: the latest Reason
}

func newConnection(g *Gate, conn net.Conn) *connection {
	c := &connection{gate: g, began: time.Now()}
	c.socket = newSocket(conn, c)
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	return c
}

func (c *connection) serve() {
	c.startWatchdog()
	c.gate.guard(c.converse)
	if !c.loggedIn.Load() && c.socket.heard.isSet() {
		c.drop(BadHandshake)
	}
	c.close()
	c.stopWatchdog()
	c.work.Wait()
	c.gate.ledger.leave(c)
	if c.limiter != nil {
		c.limiter.Close()
	}
	// Anyone can fail a handshake thousands of times, so those are only counted.
	if c.loggedIn.Load() {
		c.log()
	}
}

func (c *connection) converse() {
	var ok bool
	if c.addr, ok = c.socket.clientAddr(c.gate.config.ProxyProtocol); !ok {
		return
	}
	c.limiter = c.gate.config.Rates.Limiter(c.addr)
	if oldest := c.gate.ledger.locate(c); oldest != nil {
		oldest.drop(Crowded)
	}
	c.gate.server.HandleConn(c.socket)
}

// greet sees the client's first byte, and reports whether the handshake may go
// on. It is counted here, not at Accept, so that silent sockets and junk do not
// use up the limit of players at the same address.
func (c *connection) greet(first byte) bool {
	if first != 'S' {
		return false
	}
	err := c.limiter.Handshake(c.ctx)
	if errors.Is(err, door.ErrTooFast) {
		sleep(c.ctx, refusalDelay)
		c.socket.disconnect(tooFast.message)
		c.drop(tooFast.reason)
	}
	return err == nil
}

func (c *connection) logIn(client string) {
	c.client = printable(client)
	if privileged := c.gate.config.Privileged; privileged != nil && c.key != "" {
		c.privileged = privileged(c.key)
	}
	if c.privileged {
		c.limiter.Lift()
	}
	c.gate.ledger.logIn(c)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.emptySince = time.Now()
	c.loggedIn.Store(true)
}

// open adds a session, which must later be removed. It returns nil if there is
// no room for one.
func (c *connection) open(conn gossh.Conn) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil || len(c.sessions) >= maxChannels {
		return nil
	}
	s := newSession(c)
	if c.dismissed != nil {
		s.cancel(c.dismissed)
	}
	c.ssh = conn
	c.sessions = append(c.sessions, s)
	c.work.Add(1)
	return s
}

func (c *connection) remove(s *Session) {
	defer c.work.Done()
	s.cancel(ErrGone)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *Session) bool { return other == s })
	if len(c.sessions) == 0 {
		c.emptySince = time.Now()
		if c.dismissed != nil {
			time.AfterFunc(hangUpGrace, c.close)
		}
	}
}

// dismiss ends c's sessions with cause, and closes c once they have gone or
// grace has passed. It returns the number of sessions that it ended.
func (c *connection) dismiss(cause error, grace time.Duration) (ended int) {
	if !c.loggedIn.Load() {
		c.close()
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dismissed = cause
	for _, s := range c.sessions {
		if s.ctx.Err() == nil {
			s.cancel(cause)
			ended++
		}
	}
	if len(c.sessions) == 0 {
		grace = hangUpGrace
	}
	time.AfterFunc(grace, c.close)
	return ended
}

// close frees every goroutine that is blocked on the connection.
func (c *connection) close() {
	c.cancel(ErrGone)
	_ = c.socket.Conn.Close()
}

// drop closes c, and counts the reason unless c was already dropped.
func (c *connection) drop(reason Reason) {
	if c.dropped.CompareAndSwap(false, true) {
		c.count(reason)
	}
	c.close()
}

func (c *connection) count(reason Reason) {
	c.mu.Lock()
	c.refused = reason.String()
	c.mu.Unlock()
	c.gate.count(reason)
}

// noteCommand keeps a command's first word. The rest may be secret.
func (c *connection) noteCommand(command string) {
	name := "shell"
	for word := range strings.FieldsSeq(command) {
		name = printable(word)
		break
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.command == "" {
		c.command = name
	}
}

func (c *connection) log() {
	c.mu.Lock()
	command, refused := c.command, c.refused
	c.mu.Unlock()
	log := c.gate.config.Log
	if refused != "" {
		log = log.With("refused", refused)
	}
	log.Info("connection", "address", c.addr.String(), "key", string(c.key), "client", c.client,
		"duration", time.Since(c.began).Round(time.Millisecond), "command", command)
}
