package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// daily returns the Daily of noon's day as a bot plays it, with a step between its keys.
func daily(s *Store, pieces int, step time.Duration) Solo {
	stage := game.New(game.Setup{Mode: game.Daily, Seed: s.DailySeed(noon)})
	for stage.Stats().Pieces < pieces && !stage.Over() {
		for _, action := range bot.Plan(new(stage.Snapshot()), 3) {
			stage.Do(stage.Now()+step, action)
		}
	}
	stage.Do(stage.Now(), game.Stop)
	return Solo{Serial: serials.Add(1), Result: stage.Result(), Recording: stage.Recording(), At: noon}
}

func TestACopiedDailyIsNotRanked(t *testing.T) {
	s := fresh(t)
	reason := func(a Account, solo Solo) game.Reason { return must(s.Save(a, solo)).Game.Reason }
	const step = 100 * time.Millisecond
	expect.Equal(t, "a short original", reason(numbered(1), daily(s, 5, step)), game.NoReason)
	expect.Equal(t, "its recording", reason(numbered(2), daily(s, 5, step)), game.Copied)
	expect.Equal(t, "the same opening by hand", reason(numbered(3), daily(s, 5, step+time.Millisecond)), game.NoReason)

	followed := daily(s, 45, step)
	must(s.ClaimDaily(ann, followed.Serial, noon))
	expect.Equal(t, "a second try", reason(numbered(1), daily(s, 41, step)), game.NotFirstTry)
	expect.Equal(t, "a game that a spectator followed", reason(ann, followed), game.NoReason)
	expect.Equal(t, "a long game, retimed and extended", reason(bob, daily(s, 50, step+time.Millisecond)), game.Copied)

	expect.NoError(t, s.Prune(noon.AddDate(0, 0, 2)))
	expect.Equal(t, "originals two days later", len(must(read(s, func(t *txn) ([]item[original], error) { return originals.list(t, nil) }))), 0)
	checked(t, s)
}

func TestTodaysDailyIsClosedUntilTheViewerHasHadTheirTry(t *testing.T) {
	s := fresh(t)
	id := must(s.Save(ann, played(game.Daily, 3, noon))).Game.ID
	must(s.ReplayFor(id, Viewer{Key: ann.Key}, noon))
	own := played(game.Daily, 1, noon)
	must(s.ClaimDaily(bob, own.Serial, noon))
	for _, v := range []Viewer{{}, {Key: cat.Key}, {Key: cat.Key, Admin: true}, {Key: bob.Key}} {
		refused(t, errOf(s.ReplayFor(id, v, noon)), errDailyClosed)
		must(s.ReplayFor(id, v, noon.Add(12*time.Hour)))
	}
	must(s.Save(bob, own))
	must(s.ReplayFor(id, Viewer{Key: bob.Key}, noon))
	must(s.ReplayFor(must(s.Save(numbered(1), held(game.Daily, 3, noon))).Game.ID, Viewer{Key: cat.Key, Admin: true}, noon))
}

func TestForgetDoesNotGiveTheDailyTryBack(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Link(bob, ann))
	must(s.Save(ann, played(game.Daily, 1, noon)))
	for _, a := range []Account{ann, ann, bob} {
		expect.NoError(t, s.Forget(a.Key))
		expect.NoError(t, s.Prune(noon))
		expect.Equal(t, "another try", must(s.Save(a, played(game.Daily, 2, noon))).Game.Reason, game.NotFirstTry)
	}
	expect.NoError(t, s.Forget(ann.Key))
	tomorrow := noon.AddDate(0, 0, 1)
	expect.NoError(t, s.Prune(tomorrow))
	expect.Equal(t, "hashes the next day", len(must(read(s, func(t *txn) ([]item[time.Time], error) { return spentTries.list(t, nil) }))), 0)
	expect.Equal(t, "the next day's try", must(s.Save(ann, played(game.Daily, 2, tomorrow))).Rank, 1)
	checked(t, s)
}

func TestAFastGameIsHeldOnlyWhileThereIsALimit(t *testing.T) {
	s := fresh(t)
	for _, c := range []struct {
		limit float64
		end   game.End
		want  game.Reason
	}{{6, game.Finished, game.HeldForReview}, {6, game.ToppedOut, game.NoReason}, {0, game.Finished, game.NoReason}} {
		s.SetReviewAbove(c.limit)
		fast := played(game.Dig, 1, noon)
		fast.Result.Pieces, fast.Result.Time, fast.Result.End = 36, 5*time.Second, c.end
		expect.Equal(t, "reason", must(s.Save(ann, fast)).Game.Reason, c.want)
	}
	expect.Equal(t, "held", s.HeldCount(), 1)
	expect.NoError(t, s.Close())
	expect.Equal(t, "held after a restart", open(t, s.path).HeldCount(), 1)
}
