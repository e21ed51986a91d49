package store

import (
	"errors"
	"io"
	"net/netip"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// long returns a real game whose recording has about so many bytes.
func long(mode game.Mode, size int) Solo {
	stage := game.New(game.Setup{Mode: mode, Seed: 7})
	for len(stage.Recording()) < size && !stage.Over() {
		for range 250 {
			stage.Do(0, game.TurnClockwise)
		}
	}
	result := stage.Result()
	result.Reason = game.NoReason
	return Solo{Serial: serials.Add(1), Result: result, Recording: stage.Recording(), At: noon}
}

func inUse(s *Store) int64 { return must(s.Sizes()).InUse }

func TestNearItsLimitTheOldestSpareReplaysGo(t *testing.T) {
	const limit = 1 << 20
	s := fresh(t)
	s.db.NoSync = true
	s.SetMaxData(limit)
	best := must(s.Save(ann, played(game.Classic, 5, noon))).Game
	duel := must(s.SaveDuel(duelOf(ann, bob, noon)))[0].Game
	must(s.SaveDuel(duelOf(ann, bob, noon.Add(time.Minute))))
	expect.NoError(t, s.Suspend(ann, played(game.Zen, 1, noon)))
	f := long(game.Zen, 20_000)
	var games []Game
	for i := range 150 {
		f.Serial = serials.Add(1)
		games = append(games, must(s.Save(numbered(i%3), f)).Game)
	}
	sizes := must(s.Sizes())
	if sizes.InUse < limit/2 || sizes.InUse > limit*85/100 || sizes.File > limit*3/2 || sizes.MaxData != limit {
		t.Errorf("with a limit of %d, the sizes are %+v", limit, sizes)
	}
	var kept []bool
	for _, g := range games {
		kept = append(kept, errOf(s.Replay(g.ID)) == nil)
	}
	first := slices.Index(kept, true)
	expect.Equal(t, "only the newest have replays", first > 0 && !slices.Contains(kept[first:], false), true)

	refused(t, errOf(s.Replay(games[0].ID)), ErrNotFound)
	expect.Error(t, errOf(s.Replay(games[0].ID)), "deleted to make room")
	games[0].NoReplay, duel.NoReplay = true, true
	expect.Equal(t, "the result", must(s.History(numbered(0).Key, HistoryQuery{Skip: 49, Limit: 1}))[0], games[0])
	must(s.Replay(best.ID))
	exported := exportOf(s, ann.Key)
	expect.Equal(t, "suspended games", len(exported.Suspended), 1)
	expect.Equal(t, "the old duel", exported.Games[1], Replay{Game: duel, Name: exported.Player.Name, Rival: must(s.Player(bob.Key)).Name, Won: true})
	expect.NoError(t, s.RemoveScore(duel.ID))
	expect.Equal(t, "losses left", duelsOf(s, bob).Losses, 1)

	s.SetMaxData(limit / 2)
	expect.NoError(t, s.Prune(noon))
	expect.Equal(t, "within a lowered limit", inUse(s) <= limit/2*80/100, true)
	checked(t, s)
}

func TestAFullDatabaseDropsReplaysAndKeepsResults(t *testing.T) {
	s := fresh(t)
	for i := range 40 { // each holds a row, so none is spare
		must(s.Save(numbered(i), long(game.Classic, 10_000)))
	}
	known, other := numbered(0), numbered(1)
	expect.NoError(t, s.Suspend(other, played(game.Zen, 1, noon)))

	s.SetMaxData(inUse(s) * 100 / 92)
	for _, err := range []error{
		s.SetSettings(known, map[string]string{"das": "90"}),
		s.Rename(ann, "ann"),
	} {
		refused(t, err, ErrQuota)
		expect.Error(t, err, "nearly full")
	}
	expect.NoError(t, s.Suspend(known, played(game.Zen, 1, noon)))
	expect.Equal(t, "a new player's game lacks its replay", must(s.Save(cat, played(game.Classic, 1, noon))).Game.NoReplay, false)

	s.SetMaxData(inUse(s) * 100 / 105)
	expect.Error(t, s.Suspend(known, played(game.Marathon, 1, noon)), "storage is full")
	expect.Equal(t, "a Daily's try", must(s.ClaimDaily(bob, 1, noon)), true)
	saved := must(s.Save(ann, played(game.Ultra, 1, noon)))
	expect.Equal(t, "rank, and no replay", []any{saved.Rank, saved.Game.NoReplay}, []any{1, true})
	refused(t, errOf(s.Replay(saved.Game.ID)), ErrNotFound)
	duel := must(s.SaveDuel(duelOf(account("new"), other, noon)))
	expect.Equal(t, "rating, and no replay", []any{duel[1].After.Value, duel[1].Game.NoReplay}, []any{1490.0, true})
	expect.NoError(t, s.SaveRound(known, played(game.Duel, 1, noon), Placing{Place: 1, Of: 9, Royale: true}))
	expect.Equal(t, "royale wins", must(s.Player(known.Key)).RoyaleWins, 1)

	// What an operator does about it must still work.
	expect.NoError(t, s.Ban(Ban{Target: "x", Keys: []Key{other.Key}}))
	for i := range 20 {
		expect.NoError(t, s.Purge(must(s.Player(numbered(i).Key)).Name))
	}
	expect.Equal(t, "a later game lacks its replay", must(s.Save(ann, played(game.Classic, 1, noon))).Game.NoReplay, false)
	checked(t, s)
}

func TestWritesThatArriveTogetherKeepToTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 1 << 20
		s := fresh(t)
		s.SetMaxData(limit)
		var calls []func() error
		for i := range 40 {
			calls = append(calls, saving(s, numbered(i), bulky(game.Classic, 100_000, noon)))
		}
		expect.NoError(t, errors.Join(together(t, s, calls...)...))
		expect.Equal(t, "the last lacks its replay", must(s.Player(numbered(39).Key)).Recent[0].NoReplay, true)
		expect.Equal(t, "past the limit by the results alone", inUse(s) < limit+100_000, true)
	})
}

