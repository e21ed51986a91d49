package store

import (
	"github.com/sshtris/sshtris/game"
)

// SetReviewAbove holds each ranked solo game that averages more pieces a second,
// until the store is closed. A limit of 0 holds none.
func (s *Store) SetReviewAbove(piecesPerSecond float64) { s.reviewAbove.Store(&piecesPerSecond) }

// HeldCount returns how many games wait for review. It does not touch the disk.
func (s *Store) HeldCount() int { return int(s.held.Load()) }

// Held returns the games that wait for review, oldest first, with no Rank. To
// reject one, remove it with RemoveScore.
func (s *Store) Held() ([]Row, error) {
	return read(s, func(t *txn) ([]Row, error) {
		var rows []Row
		for key := range t.all(heldBucket) {
			r, e, err := t.indexedRow(heldBucket, key, trailingID(key))
			if err != nil {
				return nil, err
			}
			rows = append(rows, r.row(e.Game, 0))
			if len(rows) == maxRows {
				break
			}
		}
		return rows, nil
	})
}

// Approve ranks a game that is held for review, as of when it was played.
func (s *Store) Approve(id ID) (Saved, error) {
	return write(s, func(t *txn) (Saved, error) {
		d, e, err := t.draftWithGame(id)
		if err != nil {
			return Saved{}, err
		}
		if !e.held() {
			return Saved{}, refuse("that game is not waiting for review")
		}
		previous := d.best(e.Mode)
		e.Reason = game.NoReason
		if err := t.rankIfBest(d.record, e, previous); err != nil {
			return Saved{}, err
		}
		if err := t.store(d); err != nil {
			return Saved{}, err
		}
		return t.saved(d.record, e.Game, previous)
	})
}

func (e entry) held() bool { return e.Reason == game.HeldForReview }
