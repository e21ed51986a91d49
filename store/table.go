package store

import (
	"bytes"
	"fmt"
)

// A table is a bucket whose values all have one type. A feature declares its
// own with one line, beside the methods that use it:
//
//	var invites = newTable[invite]("invites")
//
// T is a struct whose fields are tagged as in record. The bucket is created by
// the first put, so a new table needs no migration. Check decodes every value,
// and backups and compaction copy them.
//
// A value refers to a player by ID and never copies their name. txn.playerWithID
// follows links and renames, and returns nil once the player is deleted. If *T
// holds anything else of a player's, it implements personal.
type table[T any] struct{ bucket bucket }

// A personal value holds something that must be deleted with a player.
type personal interface {
	// forget removes what belongs to the player, and reports whether to keep the value.
	forget(player *record) (keep bool)
}

// tables lists every table, for the operations that apply to all of them.
var tables []interface {
	check(*txn) error
	forget(*txn, *record) error
}

func newTable[T any](name bucket) table[T] {
	tables = append(tables, table[T]{name})
	return table[T]{name}
}

// get returns the value of a key, or nil if there is none.
func (tb table[T]) get(t *txn, key []byte) (*T, error) {
	if t.bucket(tb.bucket) == nil {
		return nil, nil
	}
	var v tableValue[T]
	if found, err := t.get(tb.bucket, key, &v); !found {
		return nil, err
	}
	return &v.value, nil
}

// put stores a value. An error fails the transaction.
func (tb table[T]) put(t *txn, key []byte, v T) {
	if _, err := t.tx.CreateBucketIfNotExists([]byte(tb.bucket)); err != nil {
		t.err = err
		return
	}
	t.put(tb.bucket, key, &tableValue[T]{v})
}

// delete removes a key, if it is there.
func (tb table[T]) delete(t *txn, key []byte) {
	if t.bucket(tb.bucket) != nil {
		t.delete(tb.bucket, key)
	}
}

// An item is a key of a table with its value.
type item[T any] struct {
	key   []byte
	value T
}

// list returns the items whose keys have a prefix, in order of key. They are
// copies, so the caller may change the table while it goes through them.
func (tb table[T]) list(t *txn, prefix []byte) ([]item[T], error) {
	if t.bucket(tb.bucket) == nil {
		return nil, nil
	}
	var items []item[T]
	for key, sealed := range t.scan(tb.bucket, prefix, prefix) {
		var v tableValue[T]
		if err := decodeSealed(key, sealed, &v); err != nil {
			return nil, fmt.Errorf("%s %x: %w", tb.bucket, key, err)
		}
		items = append(items, item[T]{bytes.Clone(key), v.value})
	}
	return items, nil
}

func (tb table[T]) check(t *txn) error {
	_, err := tb.list(t, nil)
	return err
}

func (tb table[T]) forget(t *txn, player *record) error {
	if _, isPersonal := any(new(T)).(personal); !isPersonal {
		return nil
	}
	items, err := tb.list(t, nil)
	writes := t.writes
	for _, it := range items {
		before := marshal(&it.value)
		if keep := any(&it.value).(personal).forget(player); !keep {
			tb.delete(t, it.key)
		} else if !bytes.Equal(marshal(&it.value), before) {
			tb.put(t, it.key, it.value)
		}
	}
	t.ledger.Erased = t.ledger.Erased || t.writes != writes
	return err
}

type tableValue[T any] struct{ value T }

func (v *tableValue[T]) encode() []byte           { return marshal(&v.value) }
func (v *tableValue[T]) decode(data []byte) error { return unmarshal(data, &v.value) }
