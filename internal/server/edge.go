package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/keys"
)

// Edge runs screens behind a door of its own, in the arcade of a home elsewhere.
type Edge struct {
	front
	region *region.Edge
}

// NewEdge returns an Edge once it knows the home's bans, or ctx's error if that
// ends first. It needs NATS, and neither a Store nor Admins. The caller must Serve it.
func NewEdge(ctx context.Context, config Config) (*Edge, error) {
	e := new(Edge)
	err := e.open(config, e.handle, e.handleStranger)
	if err != nil {
		return nil, err
	}
	e.ofMatches = "Any seat that you have in a match is held for a minute."
	e.region, err = region.NewEdge(region.EdgeConfig{
		Conn: config.NATS, Log: e.config.Log, Release: region.ThisRelease(config.Version), HostKey: config.Host.Fingerprint(),
		Name: config.Name, Region: config.Region, ApplyRules: e.applyRules, Connections: e.door.Connections, Seed: config.Seed,
	})
	if err != nil {
		return nil, err
	}
	e.connectBy(func(peer arcade.Peer) (wire.Link, error) {
		return e.region.Connect(region.Player{Key: peer.Account.Key, Addr: peer.Addr, Wake: peer.Wake, End: peer.End})
	})
	e.metrics.countPanics(e.panics.Load)
	e.metrics.gauge("sshtris_waiting_games", "Games that wait in memory for NATS to take them.", e.region.Waiting)
	e.metrics.registry.MustRegister(prometheus.NewCounterFunc(
		prometheus.CounterOpts{Name: "sshtris_stream_refusals_total", Help: "Tries at sending a game that the NATS stream refused or did not answer."},
		func() float64 { return float64(e.region.Refusals()) }))
	e.metrics.flag("sshtris_home_up", "1 while the home can be reached, and otherwise 0.", e.region.HomeIsThere)
	return e, e.region.Join(ctx)
}

func (e *Edge) applyRules(rules region.Rules) {
	e.name.Store(&rules.Name)
	e.door.SetPolicy(door.Policy{
		Admins:  func(key keys.Fingerprint) bool { return slices.Contains(rules.Admins, key) },
		Bans:    rules.Bans,
		Members: membership(rules.Private, rules.Members),
	})
}

// handle runs screens here, and anything else at the home.
func (e *Edge) handle(session door.Console) (status int) {
	if _, _, terminal := session.Terminal(); terminal {
		if screen := command.ScreenOf(session.Command()); screen != nil {
			return e.answer(session, func(caller command.Caller) error { return e.show(session, caller, screen) })
		}
	}
	return e.forward(session)
}

// forward has the home serve a session.
func (e *Edge) forward(session door.Visitor) (status int) {
	own := e.answer(session, func(command.Caller) (err error) {
		status, err = e.region.Forward(session)
		return err
	})
	return cmp.Or(own, status)
}

// Serve runs until ctx ends, or a home starts that the edge cannot work with. It
// then says goodbye, and returns once the stream has the games that were open.
func (e *Edge) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	open, shut := context.WithCancel(context.WithoutCancel(ctx))
	defer shut()
	defer context.AfterFunc(ctx, func() {
		e.region.Stop()
		shut()
	})()

	// The sessions need the home until the last of them has ended.
	linked, unlink := context.WithCancel(context.WithoutCancel(ctx))
	var refused error
	lost := make(chan error)
	go func() {
		lost <- e.region.Serve(linked, func(err error) {
			refused = err
			stop()
		})
	}()
	err := e.serveDoors(open, listener)
	unlink()
	err = errors.Join(err, <-lost)
	return errors.Join(refused, err)
}
