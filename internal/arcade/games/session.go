package games

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Screen receives the notifications about a session's games. Its methods are called from
// any goroutine, and must neither block nor call back into this package.
type Screen interface {
	Receipt(*wire.Receipt)
	Tell(text string)
	// End disconnects the session, because another one has taken its game.
	End(cause error)
}

// Peer describes the connection behind a Session.
type Peer struct {
	Login   *players.Login
	Screen  Screen
	Jobs    job.Pool     // replays its recordings
	Network netip.Prefix // that it connects from
	Remote  bool         // its messages are encoded, so it cannot be handed a Stage
	AtEdge  bool         // its games are played on an edge, whose clock is trusted
}

// Session is one connection's access to its player's games. It has at most one
// game open.
type Session struct {
	Peer
	games *Games

	current       atomic.Pointer[Game]
	unsaved       atomic.Bool
	dailyReturned atomic.Bool
	left          bool // guarded by Games.mu
}

// Join returns a Session, which must Leave before its Login is closed.
func (gs *Games) Join(peer Peer) *Session { return &Session{Peer: peer, games: gs} }

// Current returns the session's open game, or nil.
func (s *Session) Current() *Game { return s.current.Load() }

// Unsaved reports whether the last game that the session closed is not on the disk.
func (s *Session) Unsaved() bool { return s.unsaved.Load() }

// DailyReturned reports whether the server's stop gave back the try that the session was playing.
func (s *Session) DailyReturned() bool { return s.dailyReturned.Load() }

var errDraining = errors.New("the server is about to restart, so no timed game can start; Marathon and Zen can")

// Start begins a game, in place of any that the session has open.
// Unless the seed is Chosen, it is picked here.
func (s *Session) Start(setup game.Setup) (*wire.Dealt, error) {
	gs, now := s.games, time.Now()
	// A result is never refused for a full queue, so the limit is checked when a game starts.
	if err := s.Login.Busy(); err != nil {
		return nil, err
	}
	daily := setup.Mode == game.Daily && !setup.Chosen
	if daily {
		setup.Seed = gs.config.Store.DailySeed(now)
	} else if !setup.Chosen {
		setup.Seed = gs.config.Seed()
	}
	stage := game.New(setup)
	g := s.newGame(rand.Uint64(), stage)
	g.began, g.hasTry = now, daily && !s.Login.Guest()

	gs.mu.Lock()
	defer gs.mu.Unlock()
	if gs.draining && setup.Mode.Unbroken() && !s.AtEdge {
		return nil, errDraining
	}
	g.openLocked()
	return &wire.Dealt{Game: g.ID(), Recording: stage.Recording(), Played: stage}, nil
}

// Resumable lists the games that the player can continue, one for each mode,
// newest first. They include any that is open on another of their connections.
func (s *Session) Resumable() (list []store.Suspended) {
	s.games.mu.Lock()
	defer s.games.mu.Unlock()
	inMemory := s.games.ofPlayerLocked(s.Login)
	add := func(next store.Suspended) {
		if !slices.ContainsFunc(list, func(listed store.Suspended) bool { return listed.Mode == next.Mode }) {
			list = append(list, next)
		}
	}
	for _, g := range inMemory {
		if frame, _ := g.Frame(); g.resumableLocked(&frame) {
			add(store.Suspended{Serial: g.serial, Result: frame.Result, At: time.Now()})
		}
	}
	for _, stored := range s.Login.Player().Suspended {
		if withSerial(inMemory, stored.Serial) == nil {
			add(stored)
		}
	}
	return list
}

func withSerial(games []*Game, serial uint64) *Game {
	if i := slices.IndexFunc(games, func(g *Game) bool { return g.serial == serial }); i >= 0 {
		return games[i]
	}
	return nil
}

// Leave closes the session's open game. If the link has dropped, or the game is
// on an edge, the game is disconnected instead, since it may still be in play.
func (s *Session) Leave(dropped bool) {
	s.games.mu.Lock()
	defer s.games.mu.Unlock()
	s.left = true
	if g := s.Current(); g != nil && (dropped || s.delivers()) {
		g.disconnectLocked()
	} else if g != nil {
		g.closeLocked()
	}
	for _, g := range s.games.ofPlayerLocked(s.Login) {
		if g.state == suspended && s.Login.Guest() {
			g.removeLocked()
		}
	}
}
