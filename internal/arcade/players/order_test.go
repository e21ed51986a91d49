package players

import (
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func das(value int) map[string]string { return map[string]string{"das": fmt.Sprint(value)} }

func TestAPlayersWritesKeepTheirOrderWhicheverKeyTheyComeFrom(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		release := f.disk.stall("desk")
		desk.SaveSettings(das(1))
		synctest.Wait()
		desk.SaveSettings(das(2))
		laptop.SaveSettings(das(3))
		expect.Equal(t, "the setting while the first write is slow", f.stored("desk").Settings["das"], "")
		expect.NoError(t, f.enter("stranger").SaveSettings(das(4)).Wait())
		release()
		expect.Equal(t, "the setting", f.stored("desk").Settings["das"], "3")
		expect.Equal(t, "what the first key sees", desk.Player().Settings["das"], "3")
	})
}

func TestWritesBehindALinkKeepTheirOrder(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.enter("desk"), f.enter("laptop")
		offer, err := desk.OfferLink()
		expect.NoError(t, err)
		finishLink := f.disk.stall("laptop")
		go func() { expect.NoError(t, laptop.Link(offer, true)) }()
		synctest.Wait()
		finishFirst := f.disk.stall("desk")
		desk.SaveSettings(das(1))
		laptop.SaveSettings(das(2))
		finishLink()
		finishFirst()
		expect.Equal(t, "the setting", f.stored("desk").Settings["das"], "2")
	})
}

func TestADuelAndAnAdminWaitTheirTurn(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.enter("ann"), f.enter("bob")
		expect.NoError(t, bob.Rename("bob").Wait())
		release := f.disk.stall("bob")
		bob.finishGame()
		f.duel(ann, bob)
		go func() { expect.NoError(t, f.RenamePlayer(keyOf("bob"), "rob", false)) }()
		if stored := f.stored("bob"); stored.Games != 0 || stored.Name != "bob" {
			t.Errorf("%s has %d games before the first is saved", stored.Name, stored.Games)
		}
		release()
		recent := f.stored("bob").Recent
		expect.Equal(t, "the games, newest first", [2]game.Mode{recent[0].Mode, recent[1].Mode}, [2]game.Mode{game.Duel, game.Marathon})
		expect.Equal(t, "the name that his session sees", bob.Player().Name, "rob")
	})
}

func TestOnlySoManyWritesWaitForOnePlayer(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob := f.enter("ann"), f.enter("bob")
		release := f.disk.stall("ann")
		for i := range maxPending {
			ann.SaveSettings(das(i))
		}
		expect.Error(t, ann.SaveSettings(das(999)).Wait(), "too many")
		expect.Error(t, ann.Busy(), "too many")
		ann.finishGame()
		round := game.New(game.Setup{Mode: game.Duel})
		ann.BeginRound().Save(round.Result(), round.Bookmark(), store.Placing{Place: 1, Of: 99, Royale: true}, nil)
		expect.NoError(t, bob.SaveSettings(das(1)).Wait())
		f.duel(bob, ann)
		release()
		expect.Equal(t, "the last setting that had room", f.stored("ann").Settings["das"], fmt.Sprint(maxPending-1))
		expect.Equal(t, "losses, which a full queue cannot cancel", f.stored("ann").Losses, 1)
		expect.Equal(t, "royale wins", f.stored("ann").RoyaleWins, 1)
		expect.Equal(t, "what became of her game", ann.heard(), []wire.Outcome{wire.Saved})
	})
}

func TestAPanicInAWriteFailsOnlyThatWrite(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.set("ann", func() error { panic("tripped") })
		ann.finishGame()
		f.disk.mend("ann")
		ann.finishGame()
		expect.Equal(t, "outcomes", ann.heard(), []wire.Outcome{wire.NotSaved, wire.Saved})
		expect.Contains(t, f.logs.String(), "msg=panic", "tripped")
	})
}

func TestForgettingIsNotUndoneByADuelThatWasOpen(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		d := f.BeginDuel([2]*Login{f.enter("rival").Login, laptop.Login})
		laptop.leave()
		expect.NoError(t, desk.Forget().Wait())
		winFirst(d)
		expect.Equal(t, "stored IDs", f.stored("desk").ID+f.stored("laptop").ID, 0)
	})
}

func TestALossCannotBeDodgedByUnlinkingItsKey(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		d := f.BeginDuel([2]*Login{f.enter("rival").Login, laptop.Login})
		laptop.leave()
		expect.Error(t, desk.Unlink(keyOf("laptop")).Wait(), "in a game")
		f.disk.fail("laptop")
		winFirst(d)
		expect.Error(t, desk.Unlink(keyOf("laptop")).Wait(), "yet to be saved")

		f.disk.mend("laptop")
		expect.NoError(t, desk.Unlink(keyOf("laptop")).Wait())
		expect.Equal(t, "losses", f.stored("desk").Losses, 1)
		expect.Equal(t, "keys", desk.Player().Keys, []store.Key{keyOf("desk")})
	})
}

func TestALinkCodeDiesWithItsKeysPlace(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, stolen := f.linked("desk", "stolen")
		offer, err := stolen.OfferLink()
		expect.NoError(t, err)
		expect.NoError(t, desk.Unlink(keyOf("stolen")).Wait())
		expect.Error(t, f.enter("thief").Link(offer, true), "wrong, used or expired")
	})
}
