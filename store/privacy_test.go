package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPrivatePlayerShowsOnlyTheirRows(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Rename(ann, "ann"))
	best := must(s.Save(ann, played(game.Classic, 5, noon))).Game
	worse := must(s.Save(ann, played(game.Classic, 1, noon))).Game
	bestOfADay := must(s.Save(ann, played(game.Classic, 2, noon.AddDate(0, 0, -9)))).Game
	duel := must(s.SaveDuel(duelOf(bob, ann, noon)))[0].Game
	playOn(s, ann)
	stranger, owner, admin := Viewer{Key: cat.Key}, Viewer{Key: ann.Key}, Viewer{Key: cat.Key, Admin: true}
	must(s.ReplayFor(worse.ID, stranger, noon))

	expect.NoError(t, s.SetSettings(ann, map[string]string{"spectators": "off"}))
	for _, v := range []Viewer{stranger, {}} {
		expect.Equal(t, "the same error as for no game", errOf(s.ReplayFor(worse.ID, v, noon)), errOf(s.ReplayFor(999, v, noon)))
		must(s.ReplayFor(best.ID, v, noon))
		must(s.ReplayFor(bestOfADay.ID, v, noon))
		expect.Equal(t, "as a rival", must(s.ReplayFor(duel.ID, v, noon)).Rival, "(private)")
		expect.Equal(t, "profile", must(s.Profile("ann", v, noon)), Player{
			Name: "ann", Private: true, Best: map[game.Mode]Game{game.Classic: best}, Rating: Rating{1490, 350, 0.06}, LastDuel: noon,
		})
	}
	expect.Equal(t, "to their rival", must(s.ReplayFor(duel.ID, Viewer{Key: bob.Key}, noon)).Rival, "ann")
	for _, v := range []Viewer{owner, admin} {
		must(s.ReplayFor(worse.ID, v, noon))
		expect.Equal(t, "recent games", len(must(s.Profile("ann", v, noon)).Recent), maxRecent)
	}

	must(s.Save(cat, played(game.Classic, 1, noon)))
	expect.NoError(t, s.Link(ann, cat))
	expect.Equal(t, "private after a link", must(s.Player(cat.Key)).HidesActivity(), true)
}

func TestForgottenBytesAreInNoCopyAndLeaveTheFile(t *testing.T) {
	s := fresh(t)
	const name = "Rumpelstiltskin"
	gone := account("a-fingerprint-to-forget")
	expect.NoError(t, s.Rename(gone, name))
	must(s.SaveDuel(duelOf(gone, bob, noon)))
	socialise(t, s, gone)
	buckets := must(read(s, func(t *txn) (n int, _ error) {
		err := t.tx.ForEach(func([]byte, *bolt.Bucket) error { n++; return nil })
		return n, err
	}))
	expect.Equal(t, "buckets in use, which must be all but the test notes", buckets, len(coreBuckets)+len(tables)-1)
	stillOpen := endOfSeries(s, 3, gone, bob)
	stillOpen.Bans = []Member{stillOpen.State.Seats[0].Member}
	hasTrace := func(file []byte) bool {
		return bytes.Contains(bytes.ToLower(file), []byte(strings.ToLower(name))) || bytes.Contains(file, []byte(gone.Key))
	}
	expect.NoError(t, s.Compact())
	expect.Equal(t, "erased data before", must(s.HoldsErasedData()), false)
	expect.NoError(t, s.Forget(gone.Key))
	expect.Equal(t, "erased data, and traces", []bool{must(s.HoldsErasedData()), hasTrace(must(os.ReadFile(s.path)))}, []bool{true, true})

	expect.NoError(t, s.SaveRoom(stillOpen))
	room := must(s.FindRoom("friday", noon))
	expect.Equal(t, "the room's owner, rows, places and bans", []int{int(room.Owner.Player), len(room.Season.Table), len(room.Series.Places), len(room.Bans)}, []int{0, 1, 1, 0})
	expect.Equal(t, "a rival's news, tallies and fellow members", []int{len(must(s.News(bob.Key, noon))), len(must(s.Rivals(bob.Key, noon))), len(must(s.MemberKeys(nil)))}, []int{0, 0, 0})

	var backup bytes.Buffer
	expect.NoError(t, s.Backup(&backup))
	expect.Equal(t, "traces in a backup", hasTrace(backup.Bytes()), false)
	dir := t.TempDir()
	expect.NoError(t, s.Snapshot(dir, noon, 1))
	expect.Equal(t, "traces in a snapshot", hasTrace(must(os.ReadFile(filepath.Join(dir, filesIn(dir)[0])))), false)
	expect.NoError(t, s.Compact())
	expect.Equal(t, "after compaction", []bool{must(s.HoldsErasedData()), hasTrace(must(os.ReadFile(s.path)))}, []bool{false, false})
	checked(t, s)
}

