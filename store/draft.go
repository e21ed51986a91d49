package store

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A draft is a record that is being changed. Nothing is written until it is stored.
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
	r, err := t.recordOf(key)
	if err != nil {
		return nil, err
	}
	if r.ID != 0 {
		return draftOf(r), nil
	}
	t.ledger.LastPlayer++
	r.ID = t.ledger.LastPlayer
	r.HiddenUntil, err = t.bannedUntil(r.Keys)
	return &draft{record: r}, err
}

// newEntry gives a game its ID, under which its recordings will be stored.
func (t *txn) newEntry(d *draft, result game.Result, at time.Time, recs *recordings) entry {
	t.ledger.LastGame++
	if d.added == nil {
		d.added = map[ID]*recordings{}
	}
	d.added[t.ledger.LastGame] = recs
	return entry{Game: Game{ID: t.ledger.LastGame, Result: result, At: at.UTC()}, size: recs.size()}
}

// storeWithinLimits is store within the limits of the player, of their network
// and of the database. A change that frees as much as it takes is always allowed.
func (t *txn) storeWithinLimits(network netip.Prefix, d *draft, allowed share) error {
	d.Pruned = t.ledger.Pruned
	d.trim()
	size := d.size()
	if size > max(maxPlayerBytes, d.storedSize) {
		return overQuota("your best and suspended games fill all the room that one player has")
	}
	u := d.usage(size - d.storedSize)
	if err := t.admit(u, allowed); err != nil {
		return err
	}
	if err := t.charge(network, u); err != nil {
		return err
	}
	return t.store(d)
}

// usage returns what the draft costs its network if it grows by so many bytes.
func (d *draft) usage(growth int) usage {
	u := usage{bytes: max(growth, 0)}
	if len(d.stored) == 0 {
		u.players = 1
	}
	return u
}

// store writes the record, and brings the indexes into line with it.
func (t *txn) store(d *draft) error {
	d.Pruned = t.ledger.Pruned
	d.trim()
	now := d.footprint()
	if err := t.reindex(d.stored, now); err != nil {
		return err
	}
	t.put(playersBucket, idKey(d.ID), d.record)
	for id, recs := range d.added {
		if _, kept := now[slot{replaysBucket, string(idKey(id))}]; kept {
			t.bucket(replaysBucket).FillPercent = 1 // IDs only rise, so pages need no room to spare
			t.put(replaysBucket, idKey(id), recs)
		}
	}
	size := d.size()
	t.added += size - d.storedSize
	d.stored, d.storedSize, d.added = now, size, nil
	return nil
}
