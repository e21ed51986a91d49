// Package games owns every solo game from its start until the store has it.
//
// A session plays a game and reports its progress. The [Game] here follows those
// reports, and is in one of four states: open, disconnected, suspended or
// finished. Changing state is the only thing that writes a solo game, and each
// write goes through the player's queue in package players.
//
// A player has one slot for each mode, which belongs to the game that they opened
// last. Taking the slot closes any disconnected game of that mode. A game that is still
// open on another connection can be played to its end, but it never replaces a newer
// suspended game.
package games

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/store"
)

// Store is the part of [store.Store] that holds solo games.
type Store interface {
	Resume(store.Key, game.Mode) (store.Suspended, game.Recording, error)
	SavedAs(key store.Key, mode game.Mode, serial uint64) (store.Saved, error)
	DailySeed(day time.Time) uint64

	Suspend(store.Account, store.Solo) error
	Discard(key store.Key, mode game.Mode, serial uint64) error
	ClaimDaily(a store.Account, serial uint64, began time.Time) (bool, error)
	ReturnDaily(key store.Key, serial uint64) error
	ReturnUnfinishedDailies(now time.Time) error
}

// Config is what Games needs.
type Config struct {
	Store   Store
	Players *players.Players
	Log     *slog.Logger
	// Seed, if set, replaces the random seed of each game, so that a test can be repeated.
	Seed func() uint64
}

// Games holds the solo games of one arcade.
type Games struct {
	config Config

	// mu guards the fields below and the state of every Game. It is taken before
	// any lock of package players, and is never held during disk I/O or a replay.
	mu           sync.Mutex
	byKey        map[store.Key][]*Game // oldest first
	disconnected []*Game               // oldest first
	draining     bool
	stopping     bool
}

// ErrTakenOver ends a session whose game or seat has moved to a newer one.
var ErrTakenOver = errors.New("your game was taken over by another connection")

// New returns a Games, which the caller must Close. A Daily that has spent its
// try and has no result was lost in a crash, so its try is given back.
func New(config Config) *Games {
	if config.Seed == nil {
		config.Seed = rand.Uint64
	}
	if err := config.Store.ReturnUnfinishedDailies(time.Now()); err != nil {
		config.Log.Error("cannot give back the tries of unfinished Dailies", "err", err)
	}
	return &Games{config: config, byKey: map[store.Key][]*Game{}}
}

// SetDraining refuses new timed games, or allows them again.
func (gs *Games) SetDraining(on bool) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.draining = on
}

// Timed counts the open games that would lose their rank if the server stopped
// now. Games on an edge do not count, since they outlive the home.
func (gs *Games) Timed() (count int) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	for _, g := range gs.allLocked() {
		if frame, _ := g.Frame(); g.state == open && g.mode.Unbroken() && !g.session.AtEdge && frame.Result.Reason == game.Unfinished {
			count++
		}
	}
	return count
}

// Stop says that the server is stopping. A Daily cannot be suspended, so each one
// that is open ends here and gives its try back. Call it before the sessions end.
func (gs *Games) Stop() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.stopping = true
	for _, g := range gs.allLocked() {
		if g.mode == game.Daily && !g.session.AtEdge {
			g.closeLocked()
		}
	}
}

// Close queues a write for each disconnected game. Every session must have left.
func (gs *Games) Close() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	for len(gs.disconnected) > 0 {
		gs.disconnected[0].closeLocked()
	}
}

func (gs *Games) allLocked() (all []*Game) {
	for _, games := range gs.byKey {
		all = append(all, games...)
	}
	return all
}

// ofPlayerLocked returns a copy of the list of a player's games, newest first.
func (gs *Games) ofPlayerLocked(login *players.Login) (games []*Game) {
	for _, key := range login.Keys() {
		games = append(games, gs.byKey[key]...)
	}
	slices.Reverse(games)
	return games
}

func without(games []*Game, g *Game) []*Game {
	return slices.DeleteFunc(games, func(other *Game) bool { return other == g })
}
