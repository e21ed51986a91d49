package gate

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"charm.land/ssh"
)

// The middleware is listed in the order in which a session meets it.

var errFault error = sentence("Something went wrong on the server, and it has been logged. Please connect again.")

// exit sends the exit status and closes the channel.
func (g *Gate) exit(next ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		s := sessionOf(ws)
		defer s.conn.work.Done()
		next(ws)
		s.cancel(ErrGone)
		s.finished.set(time.Now())
		_ = ws.Exit(s.status)
	}
}

// survive confines a panic to its session.
func (g *Gate) survive(next ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		if !g.guard(func() { next(ws) }) {
			sessionOf(ws).fail(errFault.Error())
		}
	}
}

// admit turns away the banned, and sessions that start on a dismissed connection.
func (g *Gate) admit(next ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		s := sessionOf(ws)
		if cause := context.Cause(s.ctx); cause != nil && !errors.Is(cause, ErrGone) {
			s.fail(cause.Error())
			return
		}
		if g.config.Admit != nil {
			if err := g.config.Admit(s.Addr(), s.Key()); err != nil {
				s.refuse(&refusal{Banned, err.Error()})
				s.conn.dismiss(err, endGrace)
				return
			}
		}
		next(ws)
	}
}

// vet checks what the client asked for.
func (g *Gate) vet(next ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		s := sessionOf(ws)
		switch {
		case s.envRequests > maxEnvRequests:
			s.refuse(tooManyVars)
		case len(s.command) > commandLimit(s.command):
			s.refuse(longCommand)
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

// occupy holds a place for as long as the handler runs.
func (g *Gate) occupy(next ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		s := sessionOf(ws)
		if r := g.ledger.startSession(s.conn); r != nil {
			s.refuse(r)
			return
		}
		defer g.ledger.endSession(s.conn)
		next(ws)
	}
}

// handle is the end of the chain.
func (g *Gate) handle(ssh.Handler) ssh.Handler {
	return func(ws ssh.Session) {
		s := sessionOf(ws)
		s.status = g.config.Handle(s)
	}
}

func (s *Session) refuse(r *refusal) {
	s.conn.count(r.reason)
	s.fail(r.message)
}

func (s *Session) fail(message string) {
	s.status = 1
	message += "\n"
	if s.hasTerminal {
		message = strings.ReplaceAll(message, "\n", "\r\n")
	}
	_, _ = io.WriteString(s.Stderr(), message)
}
