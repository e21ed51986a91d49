package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/store"
)

// answer gives a session to serve, and tells it of any error.
func (s *front) answer(session door.Visitor, serve func(command.Caller) error) (status int) {
	caller := command.Caller{
		Account: store.Account{Key: store.Key(session.Key()), Network: session.Network()}, Addr: session.Addr(),
		Out: session, Context: session.Context(), Jobs: session.Limiter().Worker,
	}
	caller.Interrupted = func() context.Context { return interrupted(session) }
	errOut := session.Stderr()
	if _, _, caller.Terminal = session.Terminal(); caller.Terminal {
		caller.Out, errOut = crlfWriter{session}, crlfWriter{errOut}
	}

	err := serve(caller)
	if errors.Is(err, command.ErrOpenQuote) {
		session.CountRefusal(door.BadCommand)
	}
	if err != nil {
		_, _ = fmt.Fprintln(errOut, "sshtris:", err) // there is nobody else to tell
	}
	return command.Status(err)
}

func (s *Server) handle(session door.Console) (status int) {
	return s.answer(session, func(caller command.Caller) error {
		screen, err := s.serve(session, caller)
		if screen != nil {
			err = s.show(session, caller, screen)
		}
		return err
	})
}

// serve gives a session what it asked for: a link, or a command. It returns any screen that is to be opened.
func (s *Server) serve(session door.Visitor, caller command.Caller) (catalog.Screen, error) {
	if replaces, is, err := remote.ParseCommand(session.Command()); err != nil {
		return nil, command.Misused(err)
	} else if is {
		return nil, s.serveLink(session, caller, replaces, false)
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
