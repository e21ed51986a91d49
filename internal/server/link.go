package server

import (
	"context"
	"errors"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
)

// serveLink lets a session that runs on the player's own machine, or on an edge, into the arcade.
func (s *Server) serveLink(client door.Visitor, caller command.Caller, replaces string, atEdge bool) error {
	if caller.Terminal {
		return command.Misused(errors.New("this is for sshtris connect, and a terminal would corrupt it"))
	}
	client.Active()
	venue := s.venue()
	err := s.links.Serve(client.Context(), remote.Client{
		Stream:   client,
		Replaces: replaces,
		Edge:     atEdge,
		Hello:    wire.Hello{Name: venue.Name, SSH: venue.SSH, ScreenSSH: venue.ScreenSSH, WebURL: venue.WebURL},
		Connect: func(wake func()) (wire.Link, error) {
			peer := arcade.Peer{Account: caller.Account, Addr: caller.Addr, Remote: true, AtEdge: atEdge, Jobs: caller.Jobs, Wake: wake, End: client.End}
			if !atEdge {
				link, err := s.connect(peer)
				return limitedLink{link, client.Context(), client.Limiter()}, err
			}
			link, err := s.arcade.Connect(peer)
			return s.home.Share(link), err
		},
		End:       client.End,
		Temporary: func(cause error) bool { return errors.Is(cause, door.ErrGone) || errors.Is(cause, door.ErrStopping) },
		Active:    client.Active,
	})
	if errors.As(err, &remote.ViolationError{}) {
		client.CountRefusal(door.BadMessage)
	}
	return err
}

// A limitedLink limits the rate of a remote client's requests.
type limitedLink struct {
	wire.Link
	ctx     context.Context
	limiter *door.Limiter
}

// inputBytesPerRequest is how much of a game's inputs counts as one more request,
// since the server has to play them. An ordinary report has two or three bytes.
const inputBytesPerRequest = 20

func (l limitedLink) Send(request wire.Request) {
	requests := 1
	if played, ok := request.(*wire.Played); ok {
		requests += len(played.Progress.Data) / inputBytesPerRequest
	}
	_ = l.limiter.Wait(l.ctx, door.Requests, requests) // A session that has ended must still be able to leave.
	l.Link.Send(request)
}
