package server

import (
	"context"
	"errors"
	"net"
	"net/url"

	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/door/web"
)

// Web describes the browser door.
type Web struct {
	// Listener is nil if this server has no browser door.
	Listener net.Listener
	// URL is where players reach the door, or nil if the arcade has none. A home
	// may have a URL and no Listener, if its edges serve the browsers.
	URL           *url.URL
	AddressHeader string
}

// Link returns the URL as text, or "" if there is none.
func (w Web) Link() string {
	if w.URL == nil {
		return ""
	}
	return w.URL.String()
}

func (s *front) openWeb(handle func(door.Console) int) {
	if config := s.config; config.Web.Listener != nil {
		s.web = web.New(web.Config{
			Door: s.door, Log: config.Log, URL: config.Web.URL, AddressHeader: config.Web.AddressHeader,
			Name: s.arcadeName, Join: s.Join, SSH: config.Address.SSH, Handle: handle, HandleStranger: s.stranger,
			IsScreen: func(line string) bool { return command.ScreenOf(line) != nil },
		})
	}
}

// serveDoors serves SSH and any browsers until ctx ends or either fails. It
// returns once every session has ended.
func (s *front) serveDoors(ctx context.Context, listener net.Listener) error {
	if s.web == nil {
		return s.ssh.Serve(ctx, listener)
	}
	ctx, stop := context.WithCancel(ctx)
	webEnded := make(chan error, 1)
	go func() {
		defer stop()
		webEnded <- s.web.Serve(ctx, s.config.Web.Listener)
	}()
	err := s.ssh.Serve(ctx, listener)
	stop()
	return errors.Join(err, <-webEnded)
}
