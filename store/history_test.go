package store

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// playDaily saves ten games on each of some days from noon's on, and returns them newest first.
func playDaily(t testing.TB, s *Store, a Account, days int, modes ...game.Mode) []Game {
	t.Helper()
	s.db.NoSync = true
	var games []Game
	for n := range 10 * days {
		at := noon.AddDate(0, 0, n/10).Add(time.Duration(n) * time.Second)
		if n%10 == 0 {
			expect.NoError(t, s.Prune(at))
		}
		games = append(games, must(s.Save(a, played(modes[n%len(modes)], 1+n%5, at))).Game)
	}
	slices.Reverse(games)
	return games
}

func TestEveryGameAndBoardIsKept(t *testing.T) {
	s := fresh(t)
	games := playDaily(t, s, ann, 30, game.Classic, game.Ultra)
	expect.Equal(t, "history", must(s.History(ann.Key, HistoryQuery{Limit: 1000})), games)
	expect.Equal(t, "recent", must(s.Player(ann.Key)).Recent, games[:maxRecent])
	expect.Equal(t, "a page", must(s.History(ann.Key, HistoryQuery{Skip: 15, Limit: 10})), games[15:25])
	expect.Equal(t, "of one mode", must(s.History(ann.Key, HistoryQuery{Mode: new(game.Ultra), Skip: 20, Limit: 2})), []Game{games[40], games[42]})
	expect.Equal(t, "exported", len(exportOf(s, ann.Key).Games), len(games))
	oldest := games[len(games)-1]
	expect.Equal(t, "the oldest replay", must(s.Replay(oldest.ID)).Game, oldest)

	now := games[0].At
	secondDay := must(s.PastBoard(game.Classic, Today, noon.AddDate(0, 0, 1), now, 10, ann.Key))
	expect.Equal(t, "the second day's board", []Game{secondDay.Rows[0].Game, secondDay.Own.Game}, slices.Repeat(games[285:286], 2))

	late := must(s.Save(ann, played(game.Classic, 6, noon.AddDate(0, 0, 1)))).Game
	secondDay = must(s.PastBoard(game.Classic, Today, late.At, now, 10, ""))
	expect.Equal(t, "after a game that arrived late", []any{secondDay.Total, secondDay.Rows[0].Game}, []any{1, late})

	r := must(read(s, func(t *txn) (*record, error) { return t.recordOf(ann.Key) }))
	expect.Equal(t, "the record stays small", len(r.Games) < 2*maxRecent, true)
	expect.NoError(t, s.Forget(ann.Key))
	expect.Equal(t, "games after forget", checked(t, s).Games, 0)
}

// BenchmarkLongHistory reports what an operation costs with 10,000 games, as a multiple
// of its cost with 20. The two stores take turns, so that the machine's load affects
// both alike. What differs is the record's monthly bests and current leaderboard rows,
// which are bounded. The player plays seven modes daily for years, to have many of both.
func BenchmarkLongHistory(b *testing.B) {
	stores := [2]*Store{fresh(b), fresh(b)}
	modes := []game.Mode{game.Classic, game.Marathon, game.Sprint, game.Ultra, game.Dig, game.Daily, game.Zen}
	dates := [2]time.Time{playDaily(b, stores[0], ann, 2, modes...)[0].At, playDaily(b, stores[1], ann, 1000, modes...)[0].At}
	save := func(s *Store, at time.Time) time.Duration {
		solo, began := played(game.Classic, 1, at), time.Now()
		saved := must(s.Save(ann, solo))
		took := time.Since(began)
		if s == stores[0] {
			expect.NoError(b, s.RemoveScore(saved.Game.ID))
		}
		return took
	}
	read := func(s *Store, _ time.Time) time.Duration {
		began := time.Now()
		must(s.Player(ann.Key))
		return time.Since(began)
	}
	for _, c := range []struct {
		name   string
		timed  func(*Store, time.Time) time.Duration
		noSync bool
	}{{"read", read, false}, {"save", save, false}, {"save without sync", save, true}} {
		stores[0].db.NoSync, stores[1].db.NoSync = c.noSync, c.noSync
		b.Run(c.name, func(b *testing.B) {
			var times [2][]time.Duration
			for b.Loop() {
				for i, s := range stores {
					times[i] = append(times[i], c.timed(s, dates[i]))
				}
			}
			median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(0), "ns/20-games")
			b.ReportMetric(median(1), "ns/10000-games")
			b.ReportMetric(median(1)/median(0), "ratio")
		})
	}
}

func TestAnUnlinkJustAfterABanRunsOutKeepsPastBoardsRight(t *testing.T) {
	s, later := fresh(t), noon.AddDate(0, 1, 0)
	expect.NoError(t, s.Link(cat, ann))
	must(s.Save(ann, played(game.Classic, 2, noon)))
	expect.NoError(t, s.Prune(later))
	must(s.Save(ann, played(game.Classic, 3, later)))
	expect.NoError(t, s.Ban(Ban{Target: "ann", Keys: []Key{ann.Key}, Until: later}))
	must(s.Board(game.Classic, Today, later, 10, "")) // This shows their rows again.
	expect.NoError(t, s.Unlink(ann.Key, cat.Key))
	expect.Equal(t, "players on the past board", must(s.PastBoard(game.Classic, Today, noon, later, 10, "")).Total, 1)
	checked(t, s)
}
