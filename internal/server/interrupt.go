package server

import (
	"bufio"
	"context"
	"errors"

	"github.com/sshtris/sshtris/internal/door"
)

const ctrlC = 3

// interrupted returns a context that ends with the session, or when Ctrl+C is
// typed. A client with a terminal sends that as a byte, in place of a signal.
func interrupted(session door.Visitor) context.Context {
	if _, _, terminal := session.Terminal(); !terminal {
		return session.Context()
	}
	ctx, cancel := context.WithCancelCause(session.Context())
	go func() { // It ends when the channel closes.
		typed := bufio.NewReader(session)
		for key, err := typed.ReadByte(); err == nil; key, err = typed.ReadByte() {
			if key == ctrlC {
				cancel(errors.New("you pressed Ctrl+C"))
			}
		}
	}()
	return ctx
}
