// Package players is the only writer of a player's data. It puts each player's
// writes in one order, whichever key, command, duel or admin they come from, and
// tries again the results that the disk refuses. It also knows which games are
// open, since those are writes that are still to come.
//
// Whoever acts as a player holds a [Login]. No method waits for the disk unless
// it says so. One that writes returns a [Write], which can be waited for.
package players

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/store"
)

// Store is the part of [store.Store] that holds players.
type Store interface {
	Player(store.Key) (store.Player, error)
	Find(name string) (store.Player, error)
	Replay(store.ID) (store.Replay, error)
	Resume(store.Key, game.Mode) (store.Suspended, game.Recording, error)
	SavedAs(key store.Key, mode game.Mode, serial uint64) (store.Saved, error)
	DailySeed(day time.Time) uint64
	Bans(now time.Time) ([]store.Ban, error)

	Save(store.Account, store.Solo) (store.Saved, error)
	Suspend(store.Account, store.Solo) error
	Discard(key store.Key, mode game.Mode, serial uint64) error
	ClaimDaily(a store.Account, serial uint64, began time.Time) (bool, error)
	ReturnDaily(key store.Key, serial uint64) error
	SaveRound(store.Account, store.Solo, store.Placing) error
	SaveDuel(store.Duel) ([2]store.SavedDuel, error)
	SetSettings(store.Account, map[string]string) error
	Rename(store.Account, string) error
	EnrolBot(store.Account, string) error
	Link(joining, owner store.Account) error
	Unlink(player, remove store.Key) error
	Forget(store.Key) error
	RenamePlayer(old, name string) error
	RenameAndLock(old, name string) error
	ResetRating(name string) error
	Purge(name string) error
	RemoveScore(store.ID) error
	Approve(store.ID) (store.Saved, error)
}

// Config is what Players needs.
type Config struct {
	Store   Store
	Log     *slog.Logger
	Guesses *code.Guesses
	// ReviewAbove is the pieces a second above which a game waits for an admin, or 0 for never.
	ReviewAbove float64
	// Seed, if set, picks each solo game's seed in place of chance, so that a test can be repeated.
	Seed func() uint64
	// Saved, if set, is told how long each write of a game took, and how it ended.
	Saved func(took time.Duration, err error)
	// NoServer means that the store is on the player's own machine.
	NoServer bool
}

// Players is the writer for one store.
type Players struct {
	config     Config
	store      Store
	unfinished sync.WaitGroup // writes

	// mu guards all below, and the parts of a Login, a Solo and a Write that say
	// so. It is never held across the disk or the playing of a recording.
	mu       sync.Mutex
	logins   map[store.Key][]*Login
	lines    map[store.Key][]*Write // each key's unfinished writes, oldest first
	links    map[string]link        // by code
	held     map[uint64]*Solo       // games whose links have dropped, by serial
	guests   int                    // how many there have been, which names the next
	ended    endedGames
	retried  retryLoad
	stopping bool // Stop has been called
	closing  bool // Close has
	lost     int  // results that Close gave up on
}

// New returns a Players, which the caller must Close.
func New(config Config) *Players {
	if config.Seed == nil {
		config.Seed = rand.Uint64
	}
	return &Players{
		config: config, store: config.Store,
		logins: map[store.Key][]*Login{}, lines: map[store.Key][]*Write{}, links: map[string]link{}, held: map[uint64]*Solo{},
	}
}

// Close gives each refused result one last try, and waits for every write. It
// returns an error if any result was lost. Every Login must have been closed.
func (p *Players) Close() error {
	p.mu.Lock()
	p.closing = true
	for _, s := range p.held {
		s.abandonLocked()
	}
	for key := range p.lines {
		p.retryLocked(key)
	}
	p.mu.Unlock()
	p.unfinished.Wait()

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lost > 0 {
		return fmt.Errorf("results lost because the disk is full or failing: %d; the log names each", p.lost)
	}
	return nil
}

// timed runs one write of a game, for the metrics.
func (p *Players) timed(write func() error) error {
	start := time.Now()
	err := write()
	if p.config.Saved != nil {
		p.config.Saved(time.Since(start), err)
	}
	return err
}
