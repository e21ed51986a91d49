package ssh

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	charmssh "charm.land/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// The middleware is listed in the order in which a session meets it.

var errFault error = errors.New("Something went wrong on the server, and it has been logged. Please connect again.") //nolint:staticcheck,revive // It is shown as it is.

// exit sends the exit status and closes the channel.
func (srv *Server) exit(next charmssh.Handler) charmssh.Handler {
	return func(ws charmssh.Session) {
		s := sessionOf(ws)
		defer s.conn.work.Done()
		next(ws)
		s.Finish()
		s.finished.set(time.Now())
		_ = ws.Exit(s.status)
	}
}

// survive confines a panic to its session.
func (srv *Server) survive(next charmssh.Handler) charmssh.Handler {
	return func(ws charmssh.Session) {
		if !srv.guard(func() { next(ws) }) {
			sessionOf(ws).fail(errFault.Error())
		}
	}
}

// vet checks what the client asked for.
func (srv *Server) vet(next charmssh.Handler) charmssh.Handler {
	return func(ws charmssh.Session) {
		s := sessionOf(ws)
		switch {
		case s.envRequests > maxEnvRequests:
			s.refuse(errTooManyVars)
		case len(s.command) > commandLimit(s.command):
			s.refuse(errLongCommand)
		case s.wrongKey:
			s.fail("sshtris: ssh logged in with " + cmp.Or(string(s.Key()), "no key") + ", and not with the key that you gave it. " +
				"Check that key's passphrase, or add -o IdentityAgent=none.")
		default:
			next(ws)
		}
	}
}

func commandLimit(command string) int {
	if name, _, _ := strings.Cut(strings.TrimSpace(command), " "); strings.EqualFold(name, "practice") {
		return maxPracticeLength
	}
	return maxCommandLength
}

// admit is the end of the chain. It runs the handler if the door lets the session start.
func (srv *Server) admit(charmssh.Handler) charmssh.Handler {
	return func(ws charmssh.Session) {
		s := sessionOf(ws)
		if open := srv.config.OpenToBanned; open != nil && srv.config.Door.Check(s.Client()) != nil && open(s) {
			s.status = srv.config.HandleStranger(s)
			return
		}
		switch err := s.Start(); {
		case err == nil:
			s.status = srv.config.Handle(s)
		case errors.Is(err, door.ErrNotMember) && srv.config.HandleStranger != nil:
			s.status = srv.config.HandleStranger(s)
		default:
			s.fail(err.Error())
		}
	}
}

func (s *Session) refuse(r *door.RefusalError) {
	s.conn.Count(r.Reason)
	s.fail(r.Message)
}

func (s *Session) fail(message string) {
	s.status = 1
	message += "\n"
	if s.hasTerminal {
		message = strings.ReplaceAll(message, "\n", "\r\n")
	}
	_, _ = io.WriteString(s.Stderr(), message)
}
