// Package players keeps accounts and the queue of writes. It puts each player's
// writes in one order, whichever key, command, game or admin they come from, and
// retries the results that the disk refuses.
//
// Whoever acts as a player holds a [Login]. No method waits for the disk unless
// it says so. A method that writes returns a [Write], which the caller can wait for.
package players

import (
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/store"
)

// Store is the part of [store.Store] that holds players.
type Store interface {
	SocialStore

	Player(store.Key) (store.Player, error)
	Find(name string) (store.Player, error)
	Game(store.ID) (store.Replay, error)
	Bans(now time.Time) ([]store.Ban, error)

	Save(store.Account, store.Solo) (store.Saved, error)
	SaveRound(store.Account, store.Solo, store.Placing) error
	SaveDuel(store.Duel) ([2]store.SavedDuel, error)
	SetSettings(store.Account, map[string]string) error
	Rename(store.Account, string) error
	EnrolBot(store.Account, string) error
	ReleaseBot(store.Key) error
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

	// mu guards all below, and the parts of a Login and a Write that say
	// so. It is never held during disk I/O.
	mu      sync.Mutex
	logins  map[store.Key][]*Login
	queues  map[store.Key][]*Write // each key's unfinished writes, oldest first
	links   map[string]link        // by code
	guests  int                    // a counter for naming guests
	retried retryLoad
	closing bool // Close has been called
	lost    int  // results that Close gave up on
}

// New returns a Players, which the caller must Close.
func New(config Config) *Players {
	return &Players{
		config: config, store: config.Store,
		logins: map[store.Key][]*Login{}, queues: map[store.Key][]*Write{}, links: map[string]link{},
	}
}

// Close retries each failed result once more, and waits for every write. It
// returns an error if any result was lost. Every Login must have been closed.
func (p *Players) Close() error {
	p.mu.Lock()
	p.closing = true
	for key := range p.queues {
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

// Timed runs one write of a game, for the metrics.
func (p *Players) Timed(write func() error) error {
	start := time.Now()
	err := write()
	if p.config.Saved != nil {
		p.config.Saved(time.Since(start), err)
	}
	return err
}
