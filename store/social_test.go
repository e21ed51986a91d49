package store

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// club returns a store with ann, bob and cat under those names.
func club(t *testing.T) *Store {
	s := fresh(t)
	for name, a := range map[string]Account{"ann": ann, "bob": bob, "cat": cat} {
		expect.NoError(t, s.Rename(a, name))
	}
	return s
}

// headlines lists a player's news, with a star on each item that is unread.
func headlines(s *Store, a Account, now time.Time) string {
	var items []string
	for _, n := range must(s.News(a.Key, now)) {
		items = append(items, fmt.Sprint(n.Kind, ":", n.Name, map[bool]string{true: "*"}[n.Unread]))
	}
	return strings.Join(items, " ")
}

// race plays so many pieces against a ghost.
func race(t *testing.T, s *Store, a Account, ghost ID, pieces int) Saved {
	t.Helper()
	r := must(s.Race(ghost, Viewer{Key: a.Key}, noon))
	expect.NoError(t, s.OpenRace(a, r.Ghost))
	attempt := played(r.Ghost.Game.Mode, pieces, noon)
	attempt.Result.Reason = game.ChosenSeed
	return must(s.Save(a, attempt))
}

func TestOnlyThoseWhoArePassedHearOfIt(t *testing.T) {
	s := club(t)
	must(s.Save(ann, played(game.Marathon, 4, noon)))
	must(s.Save(bob, played(game.Marathon, 2, noon)))
	must(s.Save(cat, played(game.Marathon, 3, noon)))
	expect.Equal(t, "ann's news", headlines(s, ann, noon), "")
	expect.Equal(t, "bob's news", headlines(s, bob, noon), "beaten:cat*")

	expect.NoError(t, s.MarkNewsRead(bob.Key, noon))
	best := must(s.Save(cat, played(game.Marathon, 5, noon)))
	expect.Equal(t, "ann's news once she is passed", headlines(s, ann, noon), "beaten:cat*")
	expect.Equal(t, "the game for her to race", must(s.News(ann.Key, noon))[0].Game.ID, best.Game.ID)
	expect.Equal(t, "bob's news, who was behind already", headlines(s, bob, noon), "beaten:cat")

	expect.NoError(t, s.RemoveScore(best.Game.ID))
	expect.Equal(t, "ann's news once that game is removed", headlines(s, ann, noon), "")
	expect.Equal(t, "bob's news after a month", headlines(s, bob, noon.Add(newsLifetime+time.Hour)), "")
	checked(t, s)
}

func TestNewsStaysShortOnABusyServer(t *testing.T) {
	s := club(t)
	modes := []game.Mode{game.Marathon, game.Classic, game.Ultra}
	for _, mode := range modes {
		must(s.Save(ann, played(mode, 1, noon)))
	}
	own := must(s.Save(ann, played(game.Marathon, 1, noon))).Game.ID
	for i := range 12 {
		saved := must(s.Save(numbered(i), played(modes[i%len(modes)], 3, noon)))
		expect.NoError(t, s.SendRace(numbered(i), saved.Game.ID, "ann", noon))
		race(t, s, numbered(i), own, 2)
	}
	for range 10 {
		expect.NoError(t, s.SendRace(bob, must(s.Save(bob, played(game.Dig, 1, noon))).Game.ID, "ann", noon))
	}
	news := headlines(s, ann, noon)
	expect.Equal(t, "items", len(strings.Fields(news)), 18)
	expect.Equal(t, "races from one sender", strings.Count(news, "race:bob"), maxAlike)
}

func TestOnlyTheFirstResultOfARaceCounts(t *testing.T) {
	s := club(t)
	ghost := must(s.Save(ann, played(game.Marathon, 3, noon))).Game.ID
	expect.NoError(t, s.SendRace(cat, ghost, "bob", noon))
	expect.Equal(t, "bob's news", headlines(s, bob, noon), "race:cat*")

	expect.Equal(t, "bob's tally", *race(t, s, bob, ghost, 2).Tally, Tally{Lost: 1})
	expect.Equal(t, "a second try counts", race(t, s, bob, ghost, 5).Tally != nil, false)
	expect.Equal(t, "one's own game counts", race(t, s, ann, ghost, 5).Tally != nil, false)
	expect.Equal(t, "bob's news afterwards", headlines(s, bob, noon), "race:cat")
	expect.Equal(t, "the news of the ghost's player", headlines(s, ann, noon), "race-result:bob*")
	expect.Equal(t, "the sender's news", headlines(s, cat, noon), "race-result:bob*")
	expect.Equal(t, "rows on the board", must(s.Board(game.Marathon, AllTime, noon, 10, "")).Total, 1)

	duel := must(s.SaveDuel(duelOf(bob, ann, noon)))
	expect.Equal(t, "ann's rivals after a duel", must(s.Rivals(ann.Key, noon)), []Rival{{"bob", Tally{1, 1}}})
	expect.NoError(t, s.RemoveScore(duel[0].Game.ID))
	expect.Equal(t, "bob's tally once it is removed", must(s.Profile("ann", Viewer{Key: bob.Key}, noon)).Tally, Tally{Lost: 1})
	checked(t, s)
}

func TestAGameWithOtherPiecesIsNoResultOfARace(t *testing.T) {
	s := club(t)
	ghost := must(s.Save(ann, played(game.Marathon, 3, noon))).Game.ID
	expect.NoError(t, s.OpenRace(bob, must(s.Replay(ghost))))
	stage := game.New(game.Setup{Mode: game.Marathon, Seed: 8, Chosen: true})
	stage.Do(time.Second, game.HardDrop)
	must(s.Save(bob, Solo{Result: stage.Result(), Recording: stage.Recording(), At: noon}))
	expect.Equal(t, "ann's news", headlines(s, ann, noon), "")
}

