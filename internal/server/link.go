package server

import (
	"errors"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door/gate"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/internal/wire/remote"
)

// serveLink lets a session that runs on the player's own machine, or on an edge, into the arcade.
func (s *Server) serveLink(client visitor, caller command.Caller, replaces string) error {
	if caller.Terminal {
		return command.Misused(errors.New("this is for sshtris connect, and a terminal would corrupt it"))
	}
	client.Active()
	visit, _ := client.(*region.Visit)
	atEdge := visit != nil && visit.EdgesOwn()
	err := s.links.Serve(client.Context(), remote.Client{
		Stream:   client,
		Replaces: replaces,
		Edge:     atEdge,
		Budget:   caller.Budget,
		Hello:    wire.Hello{SSH: s.config.Address.SSH(), ScreenSSH: s.config.Address.SSH("-t")},
		Connect: func(wake func()) (wire.Link, error) {
			peer := arcade.Peer{Account: caller.Account, Addr: caller.Addr, Remote: true, AtEdge: atEdge, Budget: caller.Budget, Wake: wake, End: client.End}
			if !atEdge {
				return s.connect(peer)
			}
			link, err := s.arcade.Connect(peer)
			return s.home.Share(link), err
		},
		End:       client.End,
		Temporary: func(cause error) bool { return errors.Is(cause, gate.ErrGone) || errors.Is(cause, gate.ErrStopping) },
		Active:    client.Active,
	})
	if errors.As(err, &remote.ViolationError{}) {
		s.countRefusal(client, gate.BadMessage)
	}
	return err
}
