package store

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A slot is one key of one bucket.
type slot struct {
	bucket bucket
	key    string
}

// A footprint is every slot that a record accounts for, with its player's ID.
type footprint map[slot]uint64

func (r *record) footprint() footprint {
	f := make(footprint, 16+3*len(r.Games))
	add := func(b bucket, key []byte) { f[slot{b, string(key)}] = r.ID }
	add(playersBucket, idKey(r.ID))
	add(namesBucket, nameKey(r.Name))
	for _, key := range r.Keys {
		add(keysBucket, []byte(key))
	}
	for _, id := range r.Aliases {
		add(aliasesBucket, idKey(id))
	}
	standings := r.standings()
	bests := map[ID]bool{}
	for b, g := range standings {
		bests[g.ID] = bests[g.ID] || b.period == AllTime
	}
	for _, e := range r.Games {
		add(gamesBucket, idKey(e.ID))
		if e.archived {
			add(historyBucket, historyKey(r.ID, e.ID))
		}
		if e.held() {
			add(heldBucket, timeKey(e.At, e.ID))
		}
		if e.deleted != nil {
			continue
		}
		add(replaysBucket, idKey(e.ID))
		if !bests[e.ID] {
			add(spareBucket, idKey(e.ID))
		}
	}
	for _, e := range r.Suspended {
		add(replaysBucket, idKey(e.ID))
	}
	if r.hidden() {
		add(hiddenBucket, timeKey(r.HiddenUntil, ID(r.ID)))
		return f
	}
	for b, g := range standings {
		add(rowsBucket, r.rowKey(b, g))
		if b.period == AllTime && b.mode != game.Duel {
			add(bestsBucket, reversed(timeKey(g.At, g.ID)))
		}
	}
	return f
}

func nameKey(name string) []byte { return []byte(strings.ToLower(name)) }

// timeKey sorts games from the earliest.
func timeKey(at time.Time, id ID) []byte {
	key := binary.BigEndian.AppendUint64(make([]byte, 0, 16), uint64(at.UnixNano())^1<<63)
	return binary.BigEndian.AppendUint64(key, uint64(id))
}

// reversed turns a key into one that sorts the other way.
func reversed(key []byte) []byte {
	for i := range key {
		key[i] = ^key[i]
	}
	return key
}

// reindex deletes every slot that is only in before, and writes the index
// entries that are new or have changed hands.
func (t *txn) reindex(before, after footprint) error {
	for _, s := range changed(before, after) {
		owner, stays := after[s]
		_, existed := before[s]
		var err error
		switch {
		case !stays:
			t.delete(s.bucket, []byte(s.key))
			err = t.countSlot(s, -1)
		case s.bucket.isIndex():
			t.put(s.bucket, []byte(s.key), new(number(owner)))
		}
		if !existed {
			err = t.countSlot(s, +1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changed returns the slots that differ, in a fixed order.
func changed(before, after footprint) []slot {
	differing := map[slot]bool{}
	for _, f := range []footprint{before, after} {
		for s := range f {
			if before[s] != after[s] {
				differing[s] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(differing), func(a, b slot) int {
		return cmp.Or(cmp.Compare(a.bucket, b.bucket), cmp.Compare(a.key, b.key))
	})
}

// countSlot updates what depends on a slot that has come or gone.
func (t *txn) countSlot(s slot, change int) error {
	switch s.bucket {
	case playersBucket:
		t.ledger.Players += change
	case gamesBucket:
		t.ledger.Games += change
	case heldBucket:
		t.ledger.Held += change
	case rowsBucket:
		return t.countRow([]byte(s.key), change)
	case replaysBucket:
		if change < 0 {
			return t.leaveRound(trailingID([]byte(s.key)))
		}
	}
	return nil
}

// lookUp follows an index to a record. It returns nil if the key is not there.
func (t *txn) lookUp(index bucket, key []byte) (*record, error) {
	var id number
	if found, err := t.get(index, key, &id); !found {
		return nil, err
	}
	r := new(record)
	return r, t.need(playersBucket, idKey(id), r)
}
