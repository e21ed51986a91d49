package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"time"
)

// Forget deletes the player who has the key, if there is one, with all their
// keys and games. Rivals keep their own replays of duels, without the name. The
// deleted bytes stay in the file's free pages until Compact.
func (s *Store) Forget(key Key) error {
	return s.update(func(t *txn) error {
		r, err := t.recordOf(key)
		if err != nil {
			return err
		}
		for _, table := range tables {
			if err := table.forget(t, r); err != nil {
				return err
			}
		}
		if r.ID == 0 { // They are not stored, and only a room can have had their key.
			return nil
		}
		if err := t.loadHistory(r); err != nil {
			return err
		}
		t.keepSpentTry(r)
		return t.reindex(r.footprint(), nil)
	})
}

// spentTries maps the salted hash of a deleted player's key to when their Daily
// try began. It is kept until that day ends, so that Forget gives no second try.
var spentTries = newTable[time.Time]("spent tries")

func (t *txn) keepSpentTry(r *record) {
	if len(r.Tries) == 0 || dayOf(r.Tries[0].Began) < t.ledger.Pruned {
		return
	}
	for _, key := range r.Keys {
		spentTries.put(t, t.saltedHash("try", string(key)), r.Tries[0].Began)
	}
}

// spentTry returns the try that a key spent before it was forgotten, if it is still kept.
func (t *txn) spentTry(key Key) ([]try, error) {
	began, err := spentTries.get(t, t.saltedHash("try", string(key)))
	if began == nil {
		return nil, err
	}
	return []try{{Began: *began, Saved: true}}, nil
}

func (t *txn) pruneSpentTries(today day) error {
	items, err := spentTries.list(t, nil)
	for _, it := range items {
		if dayOf(it.value) < today {
			spentTries.delete(t, it.key)
			t.ledger.Erased = true
		}
	}
	return err
}

// saltedHash lets the file recognise some text without holding it.
func (t *txn) saltedHash(purpose, text string) []byte {
	mac := hmac.New(sha256.New, []byte(t.secret))
	mac.Write([]byte(purpose + " " + text))
	return mac.Sum(nil)
}
