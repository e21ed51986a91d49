package store

import (
	"math"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/glicko"
)

// Rating is a Glicko-2 rating.
type Rating struct{ Value, Deviation, Volatility float64 }

// FirstRating returns the rating of someone who has never duelled.
func FirstRating() Rating { return Rating{Value: 1500, Deviation: 350, Volatility: 0.06} }

const (
	ratingPeriod     = 24 * time.Hour
	settledDeviation = 110
)

// Aged returns the rating after a time with no rated duel. Its deviation grows
// as in Glickman's paper, with a day to a period, up to that of FirstRating.
func (r Rating) Aged(away time.Duration) Rating {
	grown := glicko.Rating(r).DeviationAfter(int64(max(away, 0) / ratingPeriod))
	r.Deviation = max(r.Deviation, min(grown, FirstRating().Deviation))
	return r
}

// Provisional reports whether the rating is too uncertain to be called settled.
func (r Rating) Provisional() bool { return r.Deviation > settledDeviation }

func (r Rating) finite() bool {
	sum := r.Value + r.Deviation + r.Volatility
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// A ratingChange is what one duel did to one player, kept so that it can be
// taken back. In an empty one, only the win or the loss is known to count.
type ratingChange struct {
	points float64

	// As they were before the duel.
	deviation, volatility float64
	lastDuel              time.Time
}

// rate counts a win or a loss that left the player with a new rating.
func (r *record) rate(after Rating, won bool, at time.Time) *ratingChange {
	change := &ratingChange{after.Value - r.rating.Value, r.rating.Deviation, r.rating.Volatility, r.lastDuel}
	r.rating, r.lastDuel = after, later(r.lastDuel, at.UTC())
	*r.countOf(won)++
	return change
}

func (r *record) countOf(won bool) *int {
	if won {
		return &r.wins
	}
	return &r.losses
}

// takeBack undoes rate, if the duel counted. Later duels have built on the
// deviation and volatility, so those go back only for the player's last.
func (r *record) takeBack(change *ratingChange, won bool, at time.Time) {
	if change == nil || *r.countOf(won) == 0 {
		return
	}
	*r.countOf(won)--
	r.rating.Value -= change.points
	switch {
	case r.wins+r.losses == 0:
		r.rating, r.lastDuel = FirstRating(), time.Time{}
	case change.deviation != 0 && r.lastDuel.Equal(at):
		r.rating.Deviation, r.rating.Volatility, r.lastDuel = change.deviation, change.volatility, change.lastDuel
	}
}

// annul marks a duel as no longer counting for its player.
func (e *entry) annul() {
	e.change = nil
	if e.Ranked() {
		e.Reason = game.Annulled
	}
}

// takeBackDuel undoes a duel's ratings: in d, which it leaves to the caller to
// store, and in the rival's record.
func (t *txn) takeBackDuel(d *draft, e entry) error {
	if e.change == nil && e.rivalChange == nil {
		return nil
	}
	recs, err := t.recordingsOf(e)
	if err != nil {
		return err
	}
	d.takeBack(e.change, recs.won, e.At)

	r, err := t.playerWithID(recs.rival)
	if err != nil || r == nil {
		return err
	}
	if r.id == d.id { // the two have linked since
		d.takeBackRival(e, recs)
		return nil
	}
	rival := draftOf(r)
	rival.takeBackRival(e, recs)
	return t.store(rival)
}

// takeBackRival undoes this player's side of a duel, given the other's entry.
func (r *record) takeBackRival(other entry, recs *recordings) {
	for i := range r.games {
		// The two sides of a duel are stored together, with consecutive IDs.
		if e := &r.games[i]; e.is(game.Duel, other.serial) && e.At.Equal(other.At) && (e.ID == other.ID+1 || e.ID+1 == other.ID) {
			r.takeBack(e.change, !recs.won, e.At)
			e.annul()
			e.rivalChange = nil
			return
		}
	}
	// Their own entry has gone, and the change is still in their rating unless
	// a reset or a link has replaced that.
	if r.id == recs.rival && other.ID > r.ratedAfter {
		r.takeBack(other.rivalChange, !recs.won, other.At)
	}
}

// resetRating starts the rating afresh from the game after the given one.
func (r *record) resetRating(lastGame ID) {
	r.rating, r.wins, r.losses, r.lastDuel, r.ratedAfter = FirstRating(), 0, 0, time.Time{}, lastGame
	for i, e := range r.games {
		if e.Mode == game.Duel {
			r.games[i].annul()
		}
	}
}

// mergeRating keeps the rating that rests on more duels. The other's duels then
// count only as wins and losses.
func (r *record) mergeRating(other *record, lastGame ID) {
	dropped := other
	if other.wins+other.losses > r.wins+r.losses {
		dropped = r
		r.rating, r.lastDuel, r.ratedAfter = other.rating, other.lastDuel, lastGame
	}
	for e := range dropped.entries() {
		if e.change != nil {
			e.change = &ratingChange{}
		}
	}
	r.wins += other.wins
	r.losses += other.losses
}
