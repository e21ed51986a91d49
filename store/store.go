// Package store owns the one bbolt file: players, games and their replays,
// leaderboards, suspended games and bans.
//
// A player's record is the truth about them. Every index and leaderboard row
// follows from it, and changes in the same transaction. Each method of Store is
// atomic, durable when it returns, and safe for concurrent use. The package has
// no clock and keeps no goroutine.
package store

import (
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize/english"
	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/internal/blocklist"
)

// Store is an open database.
type Store struct {
	db       *bolt.DB // Compact replaces it, holding committing and switching
	path     string
	oldFile  string // where a migration kept it
	pageSize int
	secret   text
	queue    queue
	quota    quota // only the goroutine that is committing touches it

	maxData     atomic.Int64
	reviewAbove atomic.Pointer[float64]
	held        atomic.Int64 // as in the ledger
	blocked     atomic.Pointer[blocklist.List]
	panics      atomic.Int64
	broken      atomic.Pointer[error]
	backups     chan struct{} // holds a value for each that is being sent

	membersChanged atomic.Pointer[func()] // see WatchMembers

	// The locks are taken in this order.
	snapshotting sync.Mutex
	copying      sync.Mutex // held while the whole file is read
	committing   sync.Mutex
	switching    sync.RWMutex // held for reading by every transaction
}

// Counts is the size of a database.
type Counts struct {
	Players int
	Games   int   // that are stored now
	Bytes   int64 // of the file, with its free pages
}

// String returns the counts in words, such as "1 player, 12 games".
func (c Counts) String() string {
	return english.Plural(c.Players, "player", "") + ", " + english.Plural(c.Games, "game", "")
}

// Close waits for the writes that have begun, and closes the file.
func (s *Store) Close() error {
	// An empty write returns once every write ahead of it in the queue is done.
	_ = s.update(func(*txn) error { return nil })
	s.committing.Lock()
	defer s.committing.Unlock()
	if broken := s.broken.Load(); broken != nil {
		return *broken
	}
	return s.db.Close()
}

// Counts returns the size of the database.
func (s *Store) Counts() (Counts, error) {
	return read(s, func(t *txn) (Counts, error) { return t.counts(), nil })
}

func (t *txn) counts() Counts {
	return Counts{Players: t.ledger.Players, Games: t.ledger.Games, Bytes: t.tx.Size()}
}
