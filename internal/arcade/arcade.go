// Package arcade owns what sessions share: who is here, the queue for duels, and
// a loop for each room. It answers the requests of package wire. The rules of a
// room are package room's, solo games are package games', and the queue of writes is
// package players'.
//
// Locks are taken in this order: Arcade.lobbyMu, Arcade.mu, one runningRoom.mu,
// and then those of games and players. The locks of an outbox, the seat index, the room
// saver's queue and the bot pool are held last. A key in play takes only its own game's or room's.
package arcade

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/botpool"
	"github.com/sshtris/sshtris/internal/arcade/chat"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/arcade/ladder"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Config is what an Arcade needs.
type Config struct {
	Store   *store.Store // for reading
	Players *players.Players
	Guesses *code.Guesses
	Log     *slog.Logger
	// IsAdmin, if set, reports whether a key is an admin's.
	IsAdmin func(store.Key) bool
	MaxBots int
	// KeepRooms allows lasting rooms, and stores every room that has a code, so that it survives a restart.
	KeepRooms bool
	// Seed, if set, picks each room's and game's seed in place of chance, so that a test can be repeated.
	Seed func() uint64
}

// Arcade is one server's shared state.
type Arcade struct {
	restAfterMove time.Duration // a field so that a test can make a move slow

	config    Config
	games     *games.Games
	workers   sync.WaitGroup
	bots      botpool.Pool
	seats     seatIndex
	online    atomic.Int32
	lobbyChat chat.Channel
	moderator chat.Moderator
	publisher publisher
	saver     roomSaver
	motd      atomic.Pointer[string]

	// mu guards who is here and where they are going. It is held while a session
	// takes or leaves a seat, so that each such request is decided in one step.
	mu         sync.Mutex
	stopped    bool
	draining   bool
	sessions   []*Session // in order of arrival
	rooms      []*runningRoom
	queue      queue
	challenges []challenge // oldest first

	ladder         ladder.Ladder[*Session]
	sweepingLadder bool

	lobbyMu sync.Mutex
	lobby   *wire.Lobby
	lobbyAt time.Time
}

var errStopped = errors.New("the server is stopping; try again in a minute")

// New opens an arcade. The caller must Stop and then Close it.
func New(config Config) (*Arcade, error) {
	if config.Seed == nil {
		config.Seed = rand.Uint64
	}
	a := &Arcade{restAfterMove: restAfterMove, config: config}
	a.games = games.New(games.Config{Store: config.Store, Players: config.Players, Log: config.Log, Seed: config.Seed})
	a.bots.Limit = config.MaxBots
	motd, err := config.Store.MOTD()
	a.motd.Store(&motd)
	a.saver.closed = make(chan struct{})
	if err == nil && config.KeepRooms {
		err = a.restoreRooms()
	}
	return a, err
}

// Stop voids every match and open Daily, and lets no new one begin. A room that is
// stored loses only its round. Call it before the connections are ended, so that nobody forfeits.
func (a *Arcade) Stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stopped = true
	a.games.Stop()
	for _, r := range a.rooms {
		if r.stored() {
			r.suspend()
		} else {
			r.notify(serverStopping)
		}
	}
}

var serverStopping = room.Void{Why: "The server is stopping, so the match is void."}

func (a *Arcade) openRooms() []*runningRoom {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.rooms)
}

// Close waits for the arcade's goroutines. Every session must have left.
func (a *Arcade) Close() {
	a.Stop()
	a.publisher.close()
	for _, r := range a.openRooms() {
		r.notify(serverStopping)
	}
	a.saver.close()
	a.workers.Wait()
	a.saveRooms()
	a.games.Close()
}

// Deliver is [games.Games.Deliver].
func (a *Arcade) Deliver(ctx context.Context, d wire.Delivery) error { return a.games.Deliver(ctx, d) }

// named returns the sessions of the player or guest with a name.
func (a *Arcade) named(name string) []*Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.namedLocked(name)
}

func (a *Arcade) namedLocked(name string) (sessions []*Session) {
	for _, s := range a.sessions {
		if strings.EqualFold(s.name(), name) {
			sessions = append(sessions, s)
		}
	}
	return sessions
}

// spawn runs work that Close waits for. A panic in it is logged, and does not
// end the server.
func (a *Arcade) spawn(what string, work func()) {
	a.workers.Go(func() { panics.Guard(a.config.Log, what, work) })
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
