package region

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/keys"
)

const (
	// reviseEvery is how often the registration is refreshed, since a day may have ended or
	// an admin's key expired.
	reviseEvery = time.Minute
	maxEdges    = 1000
)

// HomeConfig is what a [Home] needs. The functions are called from many goroutines.
type HomeConfig struct {
	Conn    *nats.Conn
	Log     *slog.Logger
	Release Release
	Host    keys.Host

	Rules     func() Rules
	DailySeed func(day time.Time) uint64
	Lobby     func() *wire.Lobby
	// Deliver stores a game. If it fails and retry is set, the game stays in the stream.
	Deliver func(context.Context, wire.Delivery) (retry bool, err error)
	// Handle serves a session, and must return soon after its context ends.
	Handle func(*Visit) (exitStatus int)
}

// Home serves the edges, from the process that has the database.
type Home struct {
	config       HomeConfig
	js           jetstream.JetStream
	process      string // names it on NATS
	hostKey      ssh.Signer
	intake       intake
	feeds        feedTimes
	revise       chan struct{} // the rules have changed
	heartbeatNow chan struct{}
	tunnels      sync.WaitGroup
	serving      context.Context // ends when the home stops
	stop         context.CancelFunc

	// Only NewHome, and then Serve, touch these.
	bucket         jetstream.KeyValue
	written        []byte // the registration
	revision       uint64
	replicaFailure lastFailure

	mu          sync.Mutex
	refusedEdge string               // the latest, so that it is logged once
	edges       map[string]heardEdge // by process
}

// NewHome returns a Home, which the caller must Serve. It returns an error if another
// home is already running. If NATS is down, Serve makes that check later.
func NewHome(config HomeConfig) (*Home, error) {
	h := &Home{
		config: config, process: rand.Text(), revise: make(chan struct{}, 1), heartbeatNow: make(chan struct{}, 1),
		edges: map[string]heardEdge{},
	}
	h.intake.config = &h.config
	h.serving, h.stop = context.WithCancel(context.Background())
	var keyErr, jsErr error
	h.hostKey, keyErr = ssh.ParsePrivateKey(config.Host.PEM())
	h.js, jsErr = jetstream.New(config.Conn, jetstream.WithDefaultTimeout(requestTimeout))
	_, aliveErr := config.Conn.Subscribe(homeAlive+h.process, func(m *nats.Msg) { _ = m.Respond(nil) })
	_, edgesErr := config.Conn.Subscribe(edgeHeartbeats, h.hearEdge)
	_, dialErr := config.Conn.Subscribe(homeDial+h.process, h.acceptTunnel)
	if err := errors.Join(keyErr, jsErr, aliveErr, edgesErr, dialErr); err != nil {
		return nil, err
	}
	if err := h.becomeHome(context.Background()); isRefusal(err) {
		return nil, err
	}
	return h, nil
}

// Serve runs until ctx ends, or until another home turns out to have taken its
// place. It returns once every visit has ended.
func (h *Home) Serve(ctx context.Context) error {
	defer func() {
		h.mu.Lock()
		h.stop()
		h.mu.Unlock()
		h.tunnels.Wait()
	}()
	var failure lastFailure
	for again := true; again; again = sleep.For(ctx, heartbeatEvery/4) == nil {
		err := h.serveConnection(ctx, func() { failure.changed(nil) })
		// A NATS that is starting up has no JetStream for a moment.
		if isRefusal(err) && !errors.Is(err, errNoJetStream) {
			return err
		}
		if ctx.Err() == nil && failure.changed(err) {
			h.config.Log.Warn("cannot serve edges, and will keep trying", "err", err)
		}
	}
	return nil
}

// serveConnection serves until the connection to NATS is lost. Everything is then
// set up afresh, since NATS may have lost its files or found another home.
func (h *Home) serveConnection(ctx context.Context, serving func()) error {
	conn := h.config.Conn
	reconnects := conn.Stats().Reconnects
	if err := h.becomeHome(ctx); err != nil {
		return err
	}
	stream, err := h.openStream(ctx)
	if err != nil {
		return err
	}
	h.replicate(ctx)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	stop, err := h.intake.start(ctx, stream, fail)
	if err != nil {
		return err
	}
	defer stop()
	serving()
	h.config.Log.Info("serving edges")
	heartbeats, revisions := time.NewTicker(heartbeatEvery), time.NewTicker(reviseEvery)
	defer heartbeats.Stop()
	defer revisions.Stop()
	for err == nil {
		h.heartbeat(homeHeartbeat{Revision: h.revision, Lobby: h.config.Lobby()})
		select {
		case <-ctx.Done():
			err = context.Cause(ctx)
		case <-h.revise:
			err = h.writeRegistration(ctx)
		case <-revisions.C:
			h.replicate(ctx)
			err = h.writeRegistration(ctx)
		case <-h.heartbeatNow:
		case <-heartbeats.C:
			if !conn.IsConnected() || conn.Stats().Reconnects != reconnects {
				err = errNATSLost
			}
		}
	}
	return err
}

// RulesChanged sends the rules to the edges again. It never blocks.
func (h *Home) RulesChanged() { signal(h.revise) }
