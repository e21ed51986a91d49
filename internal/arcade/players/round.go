package players

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// Round is one player's round in a room or a royale, which is still to be stored.
type Round struct {
	stake *Stake // nil for a guest
}

// BeginRound notes that the player is in a round. The caller must either Save or
// Cancel it, once.
func (l *Login) BeginRound() *Round {
	return &Round{stakeInMatch(l)}
}

// Cancel ends the round with nothing to store.
func (r *Round) Cancel() {
	if r.stake != nil {
		r.stake.Release()
	}
}

// Save adds the round to the player's history, unless they are a guest or their
// data has been erased since it began.
func (r *Round) Save(outcome game.Result, played game.Bookmark, placing store.Placing, partOf *store.Round) {
	if r.stake == nil {
		return
	}
	l, p := r.stake.login, r.stake.login.players
	round := store.Solo{Serial: rand.Uint64(), Result: outcome, Recording: played.Recording(), At: time.Now(), Round: partOf}
	w := &Write{unlimited: true, result: result{what: fmt.Sprintf("a round of %s, in place %d of %d", l.Player().Name, placing.Place, placing.Of), bytes: len(round.Recording)}}
	if partOf != nil {
		for _, well := range partOf.Keyless {
			w.result.bytes += len(well.Recording)
		}
	}
	w.run = func() error {
		if !r.stake.Counts() {
			return nil
		}
		return p.Timed(func() error { return p.store.SaveRound(l.account, round, placing) })
	}
	w.report = func(_ error, retrying bool) {
		if !retrying {
			r.Cancel()
		}
	}
	p.enqueue(w, l)
}
