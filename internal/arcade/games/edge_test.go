package games

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func (f *fixture) enterByEdge(id string) *person {
	p := f.enter(id)
	p.AtEdge = true
	return p
}

// deliveryOf returns the delivery of one of ann's games as it stands.
func deliveryOf(id wire.GameID, stage *game.Stage) wire.Delivery {
	report := wire.EdgeReport{Recording: stage.Recording(), Began: time.Now(), At: time.Now()}
	return wire.Delivery{Account: accountOf("ann"), Game: id, Mode: stage.Setup().Mode, Report: report}
}

func (f *fixture) deliver(d wire.Delivery) error { return f.Deliver(f.t.Context(), d) }

func TestAnEdgesResultIsSavedOnlyByItsDelivery(t *testing.T) {
	for name, deliveryFirst := range map[string]bool{"after the link": false, "before the link": true} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				ann := f.enterByEdge("ann")
				g, stage := ann.start(game.Marathon)
				dropPieces(stage, 50)
				if deliveryFirst {
					expect.NoError(t, f.deliver(deliveryOf(g.ID(), stage)))
				}
				ann.drop(g, stage, 0)
				if !deliveryFirst {
					time.Sleep(2 * HeldFor)
					expect.Equal(t, "games before the delivery", f.stored("ann").Games, 0)
				}
				for range 2 {
					expect.NoError(t, f.deliver(deliveryOf(g.ID(), stage)))
				}
				expect.Equal(t, "games", f.stored("ann").Games, 1)
				expect.Equal(t, "outcomes", ann.outcomes(), []wire.Outcome{wire.Saved})
			})
		})
	}
}

func TestADivergedRecordingIsRefused(t *testing.T) {
	for name, leave := range map[string]func(*person){
		"open":         func(*person) {},
		"disconnected": (*person).dropLink,
		"stored":       func(p *person) { p.dropLink(); time.Sleep(2 * HeldFor) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, f *fixture) {
				ann := f.enterByEdge("ann")
				g, stage := ann.start(game.Marathon)
				other := game.New(stage.Setup())
				ann.drop(g, stage, 3)
				leave(ann)
				other.Do(0, game.Left)
				dropPieces(other, 6)
				d := deliveryOf(g.ID(), other)
				expect.Error(t, f.deliver(d), "differs from what the server already has")
				_, err := f.enterByEdge("ann").Rejoin(t.Context(), wire.RejoinGame{Game: d.Game, Mode: d.Mode, Report: &d.Report})
				expect.Error(t, err, "differs from what the server already has")
				f.enter("ann").resumesAt(3)
			})
		})
	}
}

func TestALateDeliveryLeavesAResumedGameAlone(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enterByEdge("ann")
		g, stage := ann.start(game.Marathon)
		ann.drop(g, stage, 3)
		g.Close()
		resumed, _, err := ann.resume()
		expect.NoError(t, err)
		expect.NoError(t, f.deliver(deliveryOf(g.ID(), stage)))
		expect.Equal(t, "it is still open", ann.Current() == resumed, true)
	})
}

func TestALateDeliveryIsNotStoredOverANewerGame(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		stage := game.New(game.Setup{Mode: game.Marathon})
		dropPieces(stage, 3)
		late := deliveryOf(1, stage)
		time.Sleep(time.Minute)
		f.enter("ann").play(5).Close()
		expect.NoError(t, f.deliver(late))
		expect.Equal(t, "suspended games", f.suspended("ann"), []int{5})
		expect.Equal(t, "the old game", f.stored("ann").Recent[0].Reason, game.Displaced)
	})
}

func TestADeliveryThatTheDiskRefusesIsToBeTriedAgain(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enterByEdge("ann")
		g, stage := ann.start(game.Marathon)
		ann.drop(g, stage, 50)
		f.disk.set(func() error { return errFull })
		expect.Equal(t, "the failure is temporary", Temporary(f.deliver(deliveryOf(g.ID(), stage))), true)
		f.disk.set(nil)
		expect.NoError(t, f.deliver(deliveryOf(g.ID(), stage)))
		expect.Equal(t, "outcomes", ann.outcomes(), []wire.Outcome{wire.Retrying, wire.Saved})
	})
}

func TestTheDailyOfAKilledEdgeGivesItsTryBack(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enterByEdge("ann")
		g, stage := ann.start(game.Daily)
		ann.drop(g, stage, 2)
		ann.dropLink()
		ann = f.enter("ann")
		g, stage = ann.start(game.Daily)
		ann.drop(g, stage, 50)
		recent := f.stored("ann").Recent
		expect.Equal(t, "the games, and whether the second try is ranked", []any{len(recent), recent[0].Ranked()}, []any{1, true})
	})
}
