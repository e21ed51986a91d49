// Package door admits connections of any transport. It knows who is connecting,
// and enforces bans, membership, the caps on connections, the rate limits and the
// idle timeout. Each transport is a package below it.
//
// A transport with one session for each connection needs only [Door.Admit]. One
// that learns who its client is in stages, or has several sessions on a
// connection, begins with [Door.Accept].
package door

import (
	"errors"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/keys"
)

const (
	// idleTimeout ends a session in which no key is pressed.
	idleTimeout = 15 * time.Minute

	// How long a handler has to return once its session is ended, or the
	// server stops, before the connection is closed under it.
	endGrace  = 2 * time.Second
	stopGrace = 3 * time.Second
	// hangUpGrace lets a dismissed client hang up first, so that it does not
	// report a broken connection.
	hangUpGrace = 250 * time.Millisecond
)

// Config describes a Door. Only MaxConnections is required. The functions are
// called from many goroutines at once, and must not block.
type Config struct {
	// MaxConnections and MaxPerAddress count logged-in connections. A
	// connection running several sessions at once counts once for each.
	// A MaxPerAddress of 0 lifts every per-address limit.
	MaxConnections, MaxPerAddress int

	Log *slog.Logger
	// Refused is called for each refusal and timeout.
	Refused func(Reason)
	// Slowed is called at the start of each wait that a rate limit imposes.
	Slowed func(Scope, time.Duration)
}

// A Client is who is connecting.
type Client struct {
	Addr netip.Addr
	// Key is the key that the client has proved it holds, or "" for a guest.
	Key keys.Fingerprint
	// NeverAdmin gives the client no admin's rights, even if Key is an admin's.
	NeverAdmin bool
}

// A Door is shared by all of a server's transports. It is safe for concurrent use.
type Door struct {
	config Config
	policy atomic.Pointer[Policy]
	ledger *ledger
	rates  *rates
}

// New returns a Door that admits everyone, until [Door.SetPolicy].
func New(config Config) (*Door, error) {
	switch {
	case config.MaxConnections < 1:
		return nil, errors.New("the limit on connections must be at least 1")
	case config.MaxPerAddress < 0:
		return nil, errors.New("the limit on connections from one address must be 0 or more")
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	d := &Door{config: config, ledger: newLedger(config.MaxConnections, config.MaxPerAddress), rates: newRates(config.Slowed)}
	d.policy.Store(new(Policy))
	return d, nil
}

// Admit starts a session on a connection of its own. The error is for the
// client to read: a [BannedError], [ErrNotMember], [ErrStopping] or that a cap is
// reached. Software names the client in the log. The door calls hangUp, which must
// not block, to close the connection. The caller must Close the session.
func (d *Door) Admit(client Client, software string, hangUp func()) (*Session, error) {
	c := d.Accept(hangUp)
	c.Locate(client.Addr)
	if err := c.Handshake(); err != nil {
		if errors.Is(err, ErrTooFast) {
			c.Count(TooFast)
		}
		c.Release()
		return nil, err
	}
	c.LogIn(client, software)
	return c.startOnlySession()
}

// AdmitForwarded is Admit for a client whose connection ends at an edge, which
// has counted it against its own caps. If the policy keeps the client out, it returns
// both the session and the error, since a few commands are open to such clients.
func (d *Door) AdmitForwarded(client Client, hangUp func()) (*Session, error) {
	c := d.accept(hangUp, true)
	c.Locate(client.Addr)
	c.LogIn(client, "")
	return c.startOnlySession()
}

// startOnlySession starts a session whose Close releases the connection.
func (c *Conn) startOnlySession() (*Session, error) {
	s := c.Open()
	s.only = true
	err := s.Start()
	if err != nil && (!c.forwarded || !KeepsOut(err)) {
		if errors.Is(err, ErrNotMember) {
			c.Count(NotMember)
		}
		s.Close()
		return nil, err
	}
	return s, err
}

// Connections returns the number of connections that are logged in and were
// not turned away.
func (d *Door) Connections() int { return d.ledger.placed() }

// Kick ends the sessions of every matching connection with cause, and closes
// those connections within 2 seconds. It does not wait for that, and returns
// the number of sessions that it ended.
func (d *Door) Kick(match func(Client) bool, cause error) (ended int) {
	for _, c := range d.ledger.everyone() {
		if c.LoggedIn() && match(c.client) {
			ended += c.dismiss(cause, endGrace)
		}
	}
	return ended
}

// Shutdown admits nobody from now on, and ends every session with ErrStopping. It
// gives handlers 3 seconds to say goodbye, closes all connections, and returns
// once their transports have released them.
func (d *Door) Shutdown() {
	d.ledger.stop()
	for _, c := range d.ledger.everyone() {
		c.dismiss(ErrStopping, stopGrace)
	}
	d.ledger.open.Wait()
}

// Count reports a refusal that belongs to no connection, such as that of a web page.
func (d *Door) Count(reason Reason) {
	if d.config.Refused != nil {
		panics.Guard(d.config.Log, "a connection", func() { d.config.Refused(reason) })
	}
}
