package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// DailySeed returns the seed of the Daily for a UTC day. It cannot be guessed
// without the file, and does not touch the disk.
func (s *Store) DailySeed(day time.Time) uint64 {
	mac := hmac.New(sha256.New, []byte(s.secret))
	mac.Write([]byte("daily " + day.UTC().Format(time.DateOnly)))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

// ClaimDaily spends the try of the day on which a game began, and reports
// whether that game holds it.
func (s *Store) ClaimDaily(a Account, serial uint64, began time.Time) (first bool, err error) {
	return write(s, func(t *txn) (bool, error) {
		t.quota.advanceDay(dayOf(began))
		d, err := t.draft(a.Key)
		if err != nil || d.claim(serial, began) == nil {
			return false, err
		}
		if try := d.tryOn(dayOf(began)); try.NextGame == 0 {
			try.NextGame = t.ledger.LastGame + 1
		}
		if err := t.charge(a.Network, d.usage(0)); err != nil {
			return false, err
		}
		return true, t.store(d)
	})
}

// ReturnDaily gives back the try that a game holds, unless that game is stored
// as ranked or held. Saving the game afterwards would spend the try again.
func (s *Store) ReturnDaily(key Key, serial uint64) error {
	return s.update(func(t *txn) error {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil || r == nil {
			return err
		}
		i := slices.IndexFunc(r.Tries, func(t try) bool { return t.Serial == serial })
		if i < 0 || slices.ContainsFunc(r.Games, func(e entry) bool { return e.serial == serial && e.countsAsDaily() }) {
			return nil
		}
		d := draftOf(r)
		d.Streaks = d.Streaks.without(dayOf(d.Tries[i].Began))
		d.Tries = slices.Delete(d.Tries, i, i+1)
		return t.store(d)
	})
}

// countsAsDaily reports whether the game is a Daily that is ranked or may yet be.
func (e entry) countsAsDaily() bool {
	return e.Mode == game.Daily && (e.Ranked() || e.Reason == game.HeldForReview)
}

// claim returns the day's try if it was free or the game holds it, or else nil.
func (r *record) claim(serial uint64, began time.Time) *try {
	r.addTry(try{Serial: serial, Began: began.UTC()})
	if t := r.tryOn(dayOf(began)); t != nil && t.Serial == serial {
		r.Streaks = r.Streaks.with(streak{dayOf(began), dayOf(began)})
		return t
	}
	return nil
}

// spendTry reports whether a game that is being saved is its day's first try.
func (r *record) spendTry(serial uint64, began time.Time) bool {
	t := r.claim(serial, began)
	if t == nil || t.Saved {
		return false
	}
	t.Saved = true
	return true
}

func (r *record) tryOn(d day) *try {
	for i, t := range r.Tries {
		if dayOf(t.Began) == d {
			return &r.Tries[i]
		}
	}
	return nil
}

// addTry notes a try, unless its day has one or is too long ago to remember.
func (r *record) addTry(t try) {
	if r.tryOn(dayOf(t.Began)) != nil {
		return
	}
	r.Tries = append(r.Tries, t)
	slices.SortFunc(r.Tries, func(a, b try) int { return b.Began.Compare(a.Began) })
	r.Tries = r.Tries[:min(len(r.Tries), maxTries)]
}
