package store

import "github.com/sshtris/sshtris/game"

// Placing is where a player came in one round of a room or a royale.
type Placing struct {
	Place  int  `cbor:"1,keyasint,omitempty"` // from 1, or 0 if the round was ended with them still in it
	Of     int  `cbor:"2,keyasint,omitempty"` // players
	Royale bool `cbor:"3,keyasint,omitempty"`
}

func (p Placing) wonRoyale() bool { return p.Royale && p.Place == 1 }

// SaveRound adds a round in a room or a royale to a player's history, as
// game.InRoom. It is on no leaderboard and is never their best. A Serial that is already stored is not
// stored again.
func (s *Store) SaveRound(a Account, solo Solo, placing Placing) error {
	solo.Result.Reason = game.InRoom
	if placing.Of < 1 || placing.Place < 0 || placing.Place > placing.Of {
		return errNoResult
	}
	if err := solo.check(); err != nil {
		return err
	}
	return s.updateWithRoom(len(solo.Recording), func(t *txn) error {
		t.quota.advanceDay(dayOf(solo.At))
		d, err := t.draft(a.Key)
		if err != nil {
			return err
		}
		if d.savedIndex(solo.Result.Mode, solo.Serial) >= 0 {
			return t.store(d) // The first save may have failed to sync, so this one forces a commit.
		}
		e := t.soloEntry(d, solo)
		e.Placing = placing
		if placing.wonRoyale() {
			d.RoyaleWins++
		}
		d.addToHistory(e)
		if err := t.storeResult(a.Network, d); err != nil || solo.Round == nil || d.Games[0].NoReplay {
			return err
		}
		return t.joinRound(a.Network, e.ID, solo.Round)
	})
}
