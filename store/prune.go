package store

import (
	"bytes"
	"fmt"
	"time"
)

// Prune deletes what has expired: bans, unused rooms, and what is kept about past Dailies. It
// makes room if the database is near its limit. On a new day it resets the quotas.
func (s *Store) Prune(now time.Time) error {
	err := s.update(func(t *txn) error {
		t.quota.setDay(dayOf(now))
		t.ledger.Pruned = dayOf(now)
		t.pruneOriginals(dayOf(now))
		if err := t.pruneSpentTries(dayOf(now)); err != nil {
			return err
		}
		if err := t.expireRooms(now); err != nil {
			return err
		}
		return t.pruneBans(now)
	})
	if err != nil {
		return err
	}
	return s.makeRoom(0)
}

// updateDue calls change with the player of each index entry that next returns,
// until it returns a nil key. Each change must remove its entry. It stops after
// a batch, and reports whether there may be more.
func (t *txn) updateDue(next func() (bucket, []byte), change func(r *record, key []byte) error) (bool, error) {
	for range pruneBatch {
		index, key := next()
		if key == nil {
			return false, nil
		}
		r, err := t.lookUp(index, key)
		if err != nil {
			return false, err
		}
		if err := change(r, key); err != nil {
			return false, err
		}
		if t.has(index, key) {
			return false, fmt.Errorf("%s %x belongs to no player", index, key)
		}
	}
	return true, nil
}

func (t *txn) firstBetween(b bucket, from, to []byte) []byte {
	if key, _ := t.bucket(b).Cursor().Seek(from); bytes.Compare(key, to) < 0 {
		return bytes.Clone(key)
	}
	return nil
}
