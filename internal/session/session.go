// Package session runs one player's screens on a terminal, from the first event
// on their link to the last. It knows neither where the terminal is nor what is
// at the link's far end.
package session

import (
	"context"
	"io"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui"
)

// A Session is made before its link, which needs a way to wake it.
type Session struct {
	terminal *terminal.Terminal
	woken    chan struct{} // for the waits before and after the terminal runs
}

// New returns a Session on a raw terminal, which it does not touch until Run.
func New(conn io.ReadWriter, config terminal.Config) *Session {
	return &Session{terminal: terminal.New(conn, config), woken: make(chan struct{}, 1)}
}

// Wake says that the link has something to poll. It never blocks, and may be
// called from any goroutine at any time.
func (s *Session) Wake() {
	s.terminal.Wake()
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// Resize reports the window's new size, and may be called as Wake may.
func (s *Session) Resize(width, height int) { s.terminal.Resize(width, height) }

// Redraw is [terminal.Terminal.Redraw].
func (s *Session) Redraw() { s.terminal.Redraw() }

// Run shows the screens, starting from one, until the player quits or ctx ends.
// Neither is an error, as the arcade's refusal of that screen is, or a failure
// of [terminal.Terminal.Run]. The size in config is filled in from the terminal.
//
// However it ends, even by a panic, it leaves the arcade and waits until all that
// the session wrote has had its try. It returns the player's status as of then.
func (s *Session) Run(ctx context.Context, screen catalog.Screen, config ui.Config) (status *wire.Status, err error) {
	defer func() { status = wire.LeaveAndWait(config.Link, false, s.woken).Status }()
	config.Width, config.Height = s.terminal.Size()
	app, err := s.open(ctx, screen, config)
	switch {
	case err == nil:
		return nil, s.terminal.Run(ctx, app)
	case ctx.Err() != nil:
		return nil, nil
	default:
		return nil, err
	}
}

// open makes the first screen.
func (s *Session) open(ctx context.Context, screen catalog.Screen, config ui.Config) (*ui.App, error) {
	return ui.Open(config, screen, func() error {
		select {
		case <-s.woken:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}
