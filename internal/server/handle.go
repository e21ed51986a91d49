package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/door/gate"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// A visitor is a session of this server's gate, or one that came through an edge's.
type visitor interface {
	io.ReadWriter
	Stderr() io.Writer
	Context() context.Context
	End(cause error)
	Active()
	Key() keys.Fingerprint
	Addr() netip.Addr
	Command() string
	Terminal() (width, height int, ok bool)
}

// answer gives a session to serve, and tells it of any error.
func (s *front) answer(session visitor, limiter *door.Limiter, serve func(command.Caller) error) (status int) {
	caller := command.Caller{Account: store.Account{Key: store.Key(session.Key())}, Addr: session.Addr(), Out: session, Context: session.Context(), Jobs: limiter.Worker}
	caller.Interrupted = func() context.Context { return interrupted(session) }
	if s.config.MaxPerAddress > 0 {
		caller.Account.Network = door.Network(session.Addr())
	}
	errOut := session.Stderr()
	if _, _, caller.Terminal = session.Terminal(); caller.Terminal {
		caller.Out, errOut = crlfWriter{session}, crlfWriter{errOut}
	}

	err := serve(caller)
	if errors.Is(err, command.ErrOpenQuote) {
		s.countRefusal(session, gate.BadCommand)
	}
	if err != nil {
		_, _ = fmt.Fprintln(errOut, "sshtris:", err) // there is nobody else to tell
	}
	return command.Status(err)
}

func (s *front) countRefusal(session visitor, reason gate.Reason) {
	if own, ok := session.(*gate.Session); ok {
		own.CountRefusal(reason)
	} else {
		s.metrics.refused(reason)
	}
}

func (s *Server) handle(session *gate.Session) (status int) {
	return s.answer(session, session.Limiter(), func(caller command.Caller) error {
		screen, err := s.serve(session, session.Limiter(), caller)
		if screen != nil {
			err = s.show(session, caller, screen)
		}
		return err
	})
}

// serve gives a session what it asked for: a link, or a command. It returns any screen that is to be opened.
func (s *Server) serve(session visitor, limiter *door.Limiter, caller command.Caller) (catalog.Screen, error) {
	if replaces, is, err := remote.ParseCommand(session.Command()); err != nil {
		return nil, command.Misused(err)
	} else if is {
		return nil, s.serveLink(session, limiter, caller, replaces)
	}
	var bot *command.BotEntry
	caller.EnterBot = func(entry command.BotEntry) { bot = &entry }
	screen, err := s.commands.Run(caller, session.Command())
	if bot != nil && err == nil {
		err = s.serveBot(session, caller, *bot)
	}
	return screen, err
}

// crlfWriter starts each line at the left of a raw terminal.
type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(text []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(text), nil
}
