package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestABannedPlayerIsHiddenWhileTheBanLasts(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Link(cat, ann))
	best := must(s.Save(ann, played(game.Classic, 5, noon))).Game
	must(s.Save(bob, played(game.Classic, 2, noon)))
	must(s.SaveDuel(duelOf(ann, bob, noon)))
	shows := func(when string, now time.Time, players int) {
		t.Helper()
		for _, mode := range []game.Mode{game.Classic, game.Duel} {
			board := must(s.Board(mode, ThisWeek, now, 10, bob.Key))
			expect.Equal(t, when, []int{len(board.Rows), board.Total, board.Own.Rank}, []int{players, players, players})
			expect.Equal(t, when+", their own row", must(s.Board(mode, AllTime, now, 10, ann.Key)).Own != nil, players == 2)
		}
		expect.Equal(t, when+", latest", len(must(s.Latest())), players)
		expect.Equal(t, when+", their replay", errOf(s.ReplayFor(best.ID, Viewer{Key: bob.Key}, now)) == nil, players == 2)
		expect.NoError(t, errOf(s.ReplayFor(best.ID, Viewer{Admin: true}, now)))
	}
	hour, day := noon.Add(time.Hour), noon.AddDate(0, 0, 1)

	expect.NoError(t, s.Ban(Ban{Target: "one key", Keys: []Key{cat.Key}}))
	shows("banned", noon, 1)
	saved := must(s.Save(ann, played(game.Classic, 4, noon)))
	expect.Equal(t, "their rank", []int{saved.Rank, saved.Of}, []int{0, 0})
	expect.NoError(t, s.Ban(Ban{Target: "name", Keys: []Key{ann.Key, cat.Key}, Until: hour}))
	shows("after the shorter ban", hour, 1)
	expect.NoError(t, s.Unban("one key"))
	shows("lifted, with a ban left", hour.Add(-1), 1)
	shows("run out", hour, 2)

	expect.NoError(t, s.Ban(Ban{Target: "name", Keys: []Key{ann.Key}, Until: noon.AddDate(290, 0, 0)}))
	shows("banned for centuries", day, 1)
	expect.NoError(t, s.Ban(Ban{Target: "name", Keys: []Key{account("next holder").Key}}))
	shows("replaced by another's ban", day, 2)

	expect.NoError(t, s.Ban(Ban{Target: "name", Keys: []Key{ann.Key}, Until: day}))
	expect.NoError(t, s.Prune(day))
	expect.Equal(t, "latest after a pruning", len(must(s.Latest())), 2)
	checked(t, s)
}

func TestAKeyThatWasBannedBeforeItWroteIsHidden(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Ban(Ban{Target: "ann", Keys: []Key{ann.Key}, Until: noon.Add(time.Hour)}))
	must(s.Save(ann, played(game.Classic, 5, noon)))
	expect.Equal(t, "rank", must(s.Save(account("an"), played(game.Classic, 1, noon))).Rank, 1)
	expect.Equal(t, "rank later", must(s.Save(bob, played(game.Classic, 2, noon.Add(time.Hour)))).Rank, 2)
	checked(t, s)
}

func TestABanThatHasRunOutHidesNoNewPlayer(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Ban(Ban{Target: "ann", Keys: []Key{ann.Key}, Until: noon}))
	expect.Equal(t, "rank", must(s.Save(ann, played(game.Classic, 1, noon))).Rank, 1)
	checked(t, s)
}
