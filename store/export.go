package store

import (
	"errors"
	"iter"
	"math"

	"github.com/sshtris/sshtris/game"
)

// Export is all that is stored about a player.
type Export struct {
	Player    Player
	Games     []Replay
	Suspended []game.Recording // in the order of Player.Suspended
}

// Export returns all that is stored about the player who has the key, at once.
// Player, Replays and Resume give the same in small parts.
func (s *Store) Export(key Key) (Export, error) {
	return read(s, func(t *txn) (Export, error) {
		r, err := t.recordOf(key)
		if err != nil {
			return Export{}, err
		}
		export := Export{Player: r.player()}
		for e, err := range t.history(r) {
			if err != nil {
				return Export{}, err
			}
			replay, err := t.replay(r, e)
			if err != nil {
				return Export{}, err
			}
			export.Games = append(export.Games, replay)
		}
		for _, e := range r.Suspended {
			recording, err := t.soloRecording(e.ID)
			if err != nil {
				return Export{}, err
			}
			export.Suspended = append(export.Suspended, recording)
		}
		return export, nil
	})
}

// Replays yields the games of Export one at a time, and holds no transaction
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
