package store

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"time"
)

// forever is the end of a ban that has none. A timeKey holds no later century.
var forever = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// hidden reports whether a ban keeps the player's rows out of the indexes.
func (r *record) hidden() bool { return !r.HiddenUntil.IsZero() }

func (b Ban) end() time.Time {
	if b.Until.IsZero() || b.Until.After(forever) {
		return forever
	}
	return b.Until.UTC()
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// bannedUntil returns when the last stored ban on any of the keys ends, or zero.
func (t *txn) bannedUntil(keys []Key) (until time.Time, err error) {
	for target, sealed := range t.all(bansBucket) {
		// Every new player comes through here, so only the bans that may match are decoded.
		if !slices.ContainsFunc(keys, func(k Key) bool { return bytes.Contains(sealed, []byte(k)) }) {
			continue
		}
		var b Ban
		if err := decodeSealed(target, sealed, &b); err != nil {
			return until, fmt.Errorf("%s %x: %w", bansBucket, target, err)
		}
		if slices.ContainsFunc(keys, func(k Key) bool { return slices.Contains(b.Keys, k) }) {
			until = later(until, b.end())
		}
	}
	return until, nil
}

// banEnds holds when the last ban on each key ends, for a pass over many players.
type banEnds map[Key]time.Time

func (t *txn) banEnds() (banEnds, error) {
	bans, err := t.bans()
	ends := banEnds{}
	for _, b := range bans {
		for _, key := range b.Keys {
			ends[key] = later(ends[key], b.end())
		}
	}
	return ends, err
}

func (ends banEnds) until(keys []Key) (until time.Time) {
	for _, key := range keys {
		until = later(until, ends[key])
	}
	return until
}

// applyBans hides or shows the players who have the keys, as the bans now stand.
func (t *txn) applyBans(keys []Key) error {
	banned, err := t.banEnds()
	if err != nil {
		return err
	}
	for _, key := range keys {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil {
			return err
		}
		if r == nil {
			continue
		}
		if err := t.setHidden(r, banned.until(r.Keys)); err != nil {
			return err
		}
	}
	return nil
}

// setHidden stores when a player's bans end, which hides or shows all their rows.
func (t *txn) setHidden(r *record, until time.Time) error {
	if r.HiddenUntil.Equal(until) {
		return nil
	}
	d, err := t.draftWithHistory(r)
	if err != nil {
		return err
	}
	d.HiddenUntil = until
	return t.store(d)
}

// showUnbanned brings back the rows of the players whose bans have run out. It
// writes only if there are some. If that fails, the next call tries again, and
// the caller can go on meanwhile with those rows still hidden.
func (s *Store) showUnbanned(now time.Time) {
	due := func(t *txn) []byte { return t.firstBetween(hiddenBucket, nil, timeKey(now, math.MaxUint64)) }
	more, _ := read(s, func(t *txn) (bool, error) { return due(t) != nil, nil })
	for more {
		more, _ = write(s, func(t *txn) (bool, error) {
			return t.updateDue(
				func() (bucket, []byte) { return hiddenBucket, due(t) },
				func(r *record, _ []byte) error { return t.setHidden(r, time.Time{}) })
		})
	}
}