func TestANetworksQuotaFollowsTheLimit(t *testing.T) {
	for limit, want := range map[int64]int{0: 128 << 20, 1 << 40: 128 << 20, 160 << 20: 10 << 20, 64 << 20: 8 << 20} {
		s := fresh(t)
		s.SetMaxData(limit)
		a := Account{ann.Key, netip.MustParsePrefix("203.0.113.7/32")}
		s.quota.add(map[netip.Prefix]usage{a.Network: {bytes: want - 15_000}})
		for _, dropped := range []bool{false, true} {
			expect.Equal(t, "no replay", must(s.Save(a, bulky(game.Zen, 10_000, noon))).Game.NoReplay, dropped)
		}
	}
}

func TestAPaddedDuelIsRatedAndCostsTheRivalNothing(t *testing.T) {
	honest := Account{ann.Key, netip.MustParsePrefix("203.0.113.7/32")}
	padder := Account{bob.Key, netip.MustParsePrefix("198.51.100.1/32")}
	for name, c := range map[string]struct {
		rounds, spent int
		dropped       bool
	}{
		"within the quota": {rounds: 1},
		"past the quota":   {rounds: 1, spent: maxNetworkBytes - 1000, dropped: true},
		"too long":         {rounds: 5, dropped: true},
	} {
		s, d := fresh(t), duelOf(honest, padder, noon)
		s.quota.add(map[netip.Prefix]usage{padder.Network: {bytes: c.spent}})
		d.Sides[1].Rounds = slices.Repeat([]game.Recording{make(game.Recording, game.MaxRecording)}, c.rounds)
		saved := must(s.SaveDuel(d))
		expect.Equal(t, name, []any{saved[0].After.Value, saved[1].After.Value, saved[0].Game.NoReplay}, []any{1510.0, 1490.0, c.dropped})
		expect.Equal(t, name+": the rival pays only for their own rounds", s.quota.used[honest.Network].bytes < 1000, true)
	}
}

func TestTheDefaultLimitSuitsTheDisk(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		sizes Sizes
		want  int64
	}{
		"an empty volume":        {Sizes{DiskFree: 1024 * mib, DiskTotal: 1024 * mib}, 128 * mib},
		"the same, in use":       {Sizes{File: 100 * mib, InUse: 90 * mib, DiskFree: 624 * mib, DiskTotal: 1024 * mib}, 128 * mib},
		"a disk that is shared":  {Sizes{DiskFree: 800 * mib, DiskTotal: 500_000 * mib}, 100 * mib},
		"a disk that is full":    {Sizes{DiskTotal: 1024 * mib}, 32 * mib},
		"more is stored already": {Sizes{File: 200 * mib, InUse: 200 * mib, DiskTotal: 1024 * mib}, 250*mib + 100},
		"an unknown disk":        {Sizes{File: mib, InUse: mib}, 0},
	} {
		expect.Equal(t, name, c.sizes.DefaultMaxData(), c.want)
	}
}

func TestTheDefaultLimitDeletesNothingThatIsStored(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	var ids []ID
	for i := range 30 {
		ids = append(ids, must(s.Save(numbered(i%3), bulky(game.Zen, game.MaxRecording, noon))).Game.ID)
	}
	sizes := must(s.Sizes())
	sizes.DiskFree = 0
	s.SetMaxData(sizes.DefaultMaxData())
	expect.NoError(t, s.Prune(noon))
	must(s.Replay(ids[0]))
}

func TestCompactShrinksTheFileWhileItIsUsed(t *testing.T) {
	s := fresh(t)
	for range 8 {
		must(s.Save(ann, bulky(game.Zen, game.MaxRecording, noon)))
	}
	expect.NoError(t, s.Forget(ann.Key))
	before := must(s.Sizes())
	expect.Equal(t, "the disk is measured", 0 < before.DiskFree && before.DiskFree <= before.DiskTotal, true)

	var wg sync.WaitGroup
	for i := range 4 {
		wg.Go(func() {
			for n := range 10 {
				must(s.Replay(must(s.Save(numbered(10*i+n), played(game.Classic, 2, noon))).Game.ID))
			}
		})
	}
	wg.Go(func() { must(0, s.Backup(io.Discard)) })
	for done := false; !done; {
		done = must(s.Counts()).Games == 40
		expect.NoError(t, s.Compact())
	}
	wg.Wait()
	if after := must(s.Sizes()); before.File < 8<<20 || before.InUse > 200<<10 || after.File > 200<<10 {
		t.Errorf("the sizes went from %+v to %+v", before, after)
	}
	expect.Equal(t, "games", checked(t, s).Games, 40)
	expect.Error(t, s.Compact(), "not open")
	expect.Equal(t, "files", filesIn(filepath.Dir(s.path)), []string{"sshtris.db"})
}

func TestAKilledCompactionLeavesOneWholeFile(t *testing.T) {
	killAtRandom(t,
		func() string {
			s := open(t, busy.unpack(t))
			expect.NoError(t, s.Close())
			return s.path
		},
		func(path string) { expect.NoError(t, open(t, path).Compact()) },
		func(path string) {
			s := open(t, path)
			busy.compare(t, s)
			checked(t, s)
			expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db", "sshtris.db.format1"})
		})
}
