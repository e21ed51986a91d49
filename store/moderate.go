package store

import (
	"slices"

	"github.com/sshtris/sshtris/game"
)

// RemoveScore deletes a game, for an admin. Its player's best and rows fall back
// to their next best stored game. A duel's change of rating and its win or loss
// are taken back from both sides, as far as they are known, and the rival's own
// game stays as game.Annulled.
func (s *Store) RemoveScore(id ID) error {
	return s.update(func(t *txn) error {
		d, e, err := t.draftWithGame(id)
		if err != nil {
			return err
		}
		if err := t.takeBackDuel(d, *e); err != nil {
			return err
		}
		if e.Mode == game.Zen && e.Lines == d.ZenLines {
			d.ZenLines = 0 // Storing finds the longest of those that are left.
		}
		if e.Placing.wonRoyale() {
			d.RoyaleWins--
		}
		d.dropMonthOf(e.Game)
		d.Games = slices.DeleteFunc(d.Games, func(e entry) bool { return e.ID == id })
		d.Played--
		d.dropMonthsAboveBest()
		return t.store(d)
	})
}

// ResetRating gives a player the first rating, with no wins, losses or duel row.
// Their stored duels stay as game.Annulled, and their rivals' ratings stay.
func (s *Store) ResetRating(name string) error {
	return s.updateNamed(name, func(t *txn, d *draft) error {
		d.resetRating(t.ledger.LastGame)
		return nil
	})
}

// Purge deletes a player's games, suspended ones too, and resets their rating and streak.
// Their name, keys, settings and spent Daily tries stay.
func (s *Store) Purge(name string) error {
	return s.updateNamed(name, func(t *txn, d *draft) error {
		d.purge(t.ledger.LastGame)
		return nil
	})
}

func (r *record) purge(lastGame ID) {
	r.Games, r.Suspended, r.Played, r.RoyaleWins = nil, nil, 0, 0
	r.resetRating(lastGame)
	r.PastMonths, r.Streaks, r.ZenLines = nil, nil, 0
}

// updateNamed changes the player with a name, free of any limit.
func (s *Store) updateNamed(name string, change func(*txn, *draft) error) error {
	return s.update(func(t *txn) error {
		r, err := t.named(name)
		if err != nil {
			return err
		}
		d, err := t.draftWithHistory(r)
		if err != nil {
			return err
		}
		if err := change(t, d); err != nil {
			return err
		}
		return t.store(d)
	})
}
