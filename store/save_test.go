package store

import (
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestIDs(t *testing.T) {
	expect.Equal(t, "text", ID(46655).String(), "0zzz")
	expect.Equal(t, "parsed", must(ParseID("ZzZ")), 46655)
	for _, bad := range []string{"", "0", "-1", "a b", strings.Repeat("z", 20)} {
		refused(t, errOf(ParseID(bad)), ErrNotFound)
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	s := fresh(t)
	noMode := played(game.Classic, 1, noon)
	noMode.Result.Mode = 200
	for _, f := range []Solo{noMode, bulky(game.Zen, 0, noon), bulky(game.Zen, game.MaxRecording+1, noon)} {
		refused(t, errOf(s.Save(ann, f)), nil)
		refused(t, s.Suspend(ann, f), nil)
	}
	refused(t, s.Suspend(ann, played(game.Daily, 1, noon)), nil)
	refused(t, errOf(s.Board(200, AllTime, noon, 10, "")), nil)
	for _, spoil := range []func(*Duel){
		func(d *Duel) { d.Winner = 2 },
		func(d *Duel) { d.Reason = 200 },
		func(d *Duel) { d.Reason = game.HeldForReview },
		func(d *Duel) { d.Sides[0].Result.Mode = game.Classic },
		func(d *Duel) { d.Sides[1].Rounds = make([]game.Recording, maxRounds+1) },
		func(d *Duel) { d.Rate = func(w, _ Rating) (Rating, Rating) { return w, Rating{Value: math.NaN()} } },
	} {
		d := duelOf(ann, bob, noon)
		spoil(&d)
		refused(t, errOf(s.SaveDuel(d)), nil)
	}
	expect.Equal(t, "players", checked(t, s).Players, 0)
}

func TestARetryGivesTheSameAnswer(t *testing.T) {
	s := fresh(t)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	f := played(game.Classic, 2, noon)
	first := must(s.Save(ann, f))
	expect.Equal(t, "retry", must(s.Save(ann, f)), first)
	expect.NoError(t, s.Suspend(ann, f))
	p := must(s.Player(ann.Key))
	expect.Equal(t, "games and suspended games", []int{p.Games, len(p.Suspended)}, []int{2, 0})
}

func TestAGameDisplacedDuringPlayIsKeptOnce(t *testing.T) {
	s := fresh(t)
	begun, other, finished := played(game.Classic, 1, noon), played(game.Classic, 2, noon), played(game.Classic, 5, noon)
	finished.Serial = begun.Serial
	expect.NoError(t, s.Suspend(ann, begun))
	expect.NoError(t, s.Suspend(ann, other))
	displaced := must(s.Player(ann.Key)).Recent[0]
	expect.Equal(t, "reason", displaced.Reason, game.Displaced)
	expect.Equal(t, "replay", must(s.Replay(displaced.ID)).Rounds[0], begun.Recording)

	saved := must(s.Save(ann, finished))
	p := must(s.Player(ann.Key))
	expect.Equal(t, "history", p.Recent, []Game{saved.Game})
	expect.Equal(t, "still suspended", p.Suspended[0].Serial, other.Serial)
	_, _, err := s.Resume(ann.Key, game.Zen)
	refused(t, err, ErrNotFound)
}

func TestADailyBelongsToTheDayItBegan(t *testing.T) {
	s := fresh(t)
	midnight := time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC) // a Monday
	late, early := played(game.Daily, 1, midnight.Add(-time.Second)), played(game.Daily, 2, midnight.In(time.FixedZone("west", -3600)))
	expect.Equal(t, "Sunday's try", must(s.ClaimDaily(ann, late.Serial, late.At)), true)
	expect.Equal(t, "Monday's try", must(s.ClaimDaily(ann, early.Serial, early.At)), true)
	expect.NoError(t, s.Prune(midnight))
	sunday := must(s.Save(ann, late)).Game
	expect.Equal(t, "Sunday's board", must(s.Board(game.Daily, Today, late.At, 1, "")).Rows[0].Game, sunday)
	expect.Equal(t, "the new week's board", must(s.Board(game.Daily, ThisWeek, midnight, 1, "")).Total, 0)
	expect.Equal(t, "last day tried", must(s.Player(ann.Key)).DailyTried, midnight)

	chosen := played(game.Daily, 1, noon)
	chosen.Result.Reason = game.ChosenSeed
	must(s.Save(bob, chosen))
	expect.Equal(t, "a chosen seed spends the try", must(s.Player(bob.Key)).DailyTried.IsZero(), true)
}

func TestLinkKeepsTheEarlierDaily(t *testing.T) {
	s := fresh(t)
	scouted := played(game.Daily, 1, noon)
	must(s.ClaimDaily(bob, scouted.Serial, scouted.At))
	better := must(s.Save(ann, played(game.Daily, 5, noon.Add(time.Minute)))).Game
	expect.NoError(t, s.Link(bob, ann))
	expect.Equal(t, "the later try", must(s.Replay(better.ID)).Game.Reason, game.NotFirstTry)
	expect.Equal(t, "the earlier is the best", must(s.Save(bob, scouted)).Best, true)
}

func TestADailyTryIsGivenBack(t *testing.T) {
	s := fresh(t)
	tried := func() bool { return !must(s.Player(ann.Key)).DailyTried.IsZero() }
	expect.NoError(t, s.ReturnDaily(ann.Key, 1))
	for _, saved := range []bool{false, true} {
		cut := played(game.Daily, 1, noon)
		cut.Result.Reason = game.Unfinished
		expect.Equal(t, "first try", must(s.ClaimDaily(ann, cut.Serial, noon)), true)
		if saved {
			must(s.Save(ann, cut))
		}
		expect.NoError(t, s.ReturnDaily(ann.Key, cut.Serial+1))
		expect.Equal(t, "tried, after another game's was returned", tried(), true)
		expect.NoError(t, s.ReturnDaily(ann.Key, cut.Serial))
		expect.Equal(t, "tried", tried(), false)
	}
	whole := played(game.Daily, 2, noon)
	expect.Equal(t, "ranked", must(s.Save(ann, whole)).Rank, 1)
	expect.NoError(t, s.ReturnDaily(ann.Key, whole.Serial))
	expect.Equal(t, "tried, with a ranked game", tried(), true)
}

func TestDailySeeds(t *testing.T) {
	s := fresh(t)
	seed := s.DailySeed(noon)
	expect.Equal(t, "later that day", s.DailySeed(noon.Add(11*time.Hour).In(time.FixedZone("east", 7200))), seed)
	expect.Equal(t, "the same next day", s.DailySeed(noon.Add(12*time.Hour)) == seed, false)
	expect.Equal(t, "the same on another server", fresh(t).DailySeed(noon) == seed, false)
	expect.NoError(t, s.Close())
	expect.Equal(t, "after a restart", open(t, s.path).DailySeed(noon), seed)
}

func TestADuelShowsItsRivalAsTheyAreNow(t *testing.T) {
	s := fresh(t)
	d := duelOf(ann, bob, noon)
	saved := must(s.SaveDuel(d))
	expect.Equal(t, "ratings", []float64{saved[1].Before.Value, saved[1].After.Value}, []float64{1500, 1490})
	expect.NoError(t, s.Rename(ann, "ann"))
	want := Replay{Game: saved[0].Game, Name: "ann", Rounds: d.Sides[0].Rounds, RivalRounds: d.Sides[1].Rounds, Won: true}
	shows := func(rival string) {
		t.Helper()
		want.Rival = rival
		expect.Equal(t, "replay", must(s.Replay(want.Game.ID)), want)
	}
	expect.NoError(t, s.Rename(bob, "bob"))
	shows("bob")
	expect.NoError(t, s.Rename(cat, "cat"))
	must(s.Save(cat, played(game.Zen, 1, noon)))
	expect.NoError(t, s.Link(bob, cat))
	shows("cat")
	expect.NoError(t, s.Forget(bob.Key))
	expect.NoError(t, s.Rename(bob, "newcomer"))
	shows("(unknown)")
	checked(t, s)
}

func TestUnratedDuels(t *testing.T) {
	s := fresh(t)
	noRate := duelOf(ann, bob, noon)
	noRate.Rate = nil
	expect.Equal(t, "reason", must(s.SaveDuel(noRate))[0].Game.Reason, game.Friendly)

	saved := must(s.SaveDuel(duelOf(Account{}, ann, noon)))
	expect.Equal(t, "the bot", saved[0], SavedDuel{})
	expect.Equal(t, "rating", saved[1].After, FirstRating())
	replay := must(s.Replay(saved[1].Game.ID))
	expect.Equal(t, "replay", []any{replay.Rival, replay.Won, replay.Game.Reason}, []any{"bot-3", false, game.Friendly})
	expect.Equal(t, "rows", must(s.Board(game.Duel, Today, noon, 10, ann.Key)), Board{})
	expect.Equal(t, "players", checked(t, s).Players, 2)
}

func TestTwoNewDuellistsCannotShareAName(t *testing.T) {
	seen := map[string]Account{}
	for i := 0; ; i++ {
		name := friendlyName(numbered(i).Key, 0)
		if namesake, found := seen[name]; found {
			s := fresh(t)
			must(s.SaveDuel(duelOf(namesake, numbered(i), noon)))
			expect.Equal(t, "players", checked(t, s).Players, 2)
			return
		}
		seen[name] = numbered(i)
	}
}

func TestLatestKeepsTheRankThatABestHad(t *testing.T) {
	s := fresh(t)
	ranks := func() (ranks []int) {
		for _, row := range must(s.Latest()) {
			ranks = append(ranks, row.Rank)
		}
		return ranks
	}
	top := must(s.Save(ann, played(game.Classic, 3, noon))).Game
	must(s.Save(bob, played(game.Classic, 4, noon)))
	must(s.Save(cat, played(game.Classic, 2, noon)))
	must(s.Save(ann, played(game.Classic, 1, noon)))
	expect.Equal(t, "ranks", ranks(), []int{3, 1, 1})
	expect.NoError(t, s.RemoveScore(top.ID))
	expect.Equal(t, "ranks after a removal", ranks(), []int{3, 3, 1})
	refused(t, s.RemoveScore(top.ID), ErrNotFound)
}

func TestRanksOnABoardOfManyRuns(t *testing.T) {
	expect.Slow(t)
	const players = 2*maxRun + 200
	s := fresh(t)
	s.db.NoSync = true
	expect.NoError(t, s.update(func(t *txn) error {
		for i := range players { // five scores, so most rows are ties
			if _, err := t.save(numbered(i), played(game.Classic, 1+i%5, noon.Add(time.Duration(i))), nil); err != nil {
				return err
			}
		}
		for i := range players { // empties the first runs
			if i%5 >= 3 {
				if err := t.reindex(must(t.recordOf(numbered(i).Key)).footprint(), nil); err != nil {
					return err
				}
			}
		}
		return nil
	}))
	rank := 0
	for score := 2; score >= 0; score-- {
		for i := score; i < players; i += 5 {
			rank++
			expect.Equal(t, "rank", must(s.Board(game.Classic, Today, noon, 0, numbered(i).Key)).Own.Rank, rank)
		}
	}
	saved := must(s.Save(ann, played(game.Classic, 5, noon)))
	expect.Equal(t, "a new leader", []int{saved.Rank, saved.Of}, []int{1, rank + 1})
	expect.Equal(t, "rows", len(must(s.Board(game.Classic, AllTime, noon, math.MaxInt, "")).Rows), maxRows)

	expect.NoError(t, s.Prune(noon.AddDate(0, 1, 0)))
	expect.Equal(t, "rows a month later", must(s.Board(game.Classic, ThisWeek, noon, 1, "")).Total, rank+1)
	checked(t, s)
}

func TestBansAndMOTD(t *testing.T) {
	s := fresh(t)
	short := Ban{Target: "192.0.2.0/24", Range: netip.MustParsePrefix("192.0.2.0/24"), Until: noon.Add(time.Hour)}
	long := Ban{Target: "Mallory", Keys: []Key{ann.Key, bob.Key}, Reason: "spam"}
	for _, b := range []Ban{{Target: "mallory"}, long, short} {
		expect.NoError(t, s.Ban(b))
	}
	refused(t, s.Ban(Ban{}), nil)
	refused(t, s.Ban(Ban{Target: "x", Reason: strings.Repeat("x", maxBanReason+1)}), nil)
	expect.NoError(t, s.SetMOTD("hello"))
	refused(t, s.SetMOTD(strings.Repeat("x", maxMOTD+1)), nil)
	expect.NoError(t, s.Close())

	s = open(t, s.path)
	expect.Equal(t, "message", must(s.MOTD()), "hello")
	expect.Equal(t, "bans", must(s.Bans(noon)), []Ban{short, long})
	expect.Equal(t, "bans later", must(s.Bans(short.Until)), []Ban{long})
	expect.NoError(t, s.Prune(short.Until))
	refused(t, s.Unban(short.Target), ErrNotFound)
	expect.NoError(t, s.Unban("MALLORY"))
	expect.Equal(t, "bans left", len(must(s.Bans(noon))), 0)
}

func TestARetriedDuelIsRatedOnce(t *testing.T) {
	s := fresh(t)
	d := duelOf(ann, bob, noon)
	d.Serial = 7
	first, again := must(s.SaveDuel(d)), must(s.SaveDuel(d))
	expect.Equal(t, "game", again[0].Game, first[0].Game)
	expect.Equal(t, "rating", must(s.Player(ann.Key)).Rating.Value, 1510)
	expect.Equal(t, "games", checked(t, s).Games, 2)
}

func TestADuelNeedsARound(t *testing.T) {
	d := duelOf(ann, bob, noon)
	d.Sides[0].Rounds = nil
	expect.Equal(t, "refused", IsRefusal(errOf(fresh(t).SaveDuel(d))), true)
}
