package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Restore checks a backup and puts a copy of it at path. It returns where it
// kept the file that was there, if any.
//
// It does nothing if the backup's path has been restored before, whether that file
// has since changed or gone, or if the backup is a copy of the last one restored.
// Deleting the file at [RestoreLog], or the database, makes it forget them all.
//
// A backup of an older format is checked by migrating a copy, and is put in place
// as it is, for Open to migrate and keep.
func Restore(backup, path string, now time.Time) (kept string, restored bool, err error) {
	absolute, err := filepath.Abs(backup)
	if err != nil {
		return "", false, err
	}
	// A relative path is remembered too, since the whole directory may be moved.
	names := slices.Compact([]string{absolute, filepath.Clean(backup)})
	log := readRestoreLog(path)
	if slices.ContainsFunc(log, func(e restoreEntry) bool { return slices.Contains(names, e.source) }) {
		return "", false, nil
	}
	hash := sha256.New()
	if err := copyTo(hash, backup); err != nil {
		return "", false, fmt.Errorf("cannot read the backup: %w", err)
	}
	digest := hex.EncodeToString(hash.Sum(nil))
	isCopy := len(log) > 0 && log[0].digest == digest
	for _, name := range names {
		log = slices.Insert(log, 0, restoreEntry{digest, name})
	}
	if isCopy {
		return "", false, log.write(path)
	}
	if sameFile(backup, path) {
		return "", false, fmt.Errorf("%s is the database itself: name a backup to restore", backup)
	}
	if err := prepareDirectory(path); err != nil {
		return "", false, err
	}
	// Holding the old file's lock stops a server from starting on it. If the file
	// is too damaged to open, no server can start on it either.
	old, err := openBolt(path, bolt.Options{ReadOnly: true})
	if errors.Is(err, errInUse) {
		return "", false, err
	} else if err == nil {
		defer func() { _ = old.Close() }()
	}
	if _, err := checkFile(backup, filepath.Dir(path)); err != nil {
		return "", false, fmt.Errorf("nothing was restored: %w", err)
	}
	if kept, err = log.installNewest(path, old, now); err != nil {
		return "", false, fmt.Errorf("cannot restore %s: %w", backup, err)
	}
	return kept, true, nil
}

// RestoreLog returns the file that lists the backups restored to the database at path.
func RestoreLog(path string) string { return path + ".restored" }

// A restoreLog lists the backups that have been restored, newest first.
type restoreLog []restoreEntry

// A restoreEntry is written while the backup's copy is still staged, and counts only
// once that copy has gone. So one rename both restores a backup and records that.
type restoreEntry struct{ digest, source string }

func (e restoreEntry) stagedPath(path string) string { return path + ".restoring-" + e.digest }

func readRestoreLog(path string) (log restoreLog) {
	if !exists(path) {
		return nil
	}
	content, _ := os.ReadFile(RestoreLog(path)) // without one, nothing has been restored
	for line := range strings.Lines(string(content)) {
		var e restoreEntry
		if e.digest, e.source, _ = strings.Cut(strings.TrimRight(line, "\r\n"), " "); !exists(e.stagedPath(path)) {
			log = append(log, e)
		}
	}
	return log
}

func (log restoreLog) write(path string) error {
	return writeFile(RestoreLog(path), path, func(w io.Writer) error {
		for _, e := range log {
			if _, err := fmt.Fprintln(w, e.digest, e.source); err != nil {
				return err
			}
		}
		return nil
	})
}

func (log restoreLog) installNewest(path string, old *bolt.DB, now time.Time) (kept string, err error) {
	staged := log[0].stagedPath(path)
	if err := writeFile(staged, path, func(w io.Writer) error { return copyTo(w, log[0].source) }); err != nil {
		return "", err
	}
	if exists(path) {
		if kept, err = keepAside(path, path+".replaced-"+now.UTC().Format("20060102T150405Z")); err != nil {
			return "", err
		}
	}
	if err := log.write(path); err != nil {
		return "", err
	}
	return kept, replaceDatabase(old, staged, path)
}
