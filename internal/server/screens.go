package server

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui"
)

func (s *front) venue() catalog.Venue {
	return catalog.Venue{Name: s.arcadeName(), SSH: s.config.Address.SSH(), ScreenSSH: s.config.Address.SSH("-t"), WebURL: s.config.Web.Link()}
}

// show runs a client's screens, starting from one, and then says goodbye.
func (s *front) show(client door.Console, caller command.Caller, screen catalog.Screen) error {
	width, height, _ := client.Terminal()
	var conn io.ReadWriter = client
	launch := s.config.Address.SSH("-t")
	browser, inBrowser := client.(door.Browser)
	if inBrowser {
		conn, launch = browser.Frames(), ""
	}
	screens := session.New(conn, terminal.Config{
		Width: width, Height: height, Answered: s.metrics.answered, Jobs: caller.Jobs, Browser: inBrowser,
		Throttle: func(keys int) { _ = client.Limiter().Wait(client.Context(), door.Keys, keys) }, // It fails only if the session has ended.
	})
	client.OnResize(screens.Resize)
	link, err := s.connect(arcade.Peer{Account: caller.Account, Addr: caller.Addr, Jobs: caller.Jobs, Wake: screens.Wake, End: client.End})
	if err != nil {
		return err
	}
	network := newConnection(client, s.config.Address)
	status, err := screens.Run(client.Context(), screen, ui.Config{
		Link:       link,
		Profile:    terminal.ProfileOf(client.Environ()),
		Venue:      s.venue(),
		Launch:     s.config.Address.SSH("-t"),
		RoundTrip:  network.roundTrip,
		Region:     s.config.Region,
		KeyDelay:   delaysKeys(client.ClientVersion()),
		Connection: network,
		Active:     client.Active,
	})
	if crash, ok := errors.AsType[*terminal.PanicError](err); ok {
		s.config.Log.Error(panics.Message, "in", "a session", "cause", fmt.Sprint(crash.Value), "stack", string(crash.Stack))
		return errors.New("something went wrong on the server; your game was kept, so please connect again")
	}
	if err != nil {
		return err
	}
	if err := s.goodbye(caller.Out, context.Cause(client.Context()), status, launch); err != nil {
		return err
	}
	return network.writeGoodbye(caller.Out)
}

// goodbye says why a session has ended, and what waits for the player. The cause
// is nil if they left by themselves.
func (s *front) goodbye(out io.Writer, cause error, status *wire.Status, launch string) error {
	var why string
	switch {
	case errors.Is(cause, door.ErrGone):
		return nil
	case errors.Is(cause, door.ErrStopping):
		why = cause.Error() + "\n" + s.ofMatches
	case errors.Is(cause, door.ErrIdle):
		why = cause.Error()
	case cause != nil:
		return cause
	}
	_, err := io.WriteString(out, session.Goodbye(status, why, launch))
	return err
}
