package store

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Suspended is a game that waits to be resumed.
type Suspended struct {
	Serial uint64 // the caller's identity for the game, across suspensions
	game.Result
	At time.Time
}

func (e entry) suspended() Suspended { return Suspended{Serial: e.serial, Result: e.Result, At: e.At} }

// Suspend keeps a solo game to be resumed, one a mode. Another game that it
// displaces goes to the history. A game that has been saved stays finished.
// If there is no room for the recording it returns ErrQuota, and Save can still
// keep the result.
func (s *Store) Suspend(a Account, solo Solo) error {
	if err := solo.check(); err != nil {
		return err
	}
	if mode := solo.Result.Mode; mode == game.Daily || mode == game.Duel {
		return refuse("a %s game cannot be suspended", mode)
	}
	return s.updateWithRoom(len(solo.Recording), func(t *txn) error {
		t.quota.advanceDay(dayOf(solo.At))
		d, err := t.draftLoading(a.Key, func(r *record) bool { return r.retiredIndex(solo.Result.Mode, solo.Serial) >= 0 })
		if err != nil || d.savedIndex(solo.Result.Mode, solo.Serial) >= 0 {
			return err
		}
		d.dropEarlierState(solo.Result.Mode, solo.Serial)
		d.suspend(t.soloEntry(d, solo))
		return t.storeWithinLimits(a.Network, d, resultsShare)
	})
}

// Resume returns the suspended game of a mode. The game stays stored until
// Save, Suspend or Discard.
func (s *Store) Resume(key Key, mode game.Mode) (Suspended, game.Recording, error) {
	var suspended Suspended
	recording, err := read(s, func(t *txn) (game.Recording, error) {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil {
			return nil, err
		}
		if r == nil || r.suspendedIn(mode) < 0 {
			return nil, notFound("no game of that mode is suspended")
		}
		e := r.Suspended[r.suspendedIn(mode)]
		suspended = e.suspended()
		return t.soloRecording(e.ID)
	})
	return suspended, recording, err
}

// Discard deletes the suspended game of a mode, if it has this serial.
func (s *Store) Discard(key Key, mode game.Mode, serial uint64) error {
	return s.update(func(t *txn) error {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil || r == nil {
			return err
		}
		i := r.suspendedIn(mode)
		if i < 0 || r.Suspended[i].serial != serial {
			return nil
		}
		d := draftOf(r)
		d.Suspended = slices.Delete(d.Suspended, i, i+1)
		return t.store(d)
	})
}

func (r *record) suspendedIn(mode game.Mode) int {
	return slices.IndexFunc(r.Suspended, func(e entry) bool { return e.Mode == mode })
}

func (r *record) suspend(e entry) {
	if i := r.suspendedIn(e.Mode); i >= 0 {
		r.retireSuspended(i, game.Displaced)
	}
	r.Suspended = slices.Insert(r.Suspended, 0, e)
}

// retireSuspended moves a suspended game to the history.
func (r *record) retireSuspended(i int, reason game.Reason) {
	e := r.Suspended[i]
	e.Reason, e.retired = reason, true
	r.Suspended = slices.Delete(r.Suspended, i, i+1)
	r.addToHistory(e)
}

// dropEarlierState drops the earlier state of a game that has been played on. That is
// in the history if it was displaced during play.
func (r *record) dropEarlierState(mode game.Mode, serial uint64) {
	r.Suspended = slices.DeleteFunc(r.Suspended, func(e entry) bool { return e.is(mode, serial) })
	if i := r.retiredIndex(mode, serial); i >= 0 {
		r.Games = slices.Delete(r.Games, i, i+1)
		r.Played--
	}
}

// retiredIndex returns where a game is in the history if it was moved there unfinished, or else -1.
func (r *record) retiredIndex(mode game.Mode, serial uint64) int {
	return slices.IndexFunc(r.Games, func(e entry) bool { return e.retired && e.is(mode, serial) })
}
