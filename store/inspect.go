package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	bolt "go.etcd.io/bbolt"
)

// openInspected opens a file and returns its format, once its pages and
// checksums have proved sound. It leaves any replays beyond replayBytes unread.
// Opening for writing makes bbolt read the list of free pages first, so that is
// safe only for a file that has passed a read-only inspection.
func openInspected(path string, options bolt.Options, replayBytes int64) (*bolt.DB, number, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, 0, fmt.Errorf("%s is a directory: name a database file, or move it away", path)
	} else if err == nil && info.Size() == 0 {
		return nil, 0, fmt.Errorf("%s is empty: %s", path, restoreAdvice)
	}
	db, err := openBolt(path, options)
	if err != nil {
		return nil, 0, err
	}
	version, err := inspect(path, db.Info().PageSize, replayBytes)
	if err != nil {
		_ = db.Close()
		return nil, 0, err
	}
	return db, version, nil
}

func inspect(path string, pageSize int, replayBytes int64) (number, error) {
	var (
		format   []byte
		badValue error
	)
	w := pageWalk{pageSize: int64(pageSize)}
	w.visit = func(bucket string, key, sealed []byte) bool {
		if bucket == string(metaBucket) && bytes.Equal(key, formatKey) {
			format = bytes.Clone(sealed)
		}
		if _, err := unseal(key, sealed); err != nil && badValue == nil {
			badValue = fmt.Errorf("%q %.40x: %w", bucket, key, err)
		}
		if bucket != string(replaysBucket) && bucket != string(rounds.bucket) {
			return true
		}
		replayBytes -= int64(len(sealed))
		return replayBytes > 0
	}
	if err := catchFaults(func() error { return w.walk(path) }); errors.Is(err, errTruncated) {
		return 0, fmt.Errorf("%s is truncated: %s", path, restoreAdvice)
	} else if err != nil {
		return 0, damagedFile(path, err)
	}

	// The version is judged first, since another may keep its values differently.
	if format == nil {
		return 0, fmt.Errorf("%s is not an sshtris database: move it away, or use another data directory", path)
	}
	var version number
	if err := decodeSealed(formatKey, format, &version); err != nil {
		return 0, damagedFile(path, fmt.Errorf("the format version: %w", err))
	}
	if version < 1 || version > formatVersion {
		return 0, fmt.Errorf("%s has format %d, and this release reads formats 1 to %d: run a newer sshtris, or restore an older backup with --restore FILE",
			path, version, formatVersion)
	}
	if badValue != nil {
		return 0, damagedFile(path, badValue)
	}
	names := coreBuckets
	if version < formatVersion {
		names = sourceBuckets
	}
	for _, name := range names {
		if !w.buckets[string(name)] {
			return 0, damagedFile(path, fmt.Errorf("the bucket %s is missing", name))
		}
	}
	return version, nil
}
