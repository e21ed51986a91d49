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
	"github.com/sshtris/sshtris/internal/test/expect"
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
		before := s.lastCommit()
		expect.NoError(t, errors.Join(together(t, s, calls...)...))
		expect.Equal(t, "commits", s.lastCommit()-before, 2)
		expect.Equal(t, "games", checked(t, s).Games, 500)
	})
}

func TestOneFailedWriteSparesTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		expect.NoError(t, s.Rename(ann, "ann"))
		faulty := duelOf(account("x"), account("y"), noon)
		faulty.Rate = func(Rating, Rating) (Rating, Rating) { panic("half way") }
		network := netip.MustParsePrefix("192.0.2.1/32")
		errs := together(t, s,
			saving(s, Account{bob.Key, network}, played(game.Classic, 1, noon)),
			func() error { return s.Rename(account("z"), "ANN") },
			func() error { return errOf(s.SaveDuel(faulty)) },
			saving(s, cat, played(game.Classic, 1, noon)),
		)
		expect.NoError(t, errors.Join(errs[0], errs[3]))
		refused(t, errs[1], errNameTaken)
		expect.Error(t, errs[2], "half way")
		expect.Equal(t, "panics are counted", s.Panics() > 0, true) // once for each batch that it spoilt
		expect.Equal(t, "a fault is a refusal", IsRefusal(errs[2]), false)
		expect.Equal(t, "players counted", s.quota.used[network].players, 1)
		counts := checked(t, s)
		expect.Equal(t, "counts", counts, Counts{3, 2, counts.Bytes})
	})
}

// A commit whose last sync fails reports an error although it has been applied.
func TestABatchIsNotRepeatedOnceItsCommitHasApplied(t *testing.T) {
	s := fresh(t)
	runs := 0
	write := func(t *txn) error {
		runs++
		t.put(metaBucket, motdKey, new(text("hello")))
		return nil
	}
	jobs := []*job{{apply: write}, {apply: write}}
	s.commit(jobs, func(jobs []*job) error { return errors.Join(s.attempt(jobs), errors.New("sync failed")) })
	expect.Equal(t, "writes applied", runs, len(jobs))
	for _, j := range jobs {
		expect.Error(t, j.err, "sync failed")
	}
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
		expect.NoError(t, errs[1])

		s.db.MaxSize = 1
		saves := 1
		for ; saving(s, numbered(saves), played(game.Classic, 1, noon))() == nil; saves++ {
			expect.Equal(t, "within the free pages", saves < 500, true)
		}
		expect.Equal(t, "rows", must(s.Board(game.Classic, AllTime, noon, 10, "")).Total, saves)

		s.db.MaxSize = 0
		expect.NoError(t, s.RemoveScore(must(s.Save(ann, big)).Game.ID))
		expect.Equal(t, "games", checked(t, s).Games, saves)
	})
}

func TestCloseWaitsForQueuedWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		expect.NoError(t, errors.Join(together(t, s, saving(s, ann, played(game.Classic, 1, noon)), s.Close)...))
		if err := s.SetMOTD("late"); err == nil || IsRefusal(err) {
			t.Errorf("got %v after closing, want a fault", err)
		}
		expect.Equal(t, "games", must(Check(s.path)).Games, 1)
	})
}

func TestReadsAndEmptyWritesCommitNothing(t *testing.T) {
	s := fresh(t)
	before := s.lastCommit()
	must(s.Player(ann.Key))
	exportOf(s, ann.Key)
	must(s.Board(game.Classic, Today, noon, 10, ann.Key))
	expect.NoError(t, s.Forget(ann.Key))
	expect.NoError(t, s.Discard(ann.Key, game.Zen, 1))
	refused(t, s.Rename(ann, "!"), nil)
	expect.Equal(t, "last commit", s.lastCommit(), before)
}

func TestAFileCutShortWhileOpenGivesErrors(t *testing.T) {
	for name, pages := range map[string]int{"its trees": 2, "its meta pages too": 0} {
		t.Run(name, func(t *testing.T) {
			s := fresh(t)
			must(s.Save(ann, played(game.Classic, 1, noon)))
			expect.NoError(t, os.Truncate(s.path, int64(pages*os.Getpagesize())))
			for range 2 {
				expect.Error(t, errOf(s.Player(ann.Key)), "storage fault")
				expect.Error(t, s.Rename(ann, "ann"), "storage fault")
			}
		})
	}
}
