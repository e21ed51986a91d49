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
		go func() { expect.NoError(t, laptop.Link(offer)) }()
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

func TestASecondKeyFindsTheGameThatTheFirstIsStillSuspending(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		laptop.leave()
		desk.play(3)
		release := f.disk.stall("desk")
		desk.leave()
		go func() { laptop = f.enter("laptop") }()
		synctest.Wait()
		release()
		expect.Equal(t, "games to resume", len(laptop.Resumable()), 1)
		laptop.resumesAt(3)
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
		ann.finishGame()
		expect.Equal(t, "what became of a game", ann.outcomes(), []wire.Outcome{wire.NotSaved})
		expect.NoError(t, bob.SaveSettings(das(1)).Wait())
		f.duel(bob, ann)
		release()
		expect.Equal(t, "the last setting that had room", f.stored("ann").Settings["das"], fmt.Sprint(maxPending-1))
		expect.Equal(t, "losses, which a full line cannot dodge", f.stored("ann").Losses, 1)
	})
}

func TestAPanicInAWriteFailsOnlyThatWrite(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.set("ann", func() error { panic("tripped") })
		ann.finishGame()
		f.disk.mend("ann")
		ann.finishGame()
		expect.Equal(t, "outcomes", ann.outcomes(), []wire.Outcome{wire.NotSaved, wire.Saved})
		expect.Contains(t, f.logs.String(), "msg=panic", "tripped")
	})
}

func TestForgettingIsNotUndoneByAGameThatWasOpen(t *testing.T) {
	for name, test := range map[string]func(f *fixture, p *person) (afterwards func()){
		"suspended": func(_ *fixture, p *person) func() { p.play(3); return p.leave },
		"finished": func(_ *fixture, p *person) func() {
			solo, stage := p.Start(game.Setup{Mode: game.Marathon})
			return func() { p.drop(solo, stage, 50) }
		},
		"a Daily's first key": func(_ *fixture, p *person) func() {
			solo, stage := p.Start(game.Setup{Mode: game.Daily})
			return func() { p.drop(solo, stage, 1); p.leave() }
		},
		"a duel": func(f *fixture, p *person) func() {
			d := f.BeginDuel([2]*Login{f.enter("rival").Login, p.Login})
			p.leave()
			return func() { winFirst(d) }
		},
		"waiting for a retry": func(f *fixture, p *person) func() {
			f.disk.fail("laptop")
			p.finishGame()
			return func() { f.disk.mend("laptop"); _ = f.stop() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				desk, laptop := f.linked("desk", "laptop")
				afterwards := test(f, laptop)
				expect.NoError(t, desk.Forget().Wait())
				expect.Equal(t, "games to resume", len(laptop.Resumable()), 0)
				afterwards()
				expect.Equal(t, "stored IDs", f.stored("desk").ID+f.stored("laptop").ID, 0)
			})
		})
	}
}

func TestAGameBegunAfterForgettingCounts(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.finishGame()
		expect.NoError(t, ann.Forget().Wait())
		ann.finishGame()
		expect.Equal(t, "games", f.stored("ann").Games, 1)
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
		expect.Error(t, f.enter("thief").Link(offer), "wrong, used or expired")
	})
}
