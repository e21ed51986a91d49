package store

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Duel is a finished match between two.
type Duel struct {
	// Serial tells a retry from a new duel, as in Solo.
	Serial uint64
	Sides  [2]Side
	Winner int // 0 or 1
	At     time.Time
	// Rate returns the new ratings, or is nil for an unrated duel. It may be
	// called more than once, and must not use the Store.
	Rate func(winner, loser Rating) (Rating, Rating)
	// Age, if it is set, returns what a rating has become in the time since its
	// player's last rated duel. Rate is given the result, and the same rules hold.
	// Rating.Aged is such a function.
	Age func(r Rating, away time.Duration) Rating
	// Reason, if it is set, makes the duel unrated. With game.Abandoned it is
	// still a rated loss for the loser, and unrated only for the winner.
	Reason game.Reason
}

// Side is one of the two in a duel.
type Side struct {
	Account Account     // with no Key for a guest or a bot
	Name    string      // stored only for a guest or a bot
	Result  game.Result // of the last round
	Rounds  []game.Recording
	// Fixed, if it is not zero, is the unchanging rating of a side with no Key, by
	// which a bot is rated. No person is.
	Fixed Rating
}

// SavedDuel is what became of one side. It is zero if nothing was stored for them.
type SavedDuel struct {
	Game          Game
	Before, After Rating
}

// SaveDuel stores a duel for both players, with both ratings. If there is no room
// for its recordings, or it is too long, it is stored and rated without them. A
// new player whose network has made too many today is left out as a guest is. The
// duel is rated only between two different stored people, or between bots, and is
// otherwise stored as game.Friendly or with its Reason. A Serial that is already
// stored is not stored again: the answer then has the current rating as Before
// and After.
func (s *Store) SaveDuel(duel Duel) ([2]SavedDuel, error) {
	if err := duel.check(); err != nil {
		return [2]SavedDuel{}, err
	}
	return writeWithRoom(s, duel.size(), func(t *txn) ([2]SavedDuel, error) { return t.saveDuel(duel) })
}

func (d Duel) check() error {
	if d.Winner != 0 && d.Winner != 1 {
		return refuse("a duel is won by one of its two sides")
	}
	if d.Reason == game.HeldForReview || !(game.Result{Reason: d.Reason}).Valid() {
		return errNoResult
	}
	for _, side := range d.Sides {
		if !side.Result.Valid() || side.Account.Key != "" && (side.Result.Mode != game.Duel || len(side.Rounds) == 0) {
			return errNoResult
		}
		if len(side.Name) > maxLabel {
			return refuse("a side's name has at most %d bytes", maxLabel)
		}
		for _, round := range side.Rounds {
			if err := checkRecording(round); err != nil {
				return err
			}
		}
	}
	return nil
}

// size returns the bytes of recordings that storing the duel adds.
func (d Duel) size() int {
	n := 0
	for i, side := range d.Sides {
		if side.Account.Key != "" {
			n += d.recordings(i).size()
		}
	}
	return n
}

// recordings returns the duel as one side saw it.
func (d Duel) recordings(side int) *recordings {
	rival := d.Sides[1-side]
	r := &recordings{Rounds: d.Sides[side].Rounds, RivalRounds: rival.Rounds, Won: side == d.Winner}
	if rival.Account.Key == "" {
		r.Label = rival.Name
	}
	return r
}

