package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const snapshotLayout = "sshtris-2006-01-02.db"

// Snapshot writes the UTC day's copy of the database into dir, if it is not
// there yet. Then it deletes the oldest snapshots beyond keep, but never that one.
func (s *Store) Snapshot(dir string, now time.Time, keep int) error {
	if keep < 1 {
		return refuse("at least one snapshot must be kept")
	}
	s.snapshotting.Lock()
	defer s.snapshotting.Unlock()

	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	today, owner := now.UTC().Format(snapshotLayout), filepath.Join(dir, "snapshot")
	removeTemporaries(owner)
	if path := filepath.Join(dir, today); !exists(path) {
		err := withTemporary(owner, func(temporary string) error {
			if err := s.backUpInto(temporary); err != nil {
				return err
			}
			return rename(temporary, path)
		})
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	names, err := snapshotsIn(dir)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(names, func(name string) bool { return name == today })
	for _, name := range others[:max(len(others)+1-keep, 0)] {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// snapshotsIn returns the names of the snapshots in dir, oldest first.
func snapshotsIn(dir string) ([]string, error) {
	files, err := os.ReadDir(dir) // by name, and so by date
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, f := range files {
		if _, err := time.Parse(snapshotLayout, f.Name()); err == nil {
			names = append(names, f.Name())
		}
	}
	return names, err
}

// NewestSnapshot returns when the newest snapshot in dir was written, or the
// zero Time if there is none.
func NewestSnapshot(dir string) (time.Time, error) {
	names, err := snapshotsIn(dir)
	if err != nil || len(names) == 0 {
		return time.Time{}, err
	}
	info, err := os.Stat(filepath.Join(dir, names[len(names)-1]))
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// checkNoSnapshots refuses to let a database be made where one has gone missing,
// since snapshots of the empty one would soon replace the good ones.
func checkNoSnapshots(path string) error {
	dir := filepath.Join(filepath.Dir(path), "snapshots")
	names, _ := snapshotsIn(dir) // any that cannot be listed cannot be rotated away either
	if len(names) == 0 {
		return nil
	}
	return fmt.Errorf("%s is missing, but there are snapshots of it: start with --restore %s, or move %s away to start afresh",
		path, filepath.Join(dir, names[len(names)-1]), dir)
}