func TestALinkKeepsTheNameAndSettingsOfThePlayerWithGames(t *testing.T) {
	for name, c := range map[string]struct {
		joiningPlays, ownerPlays, ownerStored bool
		want                                  string
	}{
		"both have games":         {true, true, true, "owner"},
		"only the owner":          {false, true, true, "owner"},
		"only the joining player": {true, false, true, "joiner"},
		"the owner is unstored":   {false, false, false, "joiner"},
	} {
		s := fresh(t)
		setUp := func(a Account, name string, plays bool) {
			expect.NoError(t, s.Rename(a, "the-"+name))
			expect.NoError(t, s.SetSettings(a, map[string]string{"theme": name}))
			if plays {
				must(s.Save(a, played(game.Zen, 1, noon)))
			}
		}
		if setUp(ann, "joiner", c.joiningPlays); c.ownerStored {
			setUp(bob, "owner", c.ownerPlays)
		}
		foreseen := OutcomeOfLink(must(s.Player(ann.Key)), must(s.Player(bob.Key)))
		expect.Equal(t, name+": foreseen", foreseen, LinkOutcome{"the-" + c.want, c.want == "joiner"})
		expect.NoError(t, s.Link(ann, bob))
		p := must(s.Player(bob.Key))
		expect.Equal(t, name, []string{p.Name, p.Settings["theme"]}, []string{"the-" + c.want, c.want})
		checked(t, s)
	}
}

func TestANameThatAnAdminTookAwayStaysOutOfUse(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Rename(ann, "rude"))
	expect.NoError(t, s.RenamePlayer("rude", "polite"))
	expect.NoError(t, s.Forget(ann.Key))
	for _, a := range []Account{ann, bob} {
		refused(t, s.Rename(a, "rude"), errNameRetired)
		refused(t, s.Rename(a, "R_u-de"), errNameRetired)
	}
	generated := must(s.Save(cat, played(game.Zen, 1, noon))).Name
	expect.NoError(t, s.RenameAndLock(generated, "rude"))
	expect.NoError(t, s.RenamePlayer("rude", "rude"))
	expect.NoError(t, s.Forget(cat.Key))
	expect.Equal(t, "generated again", must(s.Player(cat.Key)).Name == generated, false)
	expect.NoError(t, s.Rename(bob, "rude")) // an admin had put it back in use
	checked(t, s)
}

func TestABotsKeyIsFreed(t *testing.T) {
	s := fresh(t)
	refused(t, s.ReleaseBot(ann.Key), nil)
	expect.NoError(t, s.Rename(ann, "ann"))
	for _, a := range []Account{ann, bob} {
		expect.NoError(t, s.EnrolBot(a, "deep"))
	}
	must(s.SaveDuel(duelOf(ann, bob, noon.Add(time.Hour))))
	expect.NoError(t, s.ReleaseBot(ann.Key))
	p := must(s.Player(ann.Key))
	expect.Equal(t, "freed", []any{p.Name, p.Bot, p.Games, p.Rating}, []any{"ann", false, 0, FirstRating()})
	expect.Equal(t, "bots on the ladder", must(s.Ladder(noon, 10, "")).Total, 1)
	checked(t, s)
}
