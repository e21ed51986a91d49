package region

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// EdgeConfig is what an [Edge] needs.
type EdgeConfig struct {
	Conn         *nats.Conn
	Log          *slog.Logger
	Release      Release
	HostKey      keys.Fingerprint
	Name, Region string

	// ApplyRules is given the home's rules before anyone is let in, and after each change.
	ApplyRules  func(Rules)
	Connections func() int
	// Seed, if set, replaces the random seed of each solo game, so that a test can be repeated.
	Seed func() uint64
}

// Edge connects a process that only runs sessions to the home.
type Edge struct {
	config     EdgeConfig
	js         jetstream.JetStream
	process    string // names it on NATS
	outbox     *outbox
	feeds      feeds
	statuses   statuses
	heartbeats chan homeHeartbeat
	stopping   atomic.Bool
	tunnels    sync.WaitGroup

	// Only the goroutine that receives heartbeats uses these.
	revision    uint64 // of the registration
	dialFailure lastFailure

	mu           sync.Mutex
	registration registration
	home         *homeConn     // nil while it is away
	back         chan struct{} // closed while it is there
	lobby        *wire.Lobby
}

// NewEdge returns an Edge, which the caller must Join and then Serve.
func NewEdge(config EdgeConfig) (*Edge, error) {
	e := &Edge{config: config, process: rand.Text(), heartbeats: make(chan homeHeartbeat, 1), back: make(chan struct{})}
	var jsErr error
	e.js, jsErr = jetstream.New(config.Conn, jetstream.WithDefaultTimeout(requestTimeout))
	e.outbox, e.feeds.conn = newOutbox(e.js, config.Log), config.Conn
	_, heartbeatsErr := config.Conn.Subscribe(homeHeartbeats, func(message *nats.Msg) {
		if beat, err := decode[homeHeartbeat](message.Data); err == nil {
			select {
			case e.heartbeats <- beat:
			default: // Another follows.
			}
		}
	})
	return e, errors.Join(jsErr, heartbeatsErr)
}

// Join waits until the edge has the home's rules. They are stored in NATS, so the home
// may be down, provided that it has run once. Join returns an error if the edge is
// incompatible with the home.
func (e *Edge) Join(ctx context.Context) error {
	var failure lastFailure
	for {
		e.heartbeat(false) // A home that is there answers a new edge at once.
		err := e.readRegistration(ctx)
		if isRefusal(err) {
			return err
		}
		if err != nil && failure.changed(err) {
			e.config.Log.Warn("waiting for NATS and for a home's first start", "err", err)
		}
		select {
		case beat := <-e.heartbeats:
			if err := e.hearHeartbeat(ctx, beat); err != nil || e.HomeIsThere() {
				return err
			}
		case <-time.After(heartbeatEvery):
			if err == nil {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Serve keeps the edge connected to the home until ctx ends. End ctx only after every
// session has ended. Serve calls refused if an incompatible home starts, and returns an
// error if some games could not be published to NATS.
func (e *Edge) Serve(ctx context.Context, refused func(error)) error {
	var workers sync.WaitGroup
	workers.Go(func() {
		for sleep.For(ctx, heartbeatEvery) == nil {
			e.heartbeat(false)
		}
	})
	for ctx.Err() == nil {
		select {
		case beat := <-e.heartbeats:
			if err := e.hearHeartbeat(ctx, beat); err != nil {
				refused(err)
			}
		case <-ctx.Done():
		}
	}
	workers.Wait()
	if home := e.currentHome(); home != nil {
		_ = home.Close() // It fails only if the tunnel is lost already.
	}
	e.tunnels.Wait()
	err := e.outbox.close()
	e.heartbeat(true)
	return err
}

// Stop says that the edge is stopping, so that a Daily which is cut short gives
// its try back. Call it before the sessions are ended.
func (e *Edge) Stop() { e.stopping.Store(true) }

func (e *Edge) latestLobby() *wire.Lobby {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.home == nil {
		return nil
	}
	return e.lobby
}

// A homeConn is the SSH connection in an edge's tunnel.
type homeConn struct {
	ssh.Conn
	process string // the home's
}

func (e *Edge) dialHome(ctx context.Context, process string) error {
	name := rand.Text()
	t, err := newTunnel(e.config.Conn, tunnels+name+".edge", tunnels+name+".home")
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = t.Close() })()
	asking, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if _, err := e.config.Conn.RequestWithContext(asking, homeDial+process, []byte(name)); err != nil {
		_ = t.Close() // The first failure is the one to report.
		return err
	}
	conn, _, requests, err := ssh.NewClientConn(t, "", &ssh.ClientConfig{HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
		if keys.Fingerprint(ssh.FingerprintSHA256(key)) != e.config.HostKey {
			return errors.New("the home has another host key")
		}
		return nil
	}})
	if err != nil {
		return err
	}
	home := &homeConn{conn, process}
	e.outbox.latest.Store(0) // NATS may have reset its sequence numbers, and the home knows its own backlog.
	e.mu.Lock()
	e.home = home
	close(e.back)
	e.mu.Unlock()
	e.config.Log.Info("the home is there", "version", e.latestRegistration().Release.Version)
	e.tunnels.Go(func() {
		keepAlive(conn, requests)
		e.loseHome(home)
	})
	return nil
}

func (e *Edge) loseHome(home *homeConn) {
	_ = home.Close() // It fails only if the tunnel is lost already.
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.home == home {
		e.home, e.back = nil, make(chan struct{})
		if !e.stopping.Load() {
			e.config.Log.Warn("the home is away")
		}
	}
}

func (e *Edge) currentHome() *homeConn {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.home
}

// HomeIsThere reports whether the edge has a tunnel to the home.
func (e *Edge) HomeIsThere() bool { return e.currentHome() != nil }

// Refusals returns how often the stream has failed to take a game while NATS was connected.
func (e *Edge) Refusals() int64 { return e.outbox.refusals.Load() }

// Waiting returns how many games NATS has yet to take.
func (e *Edge) Waiting() int { return e.outbox.waiting() }

// awaitHome returns once the home is there or ctx has ended.
func (e *Edge) awaitHome(ctx context.Context) {
	e.mu.Lock()
	back := e.back
	e.mu.Unlock()
	select {
	case <-back:
	case <-ctx.Done():
	}
}

var errHomeAway = errors.New("the main server is out of reach")

// A visit is an edge's end of a [Visit].
type visit struct {
	ssh.Channel
	requests <-chan *ssh.Request
	home     string // its process
}

// open begins a visit, which the home serves after the player's earlier games.
func (e *Edge) open(ctx context.Context, o opening) (*visit, error) {
	home := e.currentHome()
	if home == nil {
		return nil, errHomeAway
	}
	patience, cancel := context.WithTimeout(ctx, catchUpWithin)
	defer cancel()
	e.outbox.queues.wait(patience, store.Key(o.Key))
	o.After = e.outbox.latest.Load()
	channel, requests, err := home.OpenChannel(visitChannel, encode(o))
	if err != nil {
		return nil, errHomeAway
	}
	return &visit{channel, requests, home.process}, nil
}
