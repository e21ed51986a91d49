package store

import (
	"errors"
	"net/netip"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
)

// together queues the calls behind a write that is under way, and returns their errors.
func together(t *testing.T, s *Store, calls ...func() error) []error {
	t.Helper()
	var wg sync.WaitGroup
	errs := make([]error, len(calls))
	wg.Go(func() {
		_ = s.update(func(*txn) error {
			time.Sleep(time.Second)
			return nil
		})
	})
	synctest.Wait()
	for i, call := range calls {
		wg.Go(func() { errs[i] = call() })
		synctest.Wait()
	}
	must(s.Counts()) // a read does not wait for them
	wg.Wait()
	return errs
}

func saving(s *Store, a Account, f Solo) func() error {
	return func() error { return errOf(s.Save(a, f)) }
}

func TestWritesThatArriveTogetherShareCommits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		var calls []func() error
		for i := range 500 {
			calls = append(calls, saving(s, numbered(i), played(game.Classic, 1, noon)))
		}
		before := s.generation()
		ok(t, errors.Join(together(t, s, calls...)...))
		equal(t, "commits", s.generation()-before, 2)
		equal(t, "games", checked(t, s).Games, 500)
	})
}

func TestOneFailedWriteSparesTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		ok(t, s.Rename(ann, "ann"))
		faulty := duelOf(account("x"), account("y"), noon)
		faulty.Rate = func(Rating, Rating) (Rating, Rating) { panic("half way") }
		network := netip.MustParsePrefix("192.0.2.1/32")
		errs := together(t, s,
			saving(s, Account{bob.Key, network}, played(game.Classic, 1, noon)),
			func() error { return s.Rename(account("z"), "ANN") },
			func() error { return errOf(s.SaveDuel(faulty)) },
			saving(s, cat, played(game.Classic, 1, noon)),
		)
		ok(t, errors.Join(errs[0], errs[3]))
		refused(t, errs[1], errNameTaken)
		says(t, errs[2], "half way")
		equal(t, "a fault is a refusal", IsRefusal(errs[2]), false)
		equal(t, "players counted", s.quota.used[network].players, 1)
		counts := checked(t, s)
		equal(t, "counts", counts, Counts{3, 2, counts.Bytes})
	})
}

func TestAFullDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		s.db.MaxSize = 512 << 10
		big := bulky(game.Zen, game.MaxRecording, noon)
		errs := together(t, s, saving(s, ann, big), saving(s, bob, played(game.Classic, 1, noon)))
		if errs[0] == nil || IsRefusal(errs[0]) {
			t.Fatalf("got %v, want a fault", errs[0])
		}
		ok(t, errs[1])

		s.db.MaxSize = 1
		saves := 1
		for ; saving(s, numbered(saves), played(game.Classic, 1, noon))() == nil; saves++ {
			equal(t, "within the free pages", saves < 500, true)
		}
		equal(t, "rows", must(s.Board(game.Classic, AllTime, noon, 10, "")).Total, saves)

		s.db.MaxSize = 0
		ok(t, s.RemoveScore(must(s.Save(ann, big)).Game.ID))
		equal(t, "games", checked(t, s).Games, saves)
	})
}

func TestCloseWaitsForQueuedWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		ok(t, errors.Join(together(t, s, saving(s, ann, played(game.Classic, 1, noon)), s.Close)...))
		if err := s.SetMOTD("late"); err == nil || IsRefusal(err) {
			t.Errorf("got %v after closing, want a fault", err)
		}
		equal(t, "games", must(Check(s.path)).Games, 1)
	})
}

func TestReadsAndEmptyWritesCommitNothing(t *testing.T) {
	s := fresh(t)
	before := s.generation()
	must(s.Player(ann.Key))
	must(s.Export(ann.Key))
	must(s.Board(game.Classic, Today, noon, 10, ann.Key))
	ok(t, s.Forget(ann.Key))
	ok(t, s.Discard(ann.Key, game.Zen, 1))
	refused(t, s.Rename(ann, "!"), nil)
	equal(t, "last commit", s.generation(), before)
}

func TestAFileCutShortWhileOpenGivesErrors(t *testing.T) {
	for name, pages := range map[string]int{"its trees": 2, "its meta pages too": 0} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			must(s.Save(ann, played(game.Classic, 1, noon)))
			ok(t, os.Truncate(s.path, int64(pages*os.Getpagesize())))
			for range 2 {
				says(t, errOf(s.Player(ann.Key)), "storage fault")
				says(t, s.Rename(ann, "ann"), "storage fault")
			}
		})
	}
}
