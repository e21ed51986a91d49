package store

import (
	"math"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/glicko"
)

// Rating is a Glicko-2 rating.
type Rating struct {
	Value      float64 `cbor:"1,keyasint"`
	Deviation  float64 `cbor:"2,keyasint"`
	Volatility float64 `cbor:"3,keyasint"`
}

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
	Points float64 `cbor:"1,keyasint,omitempty"`

	// As they were before the duel.
	Deviation  float64    `cbor:"2,keyasint,omitempty"`
	Volatility float64    `cbor:"3,keyasint,omitempty"`
	LastDuel   storedTime `cbor:"4,keyasint,omitzero"`
}

// rate counts a win or a loss that left the player with a new rating.
func (r *record) rate(after Rating, won bool, at time.Time) *ratingChange {
	change := &ratingChange{after.Value - r.Rating.Value, r.Rating.Deviation, r.Rating.Volatility, storeTime(r.LastDuel)}
	r.Rating, r.LastDuel = after, later(r.LastDuel, at.UTC())
	*r.countOf(won)++
	return change
}

func (r *record) countOf(won bool) *int {
	if won {
		return &r.Wins
	}
	return &r.Losses
}

// takeBack undoes rate, if the duel counted. Later duels have built on the
// deviation and volatility, so those go back only for the player's last.
func (r *record) takeBack(change *ratingChange, won bool, at time.Time) {
	if change == nil || *r.countOf(won) == 0 {
		return
	}
	*r.countOf(won)--
	r.Rating.Value -= change.Points
	switch {
	case r.Wins+r.Losses == 0:
		r.Rating, r.LastDuel = FirstRating(), time.Time{}
	case change.Deviation != 0 && r.LastDuel.Equal(at):
		r.Rating.Deviation, r.Rating.Volatility, r.LastDuel = change.Deviation, change.Volatility, change.LastDuel.load()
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
	d.takeBack(e.change, recs.Won, e.At)

	r, err := t.playerWithID(recs.Rival)
	if err != nil || r == nil {
		return err
	}
	if r.ID == d.ID { // the two have linked since
		d.takeBackRival(e, recs)
		return nil
	}
	rival, err := t.draftWithHistory(r)
	if err != nil {
		return err
	}
	if e.change != nil && e.rivalChange != nil { // It was rated for both, and so is in their tallies.
		change := Tally{Lost: -1}
		if recs.Won {
			change = change.Reversed()
		}
		addToTallies(d.record, rival.record, change)
	}
	rival.takeBackRival(e, recs)
	return t.store(rival)
}

// takeBackRival undoes this player's side of a duel, given the other's entry.
func (r *record) takeBackRival(other entry, recs *recordings) {
	for i := range r.Games {
		// The two sides of a duel are stored together, with consecutive IDs.
		if e := &r.Games[i]; e.is(game.Duel, other.serial) && e.At.Equal(other.At) && (e.ID == other.ID+1 || e.ID+1 == other.ID) {
			r.takeBack(e.change, !recs.Won, e.At)
			e.annul()
			e.rivalChange = nil
			return
		}
	}
	// Their own entry has gone, and the change is still in their rating unless
	// a reset or a link has replaced that.
	if r.ID == recs.Rival && other.ID > r.RatedAfter {
		r.takeBack(other.rivalChange, !recs.Won, other.At)
	}
}

// resetRating starts the rating afresh from the game after the given one.
func (r *record) resetRating(lastGame ID) {
	r.Rating, r.Wins, r.Losses, r.LastDuel, r.RatedAfter = FirstRating(), 0, 0, time.Time{}, lastGame
	for i, e := range r.Games {
		if e.Mode == game.Duel {
			r.Games[i].annul()
		}
	}
}

// mergeRating keeps the rating that rests on more duels. The other's duels then
// count only as wins and losses.
func (r *record) mergeRating(other *record, lastGame ID) {
	dropped := other
	if other.Wins+other.Losses > r.Wins+r.Losses {
		dropped = r
		r.Rating, r.LastDuel, r.RatedAfter = other.Rating, other.LastDuel, lastGame
	}
	for e := range dropped.entries() {
		if e.change != nil {
			e.change = &ratingChange{}
		}
	}
	r.Wins += other.Wins
	r.Losses += other.Losses
}