func (t *txn) saveDuel(duel Duel) (saved [2]SavedDuel, err error) {
	t.quota.advanceDay(dayOf(duel.At))
	players, err := t.duelPlayers(duel)
	if err != nil {
		return saved, err
	}
	repeated := false
	for i, d := range players {
		if d == nil {
			continue
		}
		saved[i].Before, saved[i].After = d.Rating, d.Rating
		if j := d.savedIndex(game.Duel, duel.Serial); j >= 0 {
			saved[i].Game, repeated = d.Games[j].Game, true
		}
	}
	if repeated {
		// The first save may have failed to sync. duelPlayers has written both
		// records again, which forces a commit.
		return saved, nil
	}
	withReplays := t.reserveDuel(duel)
	reason := duel.reason(players)
	var changes [2]*ratingChange
	if reason == game.NoReason || reason == game.Abandoned {
		if changes, err = duel.rate(players); err != nil {
			return saved, err
		}
	}
	if winner, loser := players[duel.Winner], players[1-duel.Winner]; reason == game.NoReason && winner != nil && loser != nil {
		addToTallies(winner.record, loser.record, Tally{Won: 1})
	}
	for i, d := range players {
		if d == nil {
			continue
		}
		recs, result := duel.recordings(i), duel.Sides[i].Result
		if rival := players[1-i]; rival != nil {
			recs.Rival = rival.ID
		}
		result.Reason = reason
		if changes[i] != nil {
			result.Reason = game.NoReason
		}
		e := t.newEntry(d, result, duel.At, recs)
		e.serial, e.change, e.rivalChange = duel.Serial, changes[i], changes[1-i]
		d.addToHistory(e)
		if !withReplays {
			d.dropNewReplays()
		}
		saved[i].Game, saved[i].After = d.Games[0].Game, d.Rating
		if err := t.store(d); err != nil {
			return saved, err
		}
		*d = *draftOf(d.record) // both sides may be one player
	}
	return saved, nil
}

// reserveDuel reports whether there is room for a duel's recordings. Each side's
// network is charged for both copies of its own rounds, and never for the rival's.
func (t *txn) reserveDuel(duel Duel) bool {
	tooLong := max(len(duel.Sides[0].Rounds), len(duel.Sides[1].Rounds)) > maxRounds || duel.recordings(0).size() > maxDuelBytes
	if tooLong || t.admit(usage{bytes: duel.size()}, resultsShare) != nil {
		return false
	}
	before := maps.Clone(t.charges)
	for _, side := range duel.Sides {
		own := recordings{Rounds: side.Rounds}
		if t.charge(side.Account.Network, usage{bytes: 2 * own.size()}) != nil {
			clear(t.charges)
			maps.Copy(t.charges, before)
			return false
		}
	}
	return true
}

// reason returns why the duel is not rated for both sides, if it is not.
func (d Duel) reason(players [2]*draft) game.Reason {
	isPerson := func(i int) bool { return players[i] != nil && !players[i].Bot }
	isBot := func(i int) bool { return players[i] != nil && players[i].Bot || d.Sides[i].Fixed != Rating{} }
	canRate := d.Rate != nil && players[0] != players[1] && (isPerson(0) && isPerson(1) || isBot(0) && isBot(1))
	if !canRate && (d.Reason == game.NoReason || d.Reason == game.Abandoned) {
		return game.Friendly
	}
	return d.Reason
}

// rate changes the players' ratings, and returns each side's change if it has one.
func (d Duel) rate(players [2]*draft) (changes [2]*ratingChange, err error) {
	aged := func(side int) Rating {
		p := players[side]
		if p == nil {
			return d.Sides[side].Fixed
		}
		if d.Age == nil || p.LastDuel.IsZero() {
			return p.Rating
		}
		return d.Age(p.Rating, max(d.At.Sub(p.LastDuel), 0))
	}
	winner, loser := players[d.Winner], players[1-d.Winner]
	higher, lower := d.Rate(aged(d.Winner), aged(1-d.Winner))
	if !higher.finite() || !lower.finite() {
		return changes, refuse("the new ratings are not numbers")
	}
	if loser != nil {
		changes[1-d.Winner] = loser.rate(lower, false, d.At)
	}
	if winner != nil && d.Reason != game.Abandoned {
		changes[d.Winner] = winner.rate(higher, true, d.At)
	}
	return changes, nil
}

// duelPlayers returns the player on each side, or nil for one who is left out.
// Two keys of one player give the same draft.
func (t *txn) duelPlayers(duel Duel) (players [2]*draft, err error) {
	for i, side := range duel.Sides {
		key := side.Account.Key
		if key == "" {
			continue
		}
		if players[0] != nil && slices.Contains(players[0].Keys, key) {
			players[i] = players[0]
			continue
		}
		d, err := t.draft(key)
		if err == nil {
			err = t.charge(side.Account.Network, d.usage(0)) // which only a new player can fail
		}
		if errors.Is(err, ErrQuota) {
			continue
		}
		if err == nil {
			err = t.store(d) // takes a new player's name before the other side can
		}
		if err != nil {
			return players, err
		}
		players[i] = draftOf(d.record)
	}
	return players, nil
}
