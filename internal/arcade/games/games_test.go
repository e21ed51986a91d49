package games

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func TestADisconnectedGameIsNotStoredOverANewerOne(t *testing.T) {
	for name, noticedAtOnce := range map[string]bool{"the drop is noticed at once": true, "it is noticed late": false} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				laptop := f.enter("ann")
				old, stage := laptop.start(game.Marathon)
				laptop.drop(old, stage, 3)
				if noticedAtOnce {
					laptop.dropLink()
				}
				newer := f.enter("ann").play(5)
				time.Sleep(time.Second)
				newer.Close()
				if !noticedAtOnce {
					laptop.dropLink()
				}
				time.Sleep(2 * HeldFor)
				expect.Equal(t, "suspended games", f.suspended("ann"), []int{5})
				expect.Equal(t, "the old game", f.stored("ann").Recent[0].Reason, game.Displaced)
				expect.Equal(t, "the game to resume", f.enter("ann").Resumable()[0].Pieces, 5)
			})
		})
	}
}

func TestARetriedSuspensionIsNotStoredOverANewerOne(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, failures := f.enter("ann"), 2
		f.disk.set(func() error {
			if failures--; failures >= 0 {
				return errFull
			}
			return nil
		})
		ann.play(3).Close()
		time.Sleep(time.Second)
		ann.play(5).Close()
		time.Sleep(time.Minute)
		expect.Equal(t, "suspended games", f.suspended("ann"), []int{5})
		expect.Equal(t, "games in the history", f.stored("ann").Games, 1)
	})
}

func TestAGameThatHasLostItsSlotCanStillBeFinished(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		older, stage := desk.start(game.Marathon)
		laptop.play(3).Close()
		desk.drop(older, stage, 50)
		expect.Equal(t, "its outcome", desk.outcomes(), []wire.Outcome{wire.Saved})
		expect.Equal(t, "suspended games", f.suspended("desk"), []int{3})
	})
}

func TestAFullQueueRefusesANewGameAndNeverAResult(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		daily, stage := ann.start(game.Daily)
		release := f.disk.stall()
		for ann.Login.Busy() == nil {
			ann.queueWrite()
		}
		ann.drop(daily, stage, 1)
		_, err := ann.Start(game.Setup{Mode: game.Zen})
		expect.Error(t, err, "too many of your saves")
		release()
		expect.Equal(t, "the try is recorded", f.stored("ann").DailyTried.IsZero(), false)

		release = f.disk.stall()
		for ann.Login.Busy() == nil {
			ann.queueWrite()
		}
		ann.drop(daily, stage, 50)
		release()
		expect.Equal(t, "outcomes", ann.outcomes(), []wire.Outcome{wire.Saved})
	})
}

func TestOneNetworkCannotCrowdOutAnothersDisconnectedGame(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		flood := func(id string) {
			for range maxDisconnected + 8 {
				p := f.enter(id)
				p.Network = netip.MustParsePrefix("192.0.2.9/32")
				p.start(game.Sprint)
				p.dropLink()
			}
		}
		flood("mallory")
		expect.Equal(t, "games held for one key", len(f.disconnected), 1)
		flood("")
		ann := f.enter("ann")
		daily, stage := ann.start(game.Daily)
		ann.drop(daily, stage, 2)
		ann.dropLink()
		flood("")
		expect.Equal(t, "games held", len(f.disconnected), maxDisconnected)
		ann = f.enter("ann")
		expect.NoError(t, ann.rejoin(daily, stage))
		expect.Equal(t, "her game goes on", ann.Current().ID(), daily.ID())
	})
}

func TestACrashGivesTheDailyTryBack(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		for id, pieces := range map[string]int{"cut": 2, "finished": 50} {
			p := f.enter(id)
			daily, stage := p.start(game.Daily)
			p.drop(daily, stage, pieces)
			expect.Equal(t, "the try is spent", f.stored(id).DailyTried.IsZero(), false)
		}
		New(f.config) // as a server does that starts on the file as it is now
		expect.Equal(t, "the game that was cut short has its try back", f.stored("cut").DailyTried.IsZero(), true)
		expect.Equal(t, "the finished one has", f.stored("finished").DailyTried.IsZero(), false)
	})
}

func TestAGameWithNoRoomToBeSuspendedKeepsItsScore(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.SetMaxData(1)
		ann.play(3).Close()
		recent := f.stored("ann").Recent
		expect.Equal(t, "the game", []any{len(recent), recent[0].Pieces, recent[0].NoReplay}, []any{1, 3, true})
		expect.Contains(t, ann.told, "Only the score")
		expect.Contains(t, f.logs.String(), "no room to suspend")
	})
}

func TestAResultThatTheDiskRefusesIsRetriedAndItsPlayerIsTold(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.set(func() error { return errFull })
		ann.play(50)
		time.Sleep(time.Minute)
		synctest.Wait()
		expect.Contains(t, ann.told, "Your score was not saved: the server's disk")
		expect.Equal(t, "unsaved", ann.Unsaved(), true)
		f.disk.set(nil)
		time.Sleep(time.Minute)
		expect.Equal(t, "outcomes", ann.outcomes(), []wire.Outcome{wire.Retrying, wire.Saved})
		expect.Equal(t, "unsaved", ann.Unsaved(), false)
	})
}

func TestForgettingIsNotUndoneByAGameThatWasOpen(t *testing.T) {
	for name, test := range map[string]func(f *fixture, p *person) (afterwards func()){
		"suspended": func(_ *fixture, p *person) func() { p.play(3); return p.leave },
		"disconnected": func(_ *fixture, p *person) func() {
			p.play(3)
			p.dropLink()
			return func() { time.Sleep(2 * HeldFor) }
		},
		"finished": func(_ *fixture, p *person) func() {
			g, stage := p.start(game.Marathon)
			return func() { p.drop(g, stage, 50) }
		},
		"a Daily's first key": func(_ *fixture, p *person) func() {
			g, stage := p.start(game.Daily)
			return func() { p.drop(g, stage, 1); p.leave() }
		},
		"waiting for a retry": func(f *fixture, p *person) func() {
			f.disk.set(func() error { return errFull })
			p.play(50)
			return func() { f.disk.set(nil); time.Sleep(time.Minute) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				desk, laptop := f.linked("desk", "laptop")
				afterwards := test(f, laptop)
				expect.NoError(t, desk.Login.Forget().Wait())
				expect.Equal(t, "games to resume", len(laptop.Resumable()), 0)
				afterwards()
				expect.Equal(t, "stored IDs", f.stored("desk").ID+f.stored("laptop").ID, 0)
				desk.play(50)
				expect.Equal(t, "games begun afterwards", f.stored("desk").Games, 1)
			})
		})
	}
}

func TestAResultThatWaitsForTheDiskDoesNotOutliveAPurge(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.play(50)
		synctest.Wait()
		f.disk.set(func() error { return errFull })
		ann.play(50)
		expect.NoError(t, f.config.Players.Purge(store.Key("SHA256:ann")))
		f.disk.set(nil)
		time.Sleep(time.Minute)
		expect.Equal(t, "the outcomes", ann.outcomes(), []wire.Outcome{wire.Saved, wire.Retrying, wire.NotSaved})
		expect.Equal(t, "games", f.stored("ann").Games, 0)
	})
}
