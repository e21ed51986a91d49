package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const lockWait = time.Second

// Open opens the database at path, and creates it if there is none, unless the
// directory "snapshots" beside it holds some. A file that it refuses is left
// untouched. One of an older format is migrated, and the old file is kept.
func Open(path string) (*Store, error) {
	if err := prepareDirectory(path); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := checkNoSnapshots(path); err != nil {
			return nil, err
		}
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot create %s: %w", path, err)
		}
	}
	inspected, version, err := openInspected(path, bolt.Options{ReadOnly: true}, replayBytesAtOpen)
	if err != nil {
		return nil, err
	}
	if err := inspected.Close(); err != nil {
		return nil, err
	}
	s := &Store{path: path, backups: make(chan struct{}, maxBackups)}
	if version != formatVersion {
		if s.oldFile, err = migrate(path); err != nil {
			return nil, err
		}
	}
	if s.db, err = openForServing(path); err != nil {
		return nil, err
	}
	s.pageSize = s.db.Info().PageSize
	if err := s.view(func(t *txn) error {
		s.held.Store(int64(t.ledger.Held))
		return t.need(metaBucket, secretKey, &s.secret)
	}); err != nil {
		_ = s.db.Close()
		return nil, damagedFile(path, err)
	}
	removeTemporaries(path)
	return s, nil
}

var errInUse = errors.New("in use by another process")

func openForServing(path string) (*bolt.DB, error) {
	options := bolt.Options{FreelistType: bolt.FreelistMapType}
	// Remapping waits for every reader and holds up new ones, so address space
	// is reserved ahead. That costs nothing, except on Windows, where bbolt
	// would make the file as long.
	if runtime.GOOS != "windows" {
		options.InitialMmapSize = min(4<<30, math.MaxInt/8)
	}
	return openBolt(path, options)
}

func openBolt(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = lockWait
	var db *bolt.DB
	before, _ := os.Stat(path) // bbolt reports any error
	err := catchFaults(func() (err error) {
		db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	if after, _ := os.Stat(path); err == nil && !os.SameFile(before, after) {
		// The process that held the lock has replaced the file, and this is the old one.
		_ = db.Close()
		err = bolterrors.ErrTimeout
	}
	var pathError *fs.PathError
	switch {
	case err == nil:
		return db, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is %w, such as a server or sshtris play: stop that one, or use another data directory", path, errInUse)
	case errors.As(err, &pathError):
		return nil, fmt.Errorf("cannot open %s (%w): check its path, owner and permissions", path, pathError.Err)
	default:
		return nil, fmt.Errorf("%s is damaged or is not an sshtris database (%w): %s. %s", path, err, restoreAdvice, powerShellAdvice)
	}
}

// prepareDirectory makes the directory of path, and tries writing to it.
func prepareDirectory(path string) error {
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = withTemporary(path, func(string) error { return nil })
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s (%w): check its owner and permissions, or use another data directory", dir, err)
	}
	return nil
}

// create makes a database under another name, so that path is never half made.
func create(path string) error {
	return withTemporary(path, func(temporary string) error {
		if err := buildFile(temporary, func(db *bolt.DB) error { return db.Update(initialise) }); err != nil {
			return err
		}
		// A link, unlike a rename, cannot replace what another process just made.
		if os.Link(temporary, path) != nil {
			if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
				return rename(temporary, path) // this file system has no links
			}
		}
		return syncDirectory(path)
	})
}

func initialise(tx *bolt.Tx) error {
	t := &txn{tx: tx}
	key := make([]byte, 32)
	_, _ = rand.Read(key) // never fails
	t.put(metaBucket, formatKey, new(number(formatVersion)))
	t.put(metaBucket, secretKey, new(text(key)))
	t.put(metaBucket, ledgerKey, &t.ledger)
	return t.err
}
