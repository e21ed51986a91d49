package region

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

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
	// Seed, if set, picks each solo game's seed in place of chance, so that a test can be repeated.
	Seed func() uint64
}

// Edge is the end in a process that only runs sessions.
type Edge struct {
	config   EdgeConfig
	js       jetstream.JetStream
	exchange *exchange
	outbox   *outbox
	feeds    feeds
	statuses statuses
	beats    chan homeBeat
	stopping atomic.Bool

	revision uint64 // of the claim; only the goroutine that hears beats touches it

	mu    sync.Mutex
	claim claim
	home  string        // its process, or "" while it is away
	back  chan struct{} // closed while it is there
	lobby *wire.Lobby
}

// NewEdge returns an Edge, which the caller must Join and then Serve.
func NewEdge(config EdgeConfig) (*Edge, error) {
	e := &Edge{config: config, exchange: newExchange(config.Conn), beats: make(chan homeBeat, 16), back: make(chan struct{})}
	var jsErr error
	e.js, jsErr = jetstream.New(config.Conn, jetstream.WithDefaultTimeout(answerWithin))
	e.outbox, e.feeds.conn = newOutbox(e.js, config.Log), config.Conn
	_, beatsErr := config.Conn.Subscribe(homeBeats, func(message *nats.Msg) {
		if beat, err := decode[homeBeat](message.Data); err == nil {
			select {
			case e.beats <- beat:
			default: // Another follows.
			}
		}
	})
	return e, errors.Join(jsErr, beatsErr, e.exchange.subscribe())
}

// Join waits until the edge knows the home's rules, which it can while the home is
// away, though not before there has ever been one. It is an error that the edge
// cannot work with the home.
func (e *Edge) Join(ctx context.Context) error {
	var failure lastFailure
	for {
		e.beat(false) // A home that is there answers a new edge at once.
		err := e.readClaim(ctx)
		if isRefusal(err) {
			return err
		}
		if err != nil && failure.changed(err) {
			e.config.Log.Warn("waiting for NATS and for a home's first start", "err", err)
		}
		select {
		case beat := <-e.beats:
			if err := e.hearBeat(ctx, beat); err != nil || e.HomeIsThere() {
				return err
			}
		case <-time.After(beatEvery):
			if err == nil {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Serve keeps in touch with the home until ctx ends, which it should once every
// session has. It calls refused if a home starts that the edge cannot work with.
// It is an error that NATS would not take some games in the end.
func (e *Edge) Serve(ctx context.Context, refused func(error)) error {
	var workers sync.WaitGroup
	workers.Go(func() { e.exchange.keepAlive(ctx) })
	workers.Go(func() {
		for sleep(ctx, beatEvery) {
			e.beat(false)
		}
	})
	for ctx.Err() == nil {
		select {
		case beat := <-e.beats:
			if err := e.hearBeat(ctx, beat); err != nil {
				refused(err)
			}
		case <-time.After(awayAfter):
			e.setHome("", nil)
		case <-ctx.Done():
		}
	}
	workers.Wait()
	err := e.outbox.close()
	e.beat(true)
	return err
}

// Stop says that the edge is stopping, so that a Daily which is cut short gives
// its try back. Call it before the sessions are ended.
func (e *Edge) Stop() { e.stopping.Store(true) }

func (e *Edge) latestLobby() *wire.Lobby {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.lobby
}

func (e *Edge) setHome(home string, lobby *wire.Lobby) {
	e.mu.Lock()
	was := e.home
	e.home, e.lobby = home, lobby
	switch {
	case was == "" && home != "":
		close(e.back)
	case was != "" && home == "":
		e.back = make(chan struct{})
	}
	e.mu.Unlock()
	if was != home && was != "" {
		e.config.Log.Warn("the home is away")
		e.exchange.breakAllTo(toProcess + was)
	}
	if was != home && home != "" {
		e.config.Log.Info("the home is there", "version", e.latestClaim().Release.Version)
		e.outbox.latest.Store(0) // NATS may have begun its numbers again, and the home knows its own backlog.
	}
}

// HomeIsThere reports whether the home's beats are coming.
func (e *Edge) HomeIsThere() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.home != ""
}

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

// open begins a pipe to the home, behind the player's earlier games. It does not
// wait for an answer.
func (e *Edge) open(ctx context.Context, o opening, signalled func(*frame)) (*pipe, error) {
	e.mu.Lock()
	home := e.home
	e.mu.Unlock()
	if home == "" {
		return nil, errBroken
	}
	patience, cancel := context.WithTimeout(ctx, catchUpWithin)
	defer cancel()
	e.outbox.lanes.wait(patience, store.Key(o.Key))
	o.Release, o.After = e.config.Release, e.outbox.latest.Load()
	p := e.exchange.add(rand.Uint64(), toProcess+home, signalled)
	return p, p.send(frame{Opening: &o})
}
