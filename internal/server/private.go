package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/store"
)

// An edge hears of a new member a moment after the home has stored them.
const (
	membershipTimeout = 3 * time.Second
	membershipPoll    = 10 * time.Millisecond
)

// arcadeName returns the arcade's name, or "" if it has none. An edge has its home's.
func (s *front) arcadeName() string { return *s.name.Load() }

// handleStranger serves someone who is banned, or is not a member of a private arcade.
// Every command but those that join, export and forget is closed to them, including
// any that is added later.
func (s *Server) handleStranger(session door.Visitor) (status int) {
	return s.answer(session, func(caller command.Caller) error {
		if s.asksToJoin(session) || asksAboutOwnData(session) && s.isStored(caller.Account.Key) {
			caller.KeptOut = true
			_, err := s.commands.Run(caller, session.Command())
			return err
		}
		return s.turnAway(session)
	})
}

// isStored is also true if the store fails, so that the command reports the fault.
func (s *Server) isStored(key store.Key) bool {
	player, err := s.store.Player(key)
	return err != nil || player.ID != 0
}

// handleStranger passes what may be open to a stranger on to the home, and refuses anything else.
func (e *Edge) handleStranger(session door.Visitor) (status int) {
	if asksAboutOwnData(session) {
		return e.forward(session)
	}
	if !e.asksToJoin(session) {
		return e.answer(session, func(command.Caller) error { return e.turnAway(session) })
	}
	if status = e.forward(session); status == 0 {
		e.awaitMembership(session.Context(), session.Client())
	}
	return status
}

// asksToJoin reports whether a session runs join or link CODE, with a key that is not banned.
func (s *front) asksToJoin(session door.Visitor) bool {
	return session.Key() != "" && s.banOf(session) == nil && command.AsksToJoin(session.Command())
}

func asksAboutOwnData(session door.Visitor) bool {
	return session.Key() != "" && command.IsAboutOwnData(session.Command())
}

// banOf returns the error of any ban that covers a session.
func (s *front) banOf(session door.Visitor) error {
	if ban, banned := errors.AsType[door.BannedError](s.door.Check(session.Client())); banned {
		return ban
	}
	return nil
}

// turnAway returns what a stranger is told.
func (s *front) turnAway(session door.Visitor) error {
	if err := s.banOf(session); err != nil {
		return err
	}
	session.CountRefusal(door.NotMember)
	text := command.HowToJoin(s.arcadeName(), s.config.Address.SSH(), session.Key())
	if _, isLink, _ := remote.ParseCommand(session.Command()); isLink {
		text, _, _ = strings.Cut(strings.Replace(text, "\n", " ", 1), "\n") // sshtris connect shows only one line.
	}
	return errors.New(text)
}

// awaitMembership lets a new member's next connection, which may follow at once, come in.
func (e *Edge) awaitMembership(ctx context.Context, client door.Client) {
	ctx, cancel := context.WithTimeout(ctx, membershipTimeout)
	defer cancel()
	for errors.Is(e.door.Check(client), door.ErrNotMember) && ctx.Err() == nil {
		time.Sleep(membershipPoll)
	}
}

// Join makes a client's key a member, by the code of an invitation or by one from a
// member's link command. Once it returns nil, the door admits that key. Bans and the
// limits on wrong codes apply, and an error is for the client to read.
func (s *front) Join(ctx context.Context, client door.Client, typed string) error {
	admitted, err := s.door.AdmitForwarded(client, func() {})
	if admitted == nil {
		return err
	}
	defer admitted.Close()
	if err == nil {
		return nil // It is a member already.
	}
	defer context.AfterFunc(ctx, func() { admitted.End(door.ErrGone) })()
	if err := admitted.Limiter().Wait(admitted.Context(), door.Sessions, 1); err != nil {
		return err
	}
	session := &scripted{Session: admitted, Reader: strings.NewReader(""), Writer: io.Discard, line: command.JoinLine(typed)}
	if s.stranger(session) != 0 {
		return errors.New(strings.TrimPrefix(strings.TrimSpace(session.stderr.String()), "sshtris: "))
	}
	return nil
}

// A scripted is the session of a command that the server runs for a client.
type scripted struct {
	*door.Session
	io.Reader
	io.Writer
	stderr bytes.Buffer
	line   string
}

func (s *scripted) Stderr() io.Writer                    { return &s.stderr }
func (s *scripted) Command() string                      { return s.line }
func (*scripted) Terminal() (width, height int, ok bool) { return 0, 0, false }
