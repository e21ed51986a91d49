package server

import (
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/bot/tbp"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire"
)

// serveBot plays the matches of the outside bot that is at the far end of a session.
func (s *Server) serveBot(client door.Visitor, caller command.Caller, entry command.BotEntry) error {
	return tbp.Serve(client.Context(), tbp.Entry{
		Stream: client, Log: client.Stderr(), Against: entry.Against, Matches: entry.Matches,
		Connect: func(name string, wake func()) (wire.Link, error) {
			return s.connect(arcade.Peer{Account: caller.Account, Addr: caller.Addr, Bot: true, BotName: name, Jobs: caller.Jobs, Wake: wake, End: client.End})
		},
	})
}
