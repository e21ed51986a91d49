package store

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Game is a stored game. It is ranked if its Reason is game.NoReason.
type Game struct {
	ID ID
	game.Result
	At      time.Time
	Placing Placing // zero unless it was a round in a room or a royale
	// NoReplay is set if the replay was deleted, or never stored, for lack of room.
	NoReplay bool
}

// Solo is a solo game to save or suspend.
type Solo struct {
	// Serial is the caller's identity for the game, across suspensions and
	// restarts. A Serial of 0 is never taken for a retry.
	Serial    uint64
	Result    game.Result
	Recording game.Recording
	At        time.Time // for the Daily, when it began
	Round     *Round    // only for SaveRound; nil to store the game by itself
}

// Saved is what became of a saved game.
type Saved struct {
	Game     Game
	Name     string
	Best     bool   // it is the player's best
	Previous *Game  // their best before it, if they had one
	Rank, Of int    // their all-time rank and the size of the board; 0 if they are not on it
	Tally    *Tally // with the ghost's player, if the game was a race that counted
}

// Save stores a game, and removes its suspended form. A Daily is ranked only if
// its Serial holds that day's try, which Save claims if it is free. A Serial
// that is already stored is not stored again. A game that is faster than
// SetReviewAbove allows waits for Approve. If there is no room for the recording,
// the result is stored without it.
func (s *Store) Save(a Account, solo Solo) (Saved, error) {
	if err := solo.check(); err != nil {
		return Saved{}, err
	}
	s.showUnbanned(solo.At)
	if limit := s.reviewAbove.Load(); limit != nil && *limit > 0 && solo.Result.Ranked() && solo.Result.FasterThan(*limit) {
		solo.Result.Reason = game.HeldForReview
	}
	digest := s.dailyDigest(solo)
	return writeWithRoom(s, len(solo.Recording), func(t *txn) (Saved, error) { return t.save(a, solo, digest) })
}

// SavedAs returns what Save did with a game, for a caller that missed its answer.
func (s *Store) SavedAs(key Key, mode game.Mode, serial uint64) (Saved, error) {
	return read(s, func(t *txn) (Saved, error) {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil {
			return Saved{}, err
		}
		if r == nil || r.savedIndex(mode, serial) < 0 {
			return Saved{}, notFound("that game has not been saved")
		}
		return t.savedBefore(r, r.savedIndex(mode, serial))
	})
}

// savedBefore describes a game that is already in the history.
func (t *txn) savedBefore(r *record, i int) (Saved, error) {
	others := record{Games: slices.Delete(slices.Clone(r.Games), i, i+1)}
	return t.saved(r, r.Games[i].Game, others.best(r.Games[i].Mode))
}

func (solo Solo) check() error {
	if !solo.Result.Valid() {
		return errNoResult
	}
	return checkRecording(solo.Recording)
}

var errNoResult = refuse("no game can have that result")

func checkRecording(rec game.Recording) error {
	if len(rec) == 0 || len(rec) > game.MaxRecording {
		return refuse("a game needs a recording of at most %d bytes", game.MaxRecording)
	}
	return nil
}

func (t *txn) save(a Account, solo Solo, digest []byte) (Saved, error) {
	t.quota.advanceDay(dayOf(solo.At))
	d, err := t.draftLoading(a.Key, func(r *record) bool {
		return !r.covers(solo.At) || r.hidden() && !solo.At.Before(r.HiddenUntil) || r.retiredIndex(solo.Result.Mode, solo.Serial) >= 0
	})
	if err != nil {
		return Saved{}, err
	}
	if i := d.savedIndex(solo.Result.Mode, solo.Serial); i >= 0 {
		// The first save may have failed to sync, so this one forces a commit.
		saved, err := t.savedBefore(d.record, i)
		if err != nil {
			return Saved{}, err
		}
		return saved, t.store(d)
	}
	if !solo.At.Before(d.HiddenUntil) {
		d.HiddenUntil = time.Time{} // a new player's key may have a ban that has run out
	}
	previous := d.best(solo.Result.Mode)
	d.dropEarlierState(solo.Result.Mode, solo.Serial)
	solo.Result.Reason = d.finalReason(solo)
	e := t.soloEntry(d, solo)
	if err := t.noteOriginal(d.record, &e, digest); err != nil {
		return Saved{}, err
	}
	if err := t.rankIfBest(d.record, &e, previous); err != nil {
		return Saved{}, err
	}
	d.addToHistory(e)
	tally, err := t.finishRace(d.record, &d.Games[0].Game, solo.Recording)
	if err != nil {
		return Saved{}, err
	}
	if err := t.storeResult(a.Network, d); err != nil {
		return Saved{}, err
	}
	saved, err := t.saved(d.record, d.Games[0].Game, previous)
	saved.Tally = tally
	return saved, err
}

// rankIfBest notes the rank of a game that is about to become its player's best,
// and tells those whom it passes.
func (t *txn) rankIfBest(r *record, e *entry, previous *Game) (err error) {
	if !e.Ranked() || previous != nil && !supersedes(e.Game, *previous) {
		return nil
	}
	if e.rank, _, err = t.rank(r.rowKey(allTime(e.Mode), e.Game)); err != nil {
		return err
	}
	return t.tellPassed(r, e.Game, previous)
}

func (t *txn) soloEntry(d *draft, solo Solo) entry {
	e := t.newEntry(d, solo.Result, solo.At, &recordings{Rounds: []game.Recording{solo.Recording}})
	e.serial = solo.Serial
	return e
}

func (t *txn) saved(r *record, g Game, previous *Game) (Saved, error) {
	saved := Saved{Game: g, Name: r.Name, Previous: previous}
	var err error
	if best := r.best(g.Mode); best != nil {
		saved.Best = best.ID == g.ID
		if !r.hidden() {
			saved.Rank, saved.Of, err = t.rank(r.rowKey(allTime(g.Mode), *best))
		}
	}
	return saved, err
}

// savedIndex returns where a game is in the history if it has been saved, or else -1.
func (r *record) savedIndex(mode game.Mode, serial uint64) int {
	return slices.IndexFunc(r.Games, func(e entry) bool {
		return serial != 0 && e.is(mode, serial) && !e.retired
	})
}

func (e entry) is(mode game.Mode, serial uint64) bool { return e.Mode == mode && e.serial == serial }

func (r *record) best(mode game.Mode) *Game {
	if g, found := r.standings()[allTime(mode)]; found && mode != game.Duel {
		return &g
	}
	return nil
}

// finalReason adds the store's own reasons not to rank a game, and spends a Daily's try.
func (r *record) finalReason(solo Solo) game.Reason {
	mode, reason := solo.Result.Mode, solo.Result.Reason
	mayRank := reason == game.NoReason || reason == game.HeldForReview
	switch {
	case mode == game.Daily && reason != game.ChosenSeed:
		if !r.spendTry(solo.Serial, solo.At) {
			return game.NotFirstTry
		}
	case mayRank && mode.Ranking() == game.NotRanked:
		return game.UnrankedMode
	case mayRank && mode.Ranking() == game.ByRating:
		return game.Friendly
	}
	return reason
}
