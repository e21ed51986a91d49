package store

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// tryDaily takes a player's try on each of some days after noon's.
func tryDaily(s *Store, a Account, days ...int) {
	for _, n := range days {
		must(s.ClaimDaily(a, uint64(1000+n), noon.AddDate(0, 0, n)))
	}
}

func TestAStreakCountsUTCDaysBeyondTheTriesThatAreKept(t *testing.T) {
	s := fresh(t)
	streakIs := func(what string, want int) { t.Helper(); expect.Equal(t, what, must(s.Player(ann.Key)).Streak, want) }
	tryDaily(s, ann, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9)
	streakIs("ten days", 10)

	lastMoment := noon.AddDate(0, 0, 10).Add(12*time.Hour - 1).In(time.FixedZone("ahead", 9*60*60))
	must(s.ClaimDaily(ann, 1, lastMoment))
	must(s.ClaimDaily(ann, 2, lastMoment.Add(1)))
	streakIs("either side of midnight", 12)
	expect.NoError(t, s.ReturnDaily(ann.Key, 2))
	streakIs("with the last try given back", 11)
	tryDaily(s, ann, 11, 12)
	streakIs("with it taken again", 13)
	expect.NoError(t, s.ReturnDaily(ann.Key, 1011))
	streakIs("with a gap", 1)

	chosen := played(game.Daily, 1, noon.AddDate(0, 0, 13))
	chosen.Result.Reason = game.ChosenSeed
	must(s.Save(ann, chosen))
	streakIs("after a chosen seed", 1)
	checked(t, s)
}

func TestALinkJoinsStreaksAndAPurgeEndsThem(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	for n := range 30 {
		tryDaily(s, []Account{ann, bob}[n%2], n)
	}
	expect.NoError(t, s.Link(bob, ann))
	p := must(s.Player(bob.Key))
	expect.Equal(t, "linked", p.Streak, 30)
	expect.NoError(t, s.Purge(p.Name))
	expect.Equal(t, "purged", must(s.Player(ann.Key)).Streak, 0)
	tryDaily(s, ann, 30)
	expect.Equal(t, "begun again", must(s.Player(ann.Key)).Streak, 1)
}

func TestStreaksAndMonthsAreBounded(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	for n := range 70 {
		at := noon.AddDate(0, n, 0)
		expect.NoError(t, s.Prune(at))
		must(s.Save(ann, played(game.Daily, 1+n%5, at)))
	}
	r := must(read(s, func(t *txn) (*record, error) { return t.recordOf(ann.Key) }))
	expect.Equal(t, "streaks and past months", []int{len(r.Streaks), len(r.PastMonths)}, []int{maxStreaks, maxMonths})
	months := r.player().Months
	expect.Equal(t, "months", len(months), maxMonths)
	for i, best := range months {
		n := 70 - maxMonths + i
		want := played(game.Daily, 1+n%5, noon).Result
		expect.Equal(t, "best", best, MonthBest{game.Daily, 2026*12 + 2 + n, want.Score, want.Time})
	}
	checked(t, s)
}

func TestRemovingABestLeavesTheOtherMonths(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	var last Saved
	for month, pieces := range []int{1, 4, 5} {
		last = must(s.Save(ann, played(game.Ultra, pieces, noon.AddDate(0, month, 0))))
	}
	later := noon.AddDate(0, 3, 0)
	expect.NoError(t, s.Prune(later))
	for range maxRecent {
		must(s.Save(ann, played(game.Ultra, 2, later)))
	}
	months := func() []int {
		return convertAll(must(s.Player(ann.Key)).Months, func(b MonthBest) int { return b.Month % 12 })
	}
	expect.Equal(t, "before", months(), []int{2, 3, 4, 5})
	expect.NoError(t, s.RemoveScore(last.Game.ID))
	expect.Equal(t, "after", months(), []int{2, 3, 5})
}

func TestTheLongestZenOutlivesItsGameButNotItsRemoval(t *testing.T) {
	s := fresh(t)
	zen := func(lines int) Solo {
		f := played(game.Zen, 1, noon)
		f.Result.Lines = lines
		return f
	}
	longestIs := func(want int) { t.Helper(); expect.Equal(t, "lines", must(s.Player(ann.Key)).ZenLines, want) }
	f := zen(30)
	expect.NoError(t, s.Suspend(bob, f))
	expect.NoError(t, s.Discard(bob.Key, game.Zen, f.Serial))
	must(s.Save(ann, zen(10)))
	expect.NoError(t, s.Link(bob, ann))
	longestIs(30)
	saved := must(s.Save(ann, zen(50)))
	longestIs(50)
	expect.NoError(t, s.RemoveScore(saved.Game.ID))
	longestIs(10)
	expect.NoError(t, s.Purge(saved.Name))
	longestIs(0)
}

func TestPlayersOfFormat1StartWithTheirStreaksAndMonths(t *testing.T) {
	s, longest := open(t, busy.unpack(t)), 0
	for _, a := range busy.accounts {
		r := must(read(s, func(t *txn) (*record, error) { return t.recordOf(a.Key) }))
		p, want := r.player(), 0
		triedOn := func(d day) bool {
			return r.tryOn(d) != nil || slices.ContainsFunc(r.Games, func(e entry) bool { return e.countsAsDaily() && dayOf(e.At) == d })
		}
		for triedOn(dayOf(p.DailyTried) - day(want)) {
			want++
		}
		expect.Equal(t, "streak", p.Streak, want)
		longest = max(longest, want)
		for _, best := range p.Best {
			if !slices.ContainsFunc(p.Months, func(b MonthBest) bool { return b.Mode == best.Mode && !monthBestOf(best).beats(b) }) {
				t.Errorf("the months of %s lack their best of %s", p.Name, best.Mode)
			}
		}
	}
	if longest < 2 {
		t.Errorf("the longest streak is %d, which shows nothing", longest)
	}
}
