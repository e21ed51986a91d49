package door

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// maxValueLength is the most that is kept of a name or value that a client sends.
const maxValueLength = 64

// A Conn is one connection, from [Door.Accept] until [Conn.Release]. Its
// transport calls Locate, Handshake and LogIn in that order, and then Open for
// each session.
type Conn struct {
	door      *Door
	began     time.Time
	forwarded bool
	ctx       context.Context // ends when the connection is closed
	cancel    context.CancelCauseFunc
	hangUp    func()
	limiter   *Limiter

	// These do not change once loggedIn is set.
	client   Client
	software string
	admin    bool
	loggedIn atomic.Bool

	admitted atomic.Bool // the policy has let one of its sessions start
	dropped  atomic.Bool

	mu        sync.Mutex
	sessions  []*Session
	dismissed error  // if not nil, why no more sessions may start
	command   string // for the log: the name of the first one
	refused   string // for the log: the latest Reason
}

// Accept counts a connection whose client is not yet known. The door calls
// hangUp, which must not block, to close it. The caller must Release it.
func (d *Door) Accept(hangUp func()) *Conn { return d.accept(hangUp, false) }

func (d *Door) accept(hangUp func(), forwarded bool) *Conn {
	c := &Conn{door: d, began: time.Now(), forwarded: forwarded, limiter: d.rates.newLimiter()}
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	c.hangUp = hangUp
	if oldest := d.ledger.arrive(c); oldest != nil {
		oldest.Drop(Crowded)
	}
	return c
}

// Locate counts the connection against its client's address.
func (c *Conn) Locate(addr netip.Addr) {
	c.client.Addr = addr
	if c.door.config.MaxPerAddress == 0 {
		return
	}
	c.limiter.share(addr)
	if oldest := c.door.ledger.locate(c); oldest != nil {
		oldest.Drop(Crowded)
	}
}

// Handshake waits until the address may begin another handshake. It returns
// [ErrTooFast] if too many are waiting already.
func (c *Conn) Handshake() error { return c.limiter.handshake(c.ctx) }

// LogIn records who the client has authenticated as. Software is the name of the client
// program. A client that the policy or a cap keeps out may still open a session, so
// that it can be told why.
func (c *Conn) LogIn(client Client, software string) {
	c.client.Key, c.client.NeverAdmin, c.software = client.Key, client.NeverAdmin, Printable(software)
	if c.admin = c.door.IsAdmin(c.client); c.admin {
		c.limiter.lift()
	}
	if c.check() == nil {
		c.door.ledger.logIn(c)
	}
	c.loggedIn.Store(true)
}

// check applies the policy, and exempts a member from per-address limits.
func (c *Conn) check() error {
	err := c.door.Check(c.client)
	if err == nil && c.door.policy.Load().isMember(c.client) {
		c.limiter.unshare()
		c.door.ledger.exempt(c)
	}
	return err
}

// LoggedIn reports whether LogIn has been called.
func (c *Conn) LoggedIn() bool { return c.loggedIn.Load() }

// Context ends when the connection is closed.
func (c *Conn) Context() context.Context { return c.ctx }

// Limiter returns the connection's rate limits.
func (c *Conn) Limiter() *Limiter { return c.limiter }

// dismiss ends c's sessions with cause, and closes c once they have gone or
// grace has passed. It returns the number of sessions that it ended.
func (c *Conn) dismiss(cause error, grace time.Duration) (ended int) {
	if !c.LoggedIn() {
		c.Close()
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
	time.AfterFunc(grace, c.Close)
	return ended
}

func (c *Conn) remove(s *Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *Session) bool { return other == s })
	if len(c.sessions) == 0 && c.dismissed != nil {
		time.AfterFunc(hangUpGrace, c.Close)
	}
}

// Close hangs up, which frees every goroutine that is blocked on the connection.
func (c *Conn) Close() {
	if c.ctx.Err() == nil {
		c.cancel(ErrGone)
		c.hangUp()
	}
}

// Drop closes the connection, and counts the reason unless it was already dropped.
func (c *Conn) Drop(reason Reason) {
	if c.dropped.CompareAndSwap(false, true) {
		c.Count(reason)
	}
	c.Close()
}

// Count reports a refusal, for the metrics and the connection's line in the log.
func (c *Conn) Count(reason Reason) {
	c.mu.Lock()
	c.refused = reason.String()
	c.mu.Unlock()
	c.door.Count(reason)
}

// Release says that the transport has finished with the connection and all its sessions.
func (c *Conn) Release() {
	c.cancel(ErrGone)
	c.limiter.unshare()
	// Anyone can fail a handshake thousands of times, so failures are counted but not logged.
	if c.LoggedIn() && !c.forwarded {
		c.log()
	}
	c.door.ledger.leave(c)
}

func (c *Conn) log() {
	c.mu.Lock()
	command, refused := c.command, c.refused
	c.mu.Unlock()
	log := c.door.config.Log
	if refused != "" {
		log = log.With("refused", refused)
	}
	log.Info("connection", "address", c.client.Addr.String(), "key", string(c.client.Key), "client", c.software,
		"duration", time.Since(c.began).Round(time.Millisecond), "command", command)
}

// Printable makes a client's text short, and safe for a screen or a log.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.Clone(text[:min(len(text), maxValueLength)]))
}
