package store

import (
	"fmt"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Compact shrinks the file to what it holds. Reads go on meanwhile, and writes
// wait. The new file is built under another name and takes the old one's place
// in one rename, so a kill or a full disk leaves one or the other, whole.
func (s *Store) Compact() error {
	s.copying.Lock()
	defer s.copying.Unlock()
	s.committing.Lock()
	defer s.committing.Unlock()

	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	return withTemporary(path, func(temporary string) error {
		if err := s.copyInto(temporary); err != nil {
			return fmt.Errorf("cannot compact %s (%w): nothing is lost, but %s needs room for a copy of what is in use",
				path, err, filepath.Dir(path))
		}
		return s.switchTo(temporary, path)
	})
}

// HoldsErasedData reports whether a player, a key, a name, a game or a ban has been
// deleted since the last Compact, so that the file's free pages may still hold it.
func (s *Store) HoldsErasedData() (bool, error) {
	return read(s, func(t *txn) (bool, error) { return t.ledger.Erased, nil })
}

// copyInto builds a database in the empty file at path, from the values that are
// stored now. So unlike a copy of the pages, it has nothing that was deleted. It
// includes any table that only a later release knows. The caller holds s.copying.
func (s *Store) copyInto(path string) error {
	return s.view(func(t *txn) error {
		return buildFile(path, func(db *bolt.DB) error {
			err := t.tx.ForEach(func(name []byte, _ *bolt.Bucket) error {
				b := bucket(name)
				return inBatches(t, b, db, func(to *txn, key, sealed []byte) error { return to.bucket(b).Put(key, sealed) })
			})
			if err != nil {
				return err
			}
			return db.Update(func(tx *bolt.Tx) error {
				to := &txn{tx: tx, ledger: t.ledger}
				to.ledger.Erased = false
				to.put(metaBucket, ledgerKey, &to.ledger)
				return to.err
			})
		})
	})
}

// switchTo renames a new file over the open one, and opens whichever is then at path.
func (s *Store) switchTo(file, path string) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	renameErr := replaceDatabase(s.db, file, path)
	db, err := openForServing(path)
	if err != nil {
		return s.markBroken(err)
	}
	s.db = db
	return renameErr
}
