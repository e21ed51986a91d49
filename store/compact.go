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
		if err := s.view(func(t *txn) error { return buildFile(temporary, t.copyValues) }); err != nil {
			return fmt.Errorf("cannot compact %s (%w): nothing is lost, but %s needs room for a copy of what is in use",
				path, err, filepath.Dir(path))
		}
		return s.switchTo(temporary, path)
	})
}

// copyValues copies every bucket, including any table that only a later release knows.
func (t *txn) copyValues(db *bolt.DB) error {
	return t.tx.ForEach(func(name []byte, _ *bolt.Bucket) error {
		b := bucket(name)
		return inBatches(t, b, db, func(to *txn, key, sealed []byte) error { return to.bucket(b).Put(key, sealed) })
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
