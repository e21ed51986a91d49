package store

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Prune deletes expired bans, the boards from before yesterday and last week
// and the games that only they held, and moves games that have been suspended
// for over 30 days to the history. It makes room if the database is near its
// limit. On a new day it starts the quotas afresh. It works in short
// transactions, so other writes go on meanwhile.
func (s *Store) Prune(now time.Time) error {
	err := s.update(func(t *txn) error {
		t.quota.setDay(dayOf(now))
		newDay := t.ledger.Pruned != dayOf(now)
		t.ledger.Pruned = dayOf(now)
		return t.pruneBans(now, newDay)
	})
	for more := true; more && err == nil; {
		more, err = write(s, func(t *txn) (bool, error) { return t.pruneSome(now.Add(-suspensionLife)) })
	}
	if err != nil {
		return err
	}
	return s.makeRoom(0)
}

// pruneSome tidies a batch of players, and reports whether there may be more.
func (t *txn) pruneSome(cutoff time.Time) (bool, error) {
	return t.updateDue(
		func() (bucket, []byte) { return t.firstStale(cutoff) },
		func(d *draft, _ []byte) error {
			for i, e := range slices.Backward(d.Suspended) {
				if e.At.Before(cutoff) {
					d.retireSuspended(i, game.Unfinished)
				}
			}
			return nil
		})
}

// updateDue changes and stores the player of each index entry that next returns,
// until it returns a nil key. Each change must remove its entry. It stops after
// a batch, and reports whether there may be more.
func (t *txn) updateDue(next func() (bucket, []byte), change func(d *draft, key []byte) error) (bool, error) {
	for range pruneBatch {
		index, key := next()
		if key == nil {
			return false, nil
		}
		r, err := t.lookUp(index, key)
		if err != nil {
			return false, err
		}
		d := draftOf(r)
		if err := change(d, key); err != nil {
			return false, err
		}
		if err := t.store(d); err != nil {
			return false, err
		}
		if t.has(index, key) {
			return false, fmt.Errorf("%s %x belongs to no player", index, key)
		}
	}
	return true, nil
}

// firstStale returns an index entry that is due to go, or a nil key.
func (t *txn) firstStale(cutoff time.Time) (bucket, []byte) {
	for _, period := range []Period{Today, ThisWeek} {
		kept := board{period: period, start: oldestKept(period, t.ledger.Pruned)}
		if key := t.firstBetween(rowsBucket, board{period: period}.key(), kept.key()); key != nil {
			return rowsBucket, key
		}
	}
	return expiryBucket, t.firstBetween(expiryBucket, nil, timeKey(cutoff, 0))
}

func (t *txn) firstBetween(b bucket, from, to []byte) []byte {
	if key, _ := t.bucket(b).Cursor().Seek(from); bytes.Compare(key, to) < 0 {
		return bytes.Clone(key)
	}
	return nil
}
