package room

import (
	"net/netip"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func (d *driver) result() MatchEnded {
	d.t.Helper()
	if len(d.ended) != 1 {
		d.t.Fatalf("%d matches have ended, want 1", len(d.ended))
	}
	return d.ended[0]
}

func (e MatchEnded) ends() [2]game.End {
	return [2]game.End{e.Sides[0].Result.End, e.Sides[1].Result.End}
}

func TestADuelIsTwoRoundsAndThenARematch(t *testing.T) {
	d := with(t, wire.Duel, skilled, reckless)
	expect.Equal(t, "the first pieces", d.seenBy(1).Own.Snapshot.Next, d.seenBy(2).Own.Snapshot.Next)
	d.await(wire.Over)
	result := d.result()
	if view := d.seenBy(1); !view.Won || view.Round != 2 || d.seenBy(2).Won || result.Winner != 0 || !result.Rated {
		t.Fatalf("won: %v, in round %d; the winner is side %d", view.Won, view.Round, result.Winner)
	}
	expect.Equal(t, "the ends", result.ends(), [2]game.End{game.Finished, game.ToppedOut})
	expect.Equal(t, "rounds of each well", [2]int{len(result.Sides[0].Rounds), len(result.Sides[1].Rounds)}, [2]int{2, 2})

	d.do(Saved{Match: result.Match, Failed: true})
	expect.Equal(t, "the failure shows", d.seenBy(2).NotSaved, true)
	d.do(Saved{Match: result.Match, Sides: [2]store.SavedDuel{{Game: store.Game{ID: 7}}}})
	if view := d.seenBy(1); view.NotSaved || view.Saved.Game.ID != 7 {
		t.Errorf("after the retry, not saved: %v, as %+v", view.NotSaved, view.Saved)
	}

	d.do(SetPerson{1, Person{Name: "a", Rating: store.Rating{Value: 1661.7}}})
	d.do(Request{1, &wire.Ready{}})
	d.pass(time.Minute)
	expect.Equal(t, "the phase while only one wants more", d.phase, wire.Over)
	d.do(Request{2, &wire.Ready{}})
	d.do(Saved{Match: result.Match}) // A late answer is not about this match.
	if view := d.seenBy(1); view.Phase != wire.Playing || view.Own.Wins != 0 || view.Own.Rating != 1662 || view.Saved != nil {
		t.Errorf("the rematch began in phase %d, with %d wins and a rating of %d", view.Phase, view.Own.Wins, view.Own.Rating)
	}
}

func TestARoundThatBothLoseTogetherIsPlayedAgain(t *testing.T) {
	d := with(t, wire.Duel, reckless, reckless)
	d.await(wire.Between)
	if view := d.seenBy(1); view.Winner != "" || view.Own.Wins+view.Others[0].Wins != 0 || view.Own.Place != view.Others[0].Place || !d.announced("draw") {
		t.Errorf("the winner is %q, and the places %d and %d", view.Winner, view.Own.Place, view.Others[0].Place)
	}
	d.styles[1] = skilled
	d.await(wire.Over)
	expect.Equal(t, "rounds dealt", d.seenBy(1).Round, 3)
}

func TestTheLaterOfTwoTopOutsWinsWhicheverIsHeardFirst(t *testing.T) {
	for _, order := range [][2]wire.SeatID{{1, 2}, {2, 1}} {
		d := with(t, wire.Duel, idle, idle)
		d.pass(Countdown)
		for _, id := range order {
			g := d.games[id]
			for at := g.stage.Now() + time.Duration(3-id)*time.Millisecond; !g.stage.Over(); {
				g.stage.Do(at, game.HardDrop)
			}
			d.report(g)
		}
		d.await(wire.Between)
		expect.Equal(t, "the first seat won", d.seenBy(1).Won, true)
		expect.Equal(t, "the places", [2]int{d.seenBy(1).Own.Place, d.seenBy(2).Own.Place}, [2]int{1, 2})
	}
}

func TestQuittingIsALossAtAnyMoment(t *testing.T) {
	for name, wait := range map[string]func(*driver){
		"in the countdown": func(*driver) {},
		"in a round":       func(d *driver) { d.pass(Countdown + 500*time.Millisecond) },
		"a round up":       func(d *driver) { d.await(wire.Between) },
	} {
		t.Run(name, func(t *testing.T) {
			d := with(t, wire.Duel, skilled, reckless)
			wait(d)
			d.do(Leave{1})
			expect.Equal(t, "the other won and was told", d.seenBy(2).Won && d.announced("forfeits"), true)
			expect.Equal(t, "the ends", d.result().ends(), [2]game.End{game.Stopped, game.Finished})
			expect.Equal(t, "rounds kept", len(d.result().Sides[0].Rounds), 1)
		})
	}
}

func TestADuelCanBeCalledOffOnlyBeforeItStarts(t *testing.T) {
	d := with(t, wire.Duel, idle, idle)
	d.pass(Countdown - tick)
	d.do(CallOff{1})
	if view := d.seenBy(2); view.Phase != wire.Closed || !view.CalledOff || len(d.ended) > 0 {
		t.Errorf("in phase %d, called off: %v, with %d results", view.Phase, view.CalledOff, len(d.ended))
	}

	d = with(t, wire.Duel, idle, idle)
	d.pass(Countdown)
	d.do(CallOff{1})
	expect.Equal(t, "the winner", d.result().Winner, 1)
}

func TestAGameRunsOnWhileItsSeatIsHeld(t *testing.T) {
	d := with(t, wire.Duel, skilled, idle)
	d.pass(Countdown + 2*time.Second)
	before, old := d.seenBy(1).Own.Snapshot, d.games[1]
	d.do(Drop{1})
	d.pass(SeatHeld - tick)
	expect.Equal(t, "the time left", d.seenBy(2).Others[0].HeldFor, tick)

	d.do(d.back(1))
	after := d.games[1].stage.Snapshot()
	if after.Time < before.Time+SeatHeld-time.Second || after.Pieces <= before.Pieces || !d.announced("is back") {
		t.Errorf("they left %d pieces at %v, and found %d at %v", before.Pieces, before.Time, after.Pieces, after.Time)
	}
	d.report(old)
	expect.Equal(t, "the game, after a late report of the old connection's", d.seenBy(1).Own.Snapshot, after)

	d.do(Drop{1})
	d.pass(SeatHeld)
	expect.Equal(t, "the other won", d.seenBy(2).Won, true)
}

func TestAGuestsSeatIsNotHeld(t *testing.T) {
	d := with(t, wire.Duel, idle)
	d.do(Join{Person{Name: "guest", Guest: true}})
	d.do(Drop{2})
	if result := d.result(); result.Winner != 0 || result.Rated {
		t.Errorf("side %d won, and it is rated: %v", result.Winner, result.Rated)
	}
}

func TestASilentPlayersGameRunsOn(t *testing.T) {
	d := with(t, wire.Duel, idle, idle)
	d.pass(Countdown + time.Second)
	old := d.games[2]
	d.styles[2] = silent
	d.pass(5 * time.Second)
	if got := d.seenBy(1).Others[0].Snapshot.Time; got < 5*time.Second {
		t.Errorf("the silent player's clock reads %v", got)
	}
	d.report(old)
	if g := d.games[2]; g.Unattended || g.stage.Now() < 5*time.Second {
		t.Errorf("on being heard again they were dealt %+v at %v", g.Deal, g.stage.Now())
	}
}

func TestAVoidMatchHasNoResult(t *testing.T) {
	d := with(t, wire.Duel, skilled, reckless)
	d.await(wire.Between)
	d.do(Void{"It is void."})
	d.do(Leave{1})
	view := d.seenBy(2)
	if last := view.News[len(view.News)-1].Text; view.Phase != wire.Closed || last != "It is void." || len(d.ended) > 0 {
		t.Errorf("in phase %d the last word is %q, with %d results", view.Phase, last, len(d.ended))
	}
}

func TestOnlyAPieceOfTheirOwnMakesAQuittersDuelCount(t *testing.T) {
	for name, c := range map[string]struct {
		quitter style
		play    func(*driver)
		want    game.Reason
	}{
		"left in the countdown": {skilled, func(d *driver) { d.do(Leave{1}) }, game.Abandoned},
		"left in the round":     {idle, func(d *driver) { d.pass(Countdown + time.Second); d.do(Leave{1}) }, game.Abandoned},
		"dropped, and fell":     {idle, func(d *driver) { d.do(Drop{1}); d.await(wire.Over) }, game.Abandoned},
		"left after a piece":    {reckless, func(d *driver) { d.pass(Countdown + time.Second); d.do(Leave{1}) }, game.NoReason},
		"left in a later countdown": {reckless, func(d *driver) {
			d.await(wire.Between)
			d.await(wire.Playing)
			d.do(Leave{1})
		}, game.NoReason},
		"left in a rematch's countdown": {reckless, func(d *driver) {
			d.await(wire.Over)
			d.ended = nil
			d.do(Request{1, &wire.Ready{}})
			d.do(Request{2, &wire.Ready{}})
			d.do(Leave{1})
		}, game.Abandoned},
	} {
		t.Run(name, func(t *testing.T) {
			d := with(t, wire.Duel, c.quitter, skilled)
			c.play(d)
			expect.Equal(t, "the winner", d.result().Winner, 1)
			expect.Equal(t, "the reason", d.result().Reason, c.want)
		})
	}
}

func TestAChangeOfAddressCountsFromTheNextMatch(t *testing.T) {
	d := with(t, wire.Duel, skilled, reckless)
	for id := range wire.SeatID(2) {
		d.do(SetPerson{id + 1, Person{Network: netip.MustParsePrefix("192.0.2.1/32")}})
	}
	d.await(wire.Over)
	expect.Equal(t, "the first is rated", d.result().Rated, true)

	d.ended = nil
	d.do(Request{1, &wire.Ready{}})
	d.do(Request{2, &wire.Ready{}})
	var watched wire.Room
	d.View(d.clock, Viewpoint{Seat: 1, Outsider: true}, &watched)
	expect.Equal(t, "a player and a viewer are told", [2]bool{d.seenBy(1).SameAddress, watched.SameAddress}, [2]bool{true, false})
	d.do(Leave{2})
	if result := d.result(); result.Rated || result.Reason != game.SameAddress {
		t.Errorf("the rematch is rated: %v, because %s", result.Rated, result.Reason)
	}
}
