// Package server puts a running server together from its parts, as a [Server] with
// the database or as an [Edge] without. It gives each session from the door to
// its command or its screens, and owns the bans, members, metrics, housekeeping and shutdown.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui"
)

// Config describes a Server.
type Config struct {
	Store     *store.Store
	Snapshots string // the directory for daily copies of the store
	Host      keys.Host
	Admins    keys.Admins // until SetAdmins
	// Members, if not nil, makes the arcade private. It holds until SetMembers.
	Members *keys.Members
	// ArcadeName is shown to players, and may be empty.
	ArcadeName string
	Log        *slog.Logger
	Version    string
	Address    Address
	Region     string
	Web        Web
	// NATS, if set, is the way between a home and its edges.
	NATS *nats.Conn
	// Name tells an edge from the others in its region.
	Name string
	// WrapLink, if set, comes between the arcade and each session that shows
	// screens. It is given the direct way to connect, and returns the one to use.
	WrapLink func(Connector) Connector
	// Seed, if set, picks each game's seed in place of chance, so that a test can be repeated.
	Seed func() uint64

	MaxPlayers, MaxPerAddress, MaxBots int
	ReviewAbove                        float64 // pieces a second; 0 holds no game for review
	ProxyProtocol                      bool
}

// DefaultMaxPerAddress leaves room for an office of sixty, some with two connections.
const DefaultMaxPerAddress = 100

// A Connector opens the link of a session.
type Connector func(arcade.Peer) (wire.Link, error)

// Server is the arcade behind its door.
type Server struct {
	front
	store    *store.Store
	players  *players.Players
	arcade   *arcade.Arcade
	commands *command.Runner
	links    remote.Server
	policy   policy
	home     *region.Home // nil with no NATS
}

// New returns a Server, which the caller must Serve.
func New(config Config) (*Server, error) {
	s := &Server{store: config.Store}
	err := s.open(config, s.handle, s.handleStranger)
	if err != nil {
		return nil, err
	}
	config, s.ofMatches = s.config, "Any match in play is void: nobody wins or loses it."
	s.addMetrics()
	s.policy = policy{
		store: s.store, door: s.door, byAddress: config.MaxPerAddress > 0, name: config.ArcadeName,
		admins: config.Admins, listed: config.Members, expiry: time.NewTimer(maxExpiryWait),
	}
	if _, err := s.policy.reload(); err != nil {
		return nil, err
	}
	if config.Members != nil {
		s.store.WatchMembers(s.refreshMembers)
	}
	guesses := new(code.Guesses) // Every kind of code shares one allowance.
	s.players = players.New(players.Config{Store: s.store, Log: config.Log, Guesses: guesses, Saved: s.metrics.saved})
	s.applyReview(config.Admins.Len())
	s.arcade, err = arcade.New(arcade.Config{
		IsAdmin: func(key store.Key) bool { return s.policy.Has(keys.Fingerprint(key)) },
		Store:   s.store, Players: s.players, Guesses: guesses, Log: config.Log, MaxBots: config.MaxBots, Seed: config.Seed, KeepRooms: true,
	})
	if err != nil {
		return nil, err
	}
	s.connectBy(func(peer arcade.Peer) (wire.Link, error) { return s.arcade.Connect(peer) })
	s.commands = command.NewRunner(command.Config{
		Store: s.store, Players: s.players, Arcade: s.arcade, Bans: &s.policy, Host: config.Host, Admins: &s.policy, Log: config.Log,
		Members: &s.policy, Guesses: guesses, Venue: s.venue(),
		SSH: config.Address.SSH, Network: door.Network, Cast: ui.Cast,
		Version: config.Version, MaxPlayers: config.MaxPlayers, MaxBots: config.MaxBots, Connections: s.door.Connections, Edges: s.edges,
	})
	if config.NATS != nil {
		err = s.becomeHome()
	}
	return s, err
}

// Serve runs until ctx ends. It then voids the matches, suspends the solo
// games, says goodbye, and returns once all of that is on the disk. It is an
// error if the disk would still not take a result.
func (s *Server) Serve(ctx context.Context, listener net.Listener) (err error) {
	defer func() {
		s.arcade.Close()
		err = errors.Join(err, s.players.Close())
	}()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Matches and Dailies must be void before their players are sent away, or someone loses by it.
	open, shut := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, func() {
		s.arcade.Stop()
		shut()
	})()

	var chores sync.WaitGroup
	var replaced error // by another home
	defer func() {
		chores.Wait()
		err = errors.Join(err, replaced)
	}()
	defer shut()
	chores.Go(func() { s.keepHouse(open) })
	if s.config.Members != nil {
		chores.Go(func() { s.expireMembers(open) })
	}
	if s.home != nil {
		chores.Go(func() {
			replaced = s.home.Serve(open)
			stop()
		})
	}
	return s.serveDoors(open, listener)
}
