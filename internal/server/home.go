package server

import (
	"context"
	"errors"

	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/door/gate"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/wire/region"
)

// becomeHome makes the server ready for edges.
func (s *Server) becomeHome() (err error) {
	config := &s.config
	s.home, err = region.NewHome(region.HomeConfig{
		Conn: config.NATS, Log: config.Log, Release: region.ThisRelease(config.Version), HostKey: config.Host.Fingerprint(),
		Rules: func() region.Rules {
			return region.Rules{Bans: s.bans.all(), Admins: s.adminList.Load().Keys(), ByAddress: config.MaxPerAddress > 0}
		},
		DailySeed: s.store.DailySeed, Lobby: s.arcade.Lobby, Deliver: s.deliver, Handle: s.handleVisit,
	})
	s.bans.home = s.home
	s.metrics.registry.MustRegister(edgeCollector{s})
	return err
}

// deliver refuses a game that causes a panic, which would otherwise come again at each start.
func (s *Server) deliver(ctx context.Context, d players.Delivery, takeOver bool) error {
	err := errors.New("it caused a panic")
	panics.Guard(s.config.Log, "a game from an edge", func() { err = s.players.Deliver(ctx, d, takeOver) })
	return err
}

// handleVisit serves a session that came through an edge.
func (s *Server) handleVisit(visit *region.Visit) (status int) {
	status = 1 // if it panics
	panics.Guard(s.config.Log, "a visit from an edge", func() {
		limiter := s.rates.Limiter(visit.Addr())
		defer limiter.Close()
		if visit.Key() != "" && s.admins.Has(visit.Key()) {
			limiter.Lift()
		}
		status = s.answer(visit, limiter, func(caller command.Caller) error { return s.serveVisit(visit, limiter, caller) })
	})
	return status
}

func (s *Server) serveVisit(visit *region.Visit, limiter *door.Limiter, caller command.Caller) error {
	if err := s.bans.admit(visit.Addr(), visit.Key()); err != nil { // The edge may not have heard yet.
		s.metrics.refused(gate.Banned)
		return err
	}
	if visit.EdgesOwn() {
		return s.serveLink(visit, limiter, caller, visit.Command())
	}
	screen, err := s.serve(visit, limiter, caller)
	if screen != nil {
		return command.Misused(errors.New("the server in your region cannot open that screen; leave out any --json, or try again once it has been upgraded"))
	}
	return err
}

func (s *Server) edges() (edges []command.Edge) {
	if s.home != nil {
		for _, e := range s.home.Edges() {
			edges = append(edges, command.Edge{Region: e.Region, Name: e.Name, Version: e.Release.Version, Connections: e.Connections, Waiting: e.Waiting})
		}
	}
	return edges
}
