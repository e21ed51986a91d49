package players

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/glicko"
	"github.com/sshtris/sshtris/store"
)

// Duel is a two-player match whose result is not stored yet.
type Duel struct {
	players *Players
	stakes  [2]*Stake // nil for a side that has nothing to store
}

// BeginDuel starts a Duel between two logins. A bot's login is nil. The
// caller must either Save or Cancel it, once.
func (p *Players) BeginDuel(logins [2]*Login) *Duel {
	return &Duel{p, [2]*Stake{stakeInMatch(logins[0]), stakeInMatch(logins[1])}}
}

// Cancel ends the duel with nothing to store.
func (d *Duel) Cancel() {
	for _, s := range d.stakes {
		if s != nil {
			s.Release()
		}
	}
}

// Save stores the duel, given its Sides and Winner. It calls report after each
// try, from another goroutine, unless neither side has anything to store.
func (d *Duel) Save(duel store.Duel, rated bool, report func([2]store.SavedDuel, error)) {
	p := d.players
	var logins []*Login
	for _, s := range d.stakes {
		if s != nil {
			logins = append(logins, s.login)
		}
	}
	if len(logins) == 0 {
		return
	}
	duel.Serial, duel.At = rand.Uint64(), time.Now()
	if rated {
		duel.Rate, duel.Age = rateDuel, store.Rating.Aged
	}
	var saved [2]store.SavedDuel
	w := &Write{unlimited: true} // A full queue must not cancel a loss.
	w.result.what = fmt.Sprintf("a duel that %s won against %s", duel.Sides[duel.Winner].Name, duel.Sides[1-duel.Winner].Name)
	for _, round := range slices.Concat(duel.Sides[0].Rounds, duel.Sides[1].Rounds) {
		w.result.bytes += len(round)
	}
	w.run = func() error {
		duel := d.withAccounts(duel)
		return p.Timed(func() (err error) {
			saved, err = p.store.SaveDuel(duel)
			return err
		})
	}
	w.report = func(err error, retrying bool) {
		if !retrying {
			d.Cancel()
		}
		for i, s := range d.stakes {
			if s != nil && err == nil {
				s.login.logIfNoReplay(saved[i].Game)
			}
		}
		report(saved, err)
	}
	p.enqueue(w, logins...)
}

// withAccounts says who each side is. One whose result no longer counts is left
// out, and so is their name.
func (d *Duel) withAccounts(duel store.Duel) store.Duel {
	for i, s := range d.stakes {
		switch {
		case s == nil:
		case s.Counts():
			duel.Sides[i].Account = s.login.account
		default:
			duel.Sides[i].Name = ""
		}
	}
	return duel
}

func rateDuel(winner, loser store.Rating) (store.Rating, store.Rating) {
	higher, lower := glicko.Duel(glicko.Rating(winner), glicko.Rating(loser))
	return store.Rating(higher), store.Rating(lower)
}
