package store

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"net/netip"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/internal/blocklist"
)

// A txn is a bbolt transaction that deals in checked values.
type txn struct {
	tx      *bolt.Tx
	buckets map[bucket]*bolt.Bucket
	ledger  ledger

	maxData  int64 // 0 is no limit
	pageSize int
	blocked  *blocklist.List
	secret   text

	// For writing.
	quota        *quota
	charges      map[netip.Prefix]usage // counted in the quota once committed
	writes       int
	memberWrites int   // those of them that may change who is a member
	added        int   // about how many bytes, less those deleted
	err          error // of the first put or delete that failed
}

func (s *Store) view(f func(*txn) error) error { return s.transact((*bolt.DB).View, f) }

// transact runs f in one of bbolt's transactions. A fault in f is an error for
// that call alone. One in bbolt may leave its locks held, so that every later
// call would wait for ever: those fail at once instead.
func (s *Store) transact(run func(*bolt.DB, func(*bolt.Tx) error) error, f func(*txn) error) (err error) {
	s.switching.RLock()
	defer s.switching.RUnlock()
	if broken := s.broken.Load(); broken != nil {
		return *broken
	}
	fault := s.guard(func() error {
		err = run(s.db, func(tx *bolt.Tx) error {
			return s.guard(func() error {
				t := &txn{tx: tx, maxData: s.maxData.Load(), pageSize: s.pageSize, blocked: s.blocked.Load(), secret: s.secret}
				if err := t.need(metaBucket, ledgerKey, &t.ledger); err != nil {
					return err
				}
				return f(t)
			})
		})
		return nil
	})
	if fault != nil {
		return s.markBroken(fault)
	}
	return err
}

// markBroken makes every later call fail, with the error that it returns.
func (s *Store) markBroken(cause error) error {
	err := fmt.Errorf("the database cannot be used until a restart: %w", cause)
	s.broken.Store(&err)
	return err
}

// read is view for a function with a result.
func read[T any](s *Store, f func(*txn) (T, error)) (T, error) { return resultOf(s.view, f) }

// write is update for a function with a result.
func write[T any](s *Store, f func(*txn) (T, error)) (T, error) { return resultOf(s.update, f) }

func resultOf[T any](run func(func(*txn) error) error, f func(*txn) (T, error)) (T, error) {
	var result, zero T
	err := run(func(t *txn) (err error) {
		result, err = f(t)
		return err
	})
	if err != nil {
		return zero, err
	}
	return result, nil
}

// bucket returns nil for a table that has never been written to.
func (t *txn) bucket(b bucket) *bolt.Bucket {
	if t.buckets == nil {
		t.buckets = map[bucket]*bolt.Bucket{}
	}
	if t.buckets[b] == nil {
		t.buckets[b] = t.tx.Bucket([]byte(b))
	}
	return t.buckets[b]
}

func (t *txn) has(b bucket, key []byte) bool { return t.bucket(b).Get(key) != nil }

// get fills v, and reports whether the key is there.
func (t *txn) get(b bucket, key []byte, v value) (bool, error) {
	sealed := t.bucket(b).Get(key)
	if sealed == nil {
		return false, nil
	}
	if err := decodeSealed(key, sealed, v); err != nil {
		return false, fmt.Errorf("%s %x: %w", b, key, err)
	}
	return true, nil
}

// need is get for a key that only damage can have removed.
func (t *txn) need(b bucket, key []byte, v value) error {
	found, err := t.get(b, key, v)
	if err == nil && !found {
		return fmt.Errorf("%s %x is missing", b, key)
	}
	return err
}

func (t *txn) put(b bucket, key []byte, v value) {
	t.noteWrite(b)
	t.err = cmp.Or(t.err, t.bucket(b).Put(key, seal(key, v.encode())))
}

func (t *txn) delete(b bucket, key []byte) {
	t.noteWrite(b)
	t.ledger.Erased = t.ledger.Erased || slices.Contains(personalBuckets, b)
	t.err = cmp.Or(t.err, t.bucket(b).Delete(key))
}

// scan yields each key with the prefix, starting at from, and its sealed value.
// Both die with the transaction, and the bucket must not change meanwhile.
func (t *txn) scan(b bucket, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, sealed []byte) bool) {
		c := t.bucket(b).Cursor()
		for key, sealed := c.Seek(from); key != nil && bytes.HasPrefix(key, prefix); key, sealed = c.Next() {
			if !yield(key, sealed) {
				return
			}
		}
	}
}

func (t *txn) all(b bucket) iter.Seq2[[]byte, []byte] { return t.scan(b, nil, nil) }

func (t *txn) count(b bucket) int {
	n := 0
	for range t.all(b) {
		n++
	}
	return n
}
