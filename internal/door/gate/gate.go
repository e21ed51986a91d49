// Package gate is the SSH front door. It owns accepting connections,
// authentication, and every limit and timeout below the user interface (see
// limits.go), and hands sessions that pass them to one handler.
package gate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/rawconn"
	"github.com/sshtris/sshtris/keys"
)

// Config describes a Gate. Host, MaxConnections, Rates and Handle are required.
// The functions are called from many goroutines at once.
type Config struct {
	Host keys.Host
	// Version is announced to clients after "SSH-2.0-", such as "sshtris_1.0".
	Version string

	// MaxConnections and MaxPerAddress count logged-in connections. A
	// connection running several sessions at once counts once for each.
	// A MaxPerAddress of 0 lifts every per-address limit.
	MaxConnections, MaxPerAddress int
	// ProxyProtocol demands a PROXY header, and believes whoever sends it.
	ProxyProtocol bool

	// Rates limits each connection.
	Rates *door.Rates

	Log *slog.Logger

	// Admit is asked about each session. An error is shown to the client,
	// which is refused.
	Admit func(addr netip.Addr, key keys.Fingerprint) error
	// Privileged reports whether a key may go a little past the caps, and
	// has no rate limits.
	Privileged func(keys.Fingerprint) bool
	// Refused is told of each refusal and timeout. It must not block.
	Refused func(Reason)
	// Handle runs a session, which closes when it returns. It must return
	// soon after the session's context ends.
	Handle func(*Session) (exitStatus int)
}

// A Gate is an SSH server.
type Gate struct {
	config  Config
	server  *ssh.Server
	ledger  *ledger
	hostKey gossh.MultiAlgorithmSigner
}

// New returns a Gate that is ready to Serve.
func New(config Config) (*Gate, error) {
	switch {
	case config.Handle == nil:
		return nil, errors.New("gate: no handler")
	case config.MaxConnections < 1:
		return nil, errors.New("the limit on connections must be at least 1")
	case config.MaxPerAddress < 0:
		return nil, errors.New("the limit on connections from one address must be 0 or more")
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	g := &Gate{config: config, ledger: newLedger(config.MaxConnections, config.MaxPerAddress)}

	var err error
	g.server, err = wish.NewServer(
		wish.WithHostKeyPEM(config.Host.PEM()),
		// The protocol reserves these two characters in a version.
		wish.WithVersion(strings.NewReplacer(" ", "_", "-", "_").Replace(printable(config.Version))),
		withOpenAuth,
		withChannels,
		// The last of these runs first.
		wish.WithMiddleware(g.handle, g.occupy, g.vet, g.admit, g.survive, g.exit),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key: %w", err)
	}
	// Each connection is given the key in a limitedSigner instead.
	g.hostKey, g.server.HostSigners = g.server.HostSigners[0].(gossh.MultiAlgorithmSigner), nil
	return g, nil
}

// Serve accepts connections until ctx ends. It then closes l, ends every
// session with ErrStopping, gives handlers 3 seconds to say goodbye, closes all
// connections, and returns nil once every handler has returned. If l is closed
// by someone else it stops in the same way, and returns that error.
func (g *Gate) Serve(ctx context.Context, l net.Listener) error {
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()

	var connections sync.WaitGroup
	err := g.accept(ctx, l, &connections)
	_ = l.Close()
	for _, c := range g.ledger.everyone() {
		c.dismiss(ErrStopping, stopGrace)
	}
	connections.Wait()
	return err
}

func (g *Gate) accept(ctx context.Context, l net.Listener, connections *sync.WaitGroup) error {
	var delay time.Duration
	for ctx.Err() == nil {
		conn, err := l.Accept()
		switch {
		case err == nil:
			delay = 0
			c := newConnection(g, rawconn.Wrap(conn))
			if oldest := g.ledger.arrive(c); oldest != nil {
				oldest.drop(Crowded)
			}
			connections.Go(c.serve)
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return fmt.Errorf("cannot accept connections: %w", err)
		default:
			// Most likely out of descriptors, which passes as clients leave.
			if delay == 0 {
				g.config.Log.Warn("cannot accept a connection; retrying", "err", err)
			}
			delay = min(max(2*delay, 5*time.Millisecond), maxAcceptDelay)
			sleep(ctx, delay)
		}
	}
	return nil
}

// Connections returns the number of connections that are logged in and were
// not turned away by a cap.
func (g *Gate) Connections() int { return g.ledger.placed() }

// Kick ends the sessions of every matching connection with cause, and closes
// those connections within 2 seconds. It does not wait for that, and returns
// the number of sessions that it ended.
func (g *Gate) Kick(match func(netip.Addr, keys.Fingerprint) bool, cause error) int {
	ended := 0
	for _, c := range g.ledger.everyone() {
		if c.loggedIn.Load() && match(c.addr, c.key) {
			ended += c.dismiss(cause, endGrace)
		}
	}
	return ended
}

func (g *Gate) count(reason Reason) {
	if g.config.Refused != nil {
		g.guard(func() { g.config.Refused(reason) })
	}
}

// guard runs f, and reports whether it returned. A panic is logged.
func (g *Gate) guard(f func()) (returned bool) { return panics.Guard(g.config.Log, "a connection", f) }

// printable makes a client's text short, and safe for a screen or a log.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.Clone(text[:min(len(text), maxValueLength)]))
}
