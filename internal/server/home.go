package server

import (
	"context"
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
)

// becomeHome makes the server ready for edges.
func (s *Server) becomeHome() (err error) {
	config := &s.config
	s.home, err = region.NewHome(region.HomeConfig{
		Conn: config.NATS, Log: config.Log, Release: region.ThisRelease(config.Version), Host: config.Host,
		Rules:     s.policy.rules,
		DailySeed: s.store.DailySeed, Lobby: s.arcade.Lobby, Deliver: s.deliver, Handle: s.handleVisit,
	})
	s.policy.home = s.home
	s.metrics.registry.MustRegister(edgeCollector{s})
	return err
}

// deliver refuses a game that causes a panic, which would otherwise come again at each start.
func (s *Server) deliver(ctx context.Context, d wire.Delivery) (retry bool, err error) {
	err = errors.New("it caused a panic")
	panics.Guard(s.config.Log, "a game from an edge", func() { err = s.arcade.Deliver(ctx, d) })
	return games.Temporary(err), err
}

// A forwarded is a session that came through an edge, and that the home's door has admitted too.
type forwarded struct {
	*door.Session
	door.Streams
	visit *region.Visit
}

// Active goes to the edge, whose door keeps the idle timeout.
func (f forwarded) Active() { f.visit.Active() }

// handleVisit serves a session that came through an edge.
func (s *Server) handleVisit(visit *region.Visit) (status int) {
	// The edge has checked the policy, but may not have heard of a change yet.
	admitted, err := s.door.AdmitForwarded(door.Client{Addr: visit.Addr(), Key: visit.Key()}, func() { visit.End(door.ErrGone) })
	if admitted != nil {
		defer admitted.Close()
	}
	if errors.Is(err, door.ErrStopping) {
		return 0 // It is no refusal, so the edge tries again.
	}
	if admitted == nil {
		_, _ = fmt.Fprintln(visit.Stderr(), "sshtris:", err) // There is nobody else to tell.
		return 1
	}
	defer context.AfterFunc(visit.Context(), func() { admitted.End(context.Cause(visit.Context())) })()

	status = 1 // if it panics
	session := forwarded{admitted, visit, visit}
	panics.Guard(s.config.Log, "a visit from an edge", func() {
		if err != nil {
			status = s.handleStranger(session)
			return
		}
		status = s.answer(session, func(caller command.Caller) error { return s.serveVisit(session, caller) })
	})
	return status
}

func (s *Server) serveVisit(session forwarded, caller command.Caller) error {
	if session.visit.EdgesOwn() {
		return s.serveLink(session, caller, session.Command(), true)
	}
	screen, err := s.serve(session, caller)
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
