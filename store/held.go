package store

import (
	"slices"

	"github.com/sshtris/sshtris/game"
)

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
		r, e, err := t.game(id)
		if err != nil {
			return Saved{}, err
		}
		if !e.waiting() {
			return Saved{}, refuse("that game is not waiting for review")
		}
		d, previous := draftOf(r), r.best(e.Mode)
		e.Reason, e.pinned = game.NoReason, false
		if err := t.rankIfBest(r, e, previous); err != nil {
			return Saved{}, err
		}
		approved := e.Game // storing may trim e away
		if err := t.store(d); err != nil {
			return Saved{}, err
		}
		return t.saved(r, approved, previous)
	})
}

// waiting reports whether the game is held, and has a replay to be reviewed by.
func (e entry) waiting() bool { return e.Reason == game.HeldForReview && e.deleted == nil }

// pin protects a new held game from being trimmed. At either limit it takes the
// protection of the player's worst held game of that mode, if it is better.
func (t *txn) pin(r *record, e *entry) {
	var worst *entry
	pinned := 0
	for other := range r.entries() {
		if !other.pinned {
			continue
		}
		pinned++
		if other.Mode == e.Mode && (worst == nil || supersedes(worst.Game, other.Game)) {
			worst = other
		}
	}
	switch {
	case pinned < maxPinned && t.ledger.Held < maxHeld:
		e.pinned = true
	case worst != nil && supersedes(e.Game, worst.Game):
		e.pinned, worst.pinned = true, false
	}
}

// limitPins leaves a merged player with their oldest pinned games, up to the limit.
func (r *record) limitPins() {
	pinned := 0
	for i, e := range slices.Backward(r.Games) {
		r.Games[i].pinned = e.pinned && e.waiting() && pinned < maxPinned
		if r.Games[i].pinned {
			pinned++
		}
	}
}
