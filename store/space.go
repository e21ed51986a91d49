package store

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
)

// Sizes is the room that a database takes and has, in bytes.
type Sizes struct {
	File                int64
	InUse               int64 // the file less its free pages, which is what MaxData limits
	MaxData             int64 // 0 if there is no limit
	DiskFree, DiskTotal int64 // 0 on a system that does not say
}

// Sizes measures the database and its disk.
func (s *Store) Sizes() (Sizes, error) {
	sizes, err := read(s, func(t *txn) (Sizes, error) { return Sizes{InUse: t.inUse(), MaxData: s.maxData.Load()}, nil })
	if err != nil {
		return Sizes{}, err
	}
	info, err := os.Stat(s.path)
	if err != nil {
		return Sizes{}, err
	}
	sizes.File = info.Size()
	if sizes.DiskFree, sizes.DiskTotal, err = diskSpace(s.path); err != nil {
		return Sizes{}, fmt.Errorf("cannot measure the disk of %s: %w", filepath.Dir(s.path), err)
	}
	return sizes, nil
}

// DefaultMaxData returns a limit that leaves the disk room for snapshots and
// backups, or 0 if its size is unknown. It is never so low that setting it
// would delete a replay that is stored now.
func (s Sizes) DefaultMaxData() int64 {
	if s.DiskTotal == 0 {
		return 0
	}
	// Other programs may use the disk. The file and its three snapshots are ours.
	ours := min(s.DiskTotal, s.DiskFree+4*s.File)
	return max(ours/diskFraction, minDefaultMaxData, (s.InUse/int64(replaysShare)+1)*100)
}

// SetMaxData limits the bytes that the database holds, until it is closed. Near
// the limit, the oldest replays are deleted, except those of personal bests.
// Then settings are refused. At the limit suspensions are too, and results are
// stored without their replays. A limit of 0 or less is none.
func (s *Store) SetMaxData(bytes int64) { s.maxData.Store(max(bytes, 0)) }

// inUse returns the size of the pages that hold something, with an estimate of
// what this transaction has added.
func (t *txn) inUse() int64 {
	stats := t.tx.DB().Stats()
	return t.tx.Size() - int64(stats.FreePageN+stats.PendingPageN)*int64(t.pageSize) + int64(t.added)
}

// A share is a part of the most that the database may hold, in hundredths.
type share int64

// excess returns by how much adding some bytes would pass a share of the limit.
func (t *txn) excess(bytes int, allowed share) int64 {
	if t.maxData == 0 {
		return math.MinInt64
	}
	return t.inUse() + int64(bytes) - t.maxData/100*int64(allowed)
}

var (
	errNoRoom     error = &refusal{"the server's storage is full", ErrQuota}
	errNearlyFull error = &refusal{"the server's storage is nearly full, so it keeps only games", errNoRoom}
)

// admit refuses a change that would take the database past its share of the limit.
func (t *txn) admit(u usage, allowed share) error {
	switch {
	case u == (usage{}) || t.excess(u.bytes, allowed) <= 0:
		return nil
	case allowed == resultsShare:
		return errNoRoom
	default:
		return errNearlyFull
	}
}

// updateWithRoom is update for a change that adds up to so many bytes. Room is
// made first, and once more if other writes took it meanwhile. A failure to make
// room is not the change's own, and the change may fit all the same.
func (s *Store) updateWithRoom(bytes int, apply func(*txn) error) error {
	_ = s.makeRoom(bytes)
	err := s.update(apply)
	if errors.Is(err, errNoRoom) && s.makeRoom(bytes) == nil {
		return s.update(apply)
	}
	return err
}

// writeWithRoom is updateWithRoom for a function with a result.
func writeWithRoom[T any](s *Store, bytes int, f func(*txn) (T, error)) (T, error) {
	return resultOf(func(apply func(*txn) error) error { return s.updateWithRoom(bytes, apply) }, f)
}

// makeRoom deletes the oldest spare replays until so many more bytes would fit
// within their share, or none is left. It works in short transactions.
func (s *Store) makeRoom(bytes int) error {
	if s.maxData.Load() == 0 {
		return nil
	}
	// It deletes a little more than it must, so that most saves need no second commit.
	for allowed := replaysShare; ; allowed = replaysShare - 1 {
		due, err := read(s, func(t *txn) (bool, error) { return t.spareReplay(bytes, allowed) != nil, nil })
		if err != nil || !due {
			return err
		}
		err = s.update(func(t *txn) error {
			_, err := t.updateDue(
				func() (bucket, []byte) { return spareBucket, t.spareReplay(bytes, replaysShare-1) },
				func(r *record, key []byte) error { return t.deleteReplay(r, trailingID(key)) })
			return err
		})
		if err != nil {
			return err
		}
	}
}

// spareReplay returns the key of the oldest spare replay, if one has to go.
func (t *txn) spareReplay(bytes int, allowed share) []byte {
	if t.excess(bytes, allowed) <= 0 {
		return nil
	}
	return t.firstBetween(spareBucket, nil, idKey(ID(math.MaxUint64)))
}

func (t *txn) deleteReplay(r *record, id ID) error {
	e, err := t.entryOf(r, id)
	if err != nil {
		return err
	}
	d := draftOf(r)
	recs, err := t.recordingsOf(*e)
	if err != nil {
		return err
	}
	e.dropReplay(*recs)
	return t.store(d)
}
