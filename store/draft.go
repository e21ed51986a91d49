package store

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A draft is a record that is being changed. Nothing is written until it is
// stored, and it can be stored only once.
type draft struct {
	*record
	stored     footprint // empty for a new player
	storedSize int
	added      map[ID]*recordings
}

func draftOf(r *record) *draft {
	return &draft{record: r, stored: r.footprint(), storedSize: r.size()}
}

// draft returns the player who has the key, or a new one.
func (t *txn) draft(key Key) (*draft, error) {
	return t.draftLoading(key, func(*record) bool { return false })
}

// draftLoading is draft, with the player's history if needsHistory says so.
func (t *txn) draftLoading(key Key, needsHistory func(*record) bool) (*draft, error) {
	r, err := t.recordOf(key)
	switch {
	case err != nil:
		return nil, err
	case r.ID == 0:
		t.ledger.LastPlayer++
		r.ID = t.ledger.LastPlayer
		r.HiddenUntil, err = t.bannedUntil(r.Keys)
		return &draft{record: r}, err
	case needsHistory(r):
		return t.draftWithHistory(r)
	default:
		return draftOf(r), nil
	}
}

func always(*record) bool { return true }

// newEntry gives a game its ID, under which its recordings will be stored.
func (t *txn) newEntry(d *draft, result game.Result, at time.Time, recs *recordings) entry {
	t.ledger.LastGame++
	if d.added == nil {
		d.added = map[ID]*recordings{}
	}
	d.added[t.ledger.LastGame] = recs
	return entry{Game: Game{ID: t.ledger.LastGame, Result: result, At: at.UTC()}, size: recs.size()}
}

// storeWithinLimits is store within the limits of the player's network and of
// the database. A change that frees as much as it takes is always allowed.
func (t *txn) storeWithinLimits(network netip.Prefix, d *draft, allowed share) error {
	if err := t.reserve(network, d.usage(d.size()-d.storedSize), allowed); err != nil {
		return err
	}
	return t.store(d)
}

// storeResult is store for a draft that has a new result. If a limit leaves no
// room, the result is stored without its replay.
func (t *txn) storeResult(network netip.Prefix, d *draft) error {
	if t.reserve(network, d.usage(d.size()-d.storedSize), resultsShare) != nil {
		u := d.usage(0)
		u.bareResults = 1
		if err := t.charge(network, u); err != nil {
			return err
		}
		d.dropNewReplays()
	}
	return t.store(d)
}

// reserve counts u against a network, unless it or the database has no room.
func (t *txn) reserve(network netip.Prefix, u usage, allowed share) error {
	if err := t.admit(u, allowed); err != nil {
		return err
	}
	return t.charge(network, u)
}

func (d *draft) dropNewReplays() {
	for id, recs := range d.added {
		d.game(id).dropReplay(*recs)
	}
	d.added = nil
}

// usage returns what the draft costs its network if it grows by so many bytes.
func (d *draft) usage(growth int) usage {
	u := usage{bytes: max(growth, 0)}
	if len(d.stored) == 0 {
		u.players = 1
	}
	return u
}

// store writes the record, updates the indexes to match it, and archives the
// games that it no longer needs.
func (t *txn) store(d *draft) error {
	pruned := max(d.Pruned, t.ledger.Pruned)
	d.markArchived(pruned)
	now := d.footprint()
	if err := t.reindex(d.stored, now); err != nil {
		return err
	}
	for id, recs := range d.added {
		if _, kept := now[slot{replaysBucket, string(idKey(id))}]; kept {
			t.bucket(replaysBucket).FillPercent = 1 // IDs only rise, so pages need no room to spare
			t.put(replaysBucket, idKey(id), recs)
		}
	}
	t.added += d.size() - d.storedSize
	t.archive(d.record)
	d.Pruned = pruned
	t.put(playersBucket, idKey(d.ID), d.record)
	return nil
}
