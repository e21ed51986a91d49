package server

import (
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/panics"
)

const (
	firstChores   = time.Minute // after the start, which they must not slow
	choresEvery   = time.Hour
	keptSnapshots = 3
	// shedEvery is the least time between two compactions that remove deleted data from the file.
	shedEvery = 12 * time.Hour
)

// keepHouse does the chores until ctx ends. One that fails or panics does not
// stop the others, and is tried again the next time.
func (s *Server) keepHouse(ctx context.Context) {
	var lastShed time.Time
	for wait := firstChores; ; wait = choresEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		s.doChore("prune the database", func() error { return s.store.Prune(time.Now()) })
		s.doChore("compact the database", func() error {
			erased, err := s.store.HoldsErasedData()
			if err != nil || !erased || time.Since(lastShed) < shedEvery {
				return errors.Join(err, s.compactIfOversized())
			}
			lastShed = time.Now()
			return s.compact()
		})
		s.doChore("write the daily snapshot", func() error { return s.store.Snapshot(s.config.Snapshots, time.Now(), keptSnapshots) })
	}
}

func (s *Server) doChore(what string, chore func() error) {
	panics.Guard(s.config.Log, "housekeeping", func() {
		if err := chore(); err != nil {
			s.config.Log.Error("cannot "+what, "err", err)
		}
	})
}

// compactIfOversized shrinks a file that has outgrown its limit, if that would
// free a quarter of it. Writes wait meanwhile, so less is not worth it.
func (s *Server) compactIfOversized() error {
	before, err := s.store.Sizes()
	if err != nil || before.MaxData == 0 || before.File <= before.MaxData || before.InUse >= before.File/4*3 {
		return err
	}
	return s.compact()
}

func (s *Server) compact() error {
	before, err := s.store.Sizes()
	if err != nil {
		return err
	}
	if err := s.store.Compact(); err != nil {
		return err
	}
	after, err := s.store.Sizes()
	if err == nil {
		s.config.Log.Info("compacted the database", "bytes_before", before.File, "bytes_after", after.File)
	}
	return err
}
