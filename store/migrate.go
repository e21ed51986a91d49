package store

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Migrated reports whether Open converted the file from an older format, and
// if so where it kept the old file.
func (s *Store) Migrated() (kept string, migrated bool) { return s.oldFile, s.oldFile != "" }

// migrate converts the file of an older format at path, and returns where the old one is
// kept. The old file is only read. The new one is built under another name and
// takes its place in one rename, so path always holds one or the other, whole.
func migrate(path string) (kept string, err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", err
	}
	// Opening it for writing takes the lock that keeps every other process out.
	old, version, err := openInspected(path, bolt.Options{}, math.MaxInt64)
	if err != nil {
		return "", err
	}
	defer func() { _ = old.Close() }()
	if version == formatVersion {
		return "", nil // another process has just migrated it
	}
	removeTemporaries(path)
	err = withTemporary(path, func(temporary string) (err error) {
		if err := convert(old, version, temporary); err != nil {
			return err
		}
		if kept, err = keepAside(path, fmt.Sprintf("%s.format%d", path, version)); err != nil {
			return err
		}
		return replaceDatabase(old, temporary, path)
	})
	if err != nil {
		return "", conversionError(path, filepath.Dir(path), err)
	}
	return kept, nil
}

func conversionError(path, dir string, err error) error {
	if errors.Is(err, errMalformed) || errors.Is(err, errChecksum) {
		return damagedFile(path, err)
	}
	return fmt.Errorf("cannot convert %s to format %d (%w): nothing is lost, but %s needs room for a second copy of it",
		path, formatVersion, err, dir)
}

// withMigratedCopy lends use a converted copy of an older file, which is made
// in the first of the directories that can be written to.
func withMigratedCopy(old *bolt.DB, version number, dirs []string, use func(*bolt.DB) error) (err error) {
	for _, dir := range dirs {
		started := false
		err = withTemporary(filepath.Join(dir, "sshtris.db"), func(temporary string) error {
			started = true
			if err := convert(old, version, temporary); err != nil {
				return conversionError(old.Path(), dir, err)
			}
			db, err := openBolt(temporary, bolt.Options{ReadOnly: true})
			if err != nil {
				return err
			}
			defer func() { _ = db.Close() }()
			return use(db)
		})
		if started {
			return err
		}
	}
	return fmt.Errorf("%s has an older format, and checking it needs a temporary copy (%w): set TMPDIR to a directory that can be written to", old.Path(), err)
}
