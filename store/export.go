package store

import (
	"errors"
	"iter"
	"math"
)

// Replays yields a player's games one at a time, and holds no transaction
// between them. It skips any that go meanwhile, and ends after an error.
func (s *Store) Replays(key Key) iter.Seq2[Replay, error] {
	return func(yield func(Replay, error) bool) {
		games, err := s.History(key, HistoryQuery{Limit: math.MaxInt})
		if err != nil {
			yield(Replay{}, err)
			return
		}
		for _, listed := range games {
			replay, err := read(s, func(t *txn) (Replay, error) {
				r, e, err := t.game(listed.ID)
				if err != nil {
					return Replay{}, err
				}
				return t.replay(r, *e)
			})
			if errors.Is(err, ErrNotFound) {
				continue
			}
			if !yield(replay, err) || err != nil {
				return
			}
		}
	}
}
