// Package arcade owns what connections share: who is here, rooms and their
// matches, ratings, and the saving of results.
//
// A connection is a [Visitor]. It owns the Stage that it plays, and publishes
// each change. From what was last published the arcade can show, save, suspend
// or take over any game without asking its owner, so it never waits for one.
// Methods return at once unless they say otherwise.
package arcade

import (
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sshtris/sshtris/store"
)

// Config is what an Arcade needs.
type Config struct {
	Store   *store.Store
	Log     *slog.Logger
	MaxBots int
	// Saved is told how long each write of a game took, and how it ended.
	Saved func(took time.Duration, err error)
}

// Arcade is one server's shared state.
type Arcade struct {
	config   Config
	store    *store.Store
	workers  sync.WaitGroup
	stopping chan struct{}

	// reading is held from a read of the store until it is shared, so that an
	// older read never replaces a newer. It is taken before mu.
	reading sync.Mutex

	// mu guards all below, and every Visitor, room and seat. It is never held
	// across I/O, a bot's thinking or the playing of a recording.
	mu       sync.Mutex
	stopped  bool
	visitors []*Visitor // in order of arrival
	byKey    map[store.Key][]*Visitor
	guests   int // ever, to name the next
	rooms    []*room
	bots     botCounts
	queue    queue
	lobby    *Lobby
	records  []store.Row
	motd     string
	writes   map[writer]*writeLine
	unsaved  unsaved
	links    links
	guesses  guesses
}

var errStopped = errors.New("the server is stopping; try again in a minute")

// New opens an arcade. The caller must Stop and then Close it.
func New(config Config) (*Arcade, error) {
	a := &Arcade{
		config:   config,
		store:    config.Store,
		stopping: make(chan struct{}),
		byKey:    map[store.Key][]*Visitor{},
		writes:   map[writer]*writeLine{},
		links:    links{},
		guesses:  guesses{},
	}
	var err error
	if a.motd, err = a.store.MOTD(); err != nil {
		return nil, err
	}
	if a.records, err = a.store.Latest(); err != nil {
		return nil, err
	}
	a.spawn("retrying saves", a.retrySaves)
	return a, nil
}

// Stop voids every match and lets no new one begin. Call it before the
// connections are ended, so that nobody forfeits.
func (a *Arcade) Stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		return
	}
	a.stopped = true
	close(a.stopping)
	for len(a.rooms) > 0 {
		a.rooms[0].close("The server is stopping, so the match is void.")
	}
}

// Close waits for the last writes. Every Visitor must have left.
func (a *Arcade) Close() {
	a.Stop()
	a.workers.Wait()
	a.guard("last saves", a.saveUnsaved)
}

// spawn runs work that Close waits for.
func (a *Arcade) spawn(what string, work func()) {
	a.workers.Go(func() { a.guard(what, work) })
}

// guard keeps a panic from ending the server.
func (a *Arcade) guard(what string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			a.config.Log.Error("panic", "in", what, "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}

// locked runs a step that needs the lock, within a longer job that must not hold it.
func (a *Arcade) locked(step func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	step()
}