func TestCompareRace(t *testing.T) {
	sprint := func(end game.End, lines int, d time.Duration) game.Result {
		return game.Result{Mode: game.Sprint, End: end, Lines: lines, Time: d}
	}
	bestFirst := []game.Result{
		sprint(game.Finished, 40, time.Minute), sprint(game.Finished, 43, 2*time.Minute),
		sprint(game.ToppedOut, 30, 3*time.Minute), sprint(game.ToppedOut, 2, time.Second),
	}
	for i, a := range bestFirst {
		for j, b := range bestFirst {
			expect.Equal(t, fmt.Sprint(i, " against ", j), CompareRace(a, b), min(max(j-i, -1), 1))
		}
	}
}

func TestNewsFollowsRenamesBansMutesLinksAndForget(t *testing.T) {
	s := club(t)
	must(s.Save(ann, played(game.Marathon, 2, noon)))
	ghost := must(s.Save(bob, played(game.Marathon, 3, noon))).Game.ID
	expect.NoError(t, s.SendRace(bob, ghost, "ann", noon.Add(time.Second)))
	expect.NoError(t, s.Rename(bob, "robert"))
	const both = "race:robert* beaten:robert*"
	expect.Equal(t, "after a rename", headlines(s, ann, noon), both)

	expect.NoError(t, s.Ban(Ban{Target: "robert", Keys: []Key{bob.Key}}))
	expect.Equal(t, "during a ban", headlines(s, ann, noon), "")
	refused(t, errOf(s.Race(ghost, Viewer{Key: ann.Key}, noon)), ErrNotFound)
	expect.NoError(t, s.Unban("robert"))

	expect.NoError(t, s.Mute(ann, "robert", true))
	expect.Equal(t, "once he is muted", headlines(s, ann, noon), "beaten:robert*")
	expect.NoError(t, s.Mute(ann, "robert", false))

	must(s.SaveDuel(duelOf(ann, bob, noon)))
	expect.NoError(t, s.Link(ann, cat))
	expect.Equal(t, "on a linked key", headlines(s, cat, noon), both)
	expect.Equal(t, "his tally with the linked player", must(s.Rivals(bob.Key, noon))[0].Tally, Tally{Lost: 1})

	expect.NoError(t, s.Forget(bob.Key))
	expect.Equal(t, "once he is forgotten", headlines(s, cat, noon), "")
	expect.Equal(t, "rivals left", len(must(s.Rivals(cat.Key, noon))), 0)
	checked(t, s)
}

func TestAPrivatePlayersRacesReachOnlyThoseTheyChoose(t *testing.T) {
	s := club(t)
	expect.NoError(t, s.SetSettings(ann, map[string]string{privacySetting: "off"}))
	must(s.Save(ann, played(game.Marathon, 4, noon)))
	hidden := must(s.Save(ann, played(game.Marathon, 2, noon))).Game.ID
	refused(t, errOf(s.Race(hidden, Viewer{Key: bob.Key}, noon)), ErrNotFound)
	expect.NoError(t, s.SendRace(ann, hidden, "bob", noon))
	expect.Equal(t, "bob may race it", must(s.Race(hidden, Viewer{Key: bob.Key}, noon)).Counts, true)
	expect.Error(t, s.SendRace(bob, hidden, "cat", noon), "spectators off")

	unasked, sent := must(s.Save(cat, played(game.Ultra, 2, noon))).Game.ID, must(s.Save(cat, played(game.Ultra, 1, noon))).Game.ID
	race(t, s, ann, unasked, 3)
	expect.Equal(t, "cat's news of a race that she did not send", headlines(s, cat, noon), "")
	expect.NoError(t, s.SendRace(cat, sent, "ann", noon))
	race(t, s, ann, sent, 3)
	expect.Equal(t, "and of one that she did", headlines(s, cat, noon), "race-result:ann*")
	expect.Equal(t, "the replay in it", must(s.News(cat.Key, noon))[0].Game.ID, 0)
}

func TestARaceDoesNotOpenTodaysDaily(t *testing.T) {
	s := club(t)
	daily := must(s.Save(ann, played(game.Daily, 3, noon))).Game.ID
	expect.NoError(t, s.SendRace(ann, daily, "bob", noon))
	expect.Error(t, errOf(s.Race(daily, Viewer{Key: bob.Key}, noon)), "today's Daily")
	again := race(t, s, ann, daily, 2).Game.ID
	expect.Error(t, errOf(s.ReplayFor(again, Viewer{Key: bob.Key}, noon)), "today's Daily")

	must(s.Save(bob, played(game.Daily, 2, noon)))
	tomorrow := noon.Add(24 * time.Hour)
	news := must(s.News(bob.Key, tomorrow))[0]
	expect.Equal(t, "the next day's news", fmt.Sprintf("%s %s %d/%d", news.Kind, news.Name, news.Place, news.Of), "daily ann 2/2")
	expect.Equal(t, "after three days away", must(s.News(bob.Key, noon.Add(72*time.Hour)))[0].Place, 2)
}

func TestNextAbove(t *testing.T) {
	s := club(t)
	must(s.Save(ann, played(game.Marathon, 4, noon)))
	must(s.Save(bob, played(game.Marathon, 2, noon)))
	must(s.Save(cat, played(game.Ultra, 2, noon)))
	for a, want := range map[Account]string{ann: "ann", bob: "ann", cat: "bob", {}: "bob"} {
		expect.Equal(t, "above "+string(a.Key), must(s.NextAbove(game.Marathon, Viewer{Key: a.Key}, noon)).Name, want)
	}
	refused(t, errOf(s.NextAbove(game.Dig, Viewer{}, noon)), ErrNotFound)
}
