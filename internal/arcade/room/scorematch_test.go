package room

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

var scoreMatch = wire.Terms{NES: true, Level: 15}

// scoring starts a score match between skilled people, and returns once all have cleared some lines.
func scoring(t *testing.T, people int) *driver {
	d := hosting(t, scoreMatch, slices.Repeat([]style{skilled}, people)...)
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(1).Own.Snapshot.Lines >= 8 })
	return d
}

func TestAScoreMatchHasTheSamePiecesAndNoGarbage(t *testing.T) {
	d := hosting(t, scoreMatch, skilled, idle)
	d.do(Request{1, &wire.StartRound{}})
	var dealt [2][]game.Kind
	for i := range dealt {
		d.games[wire.SeatID(i+1)].stage.OnLock(func(s game.Snapshot) { dealt[i] = append(dealt[i], s.Block.Kind) })
	}
	d.await(wire.Between)
	both := min(len(dealt[0]), len(dealt[1]))
	expect.Equal(t, "the pieces", dealt[0][:both], dealt[1][:both])
	if view := d.seenBy(2); both < 8 || view.Own.Snapshot.Attacks > 0 || view.Own.Snapshot.Level != 15 || view.Winner != "a" {
		t.Errorf("after %d pieces %q won, and the loser's game is %+v", both, view.Winner, view.Own.Snapshot.Stats)
	}
}

func TestTheScoreOfOneWhoToppedOutStandsUntilItIsPassed(t *testing.T) {
	d := hosting(t, scoreMatch, skilled, skilled)
	for range wire.MaxHandicap {
		d.do(Request{1, &wire.StepHandicap{Seat: 2}})
	}
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(1).Own.Snapshot.Score > 20_000 })
	d.styles[1] = idle
	d.until(func() bool { return !d.InPlay(1) })
	d.pass(time.Second)

	view := d.seenBy(2)
	behind := view.Own.Snapshot.Score/4 - view.Others[0].Snapshot.Score
	if view.Phase != wire.Playing || behind >= 0 || view.Others[0].Place != 1 {
		t.Fatalf("in phase %d the chaser is at %d, and the leader in place %d", view.Phase, behind, view.Others[0].Place)
	}
	expect.Equal(t, "the chaser's lead", view.Own.Lead, wire.Lead{Points: behind, PerTetris: 1200 * 16 / 4})
	expect.Equal(t, "the leader's lead", view.Others[0].Lead, wire.Lead{Points: -behind, PerTetris: 1200 * 16 / 4})

	d.styles[2] = idle
	d.await(wire.Between)
	table := d.seenBy(1).Table
	if table[0].Seat != 1 || table[0].Time >= table[1].Time || table[0].Score <= table[1].Score || table[1].Place != 2 || table[0].Tetrises == 0 {
		t.Errorf("the table: %+v", table)
	}
}

func TestWhoeverLeavesAScoreMatchComesLast(t *testing.T) {
	d := scoring(t, 2)
	d.styles[2] = idle
	d.until(func() bool { return d.seenBy(1).Own.Lead.Points > 0 })
	d.do(Leave{1})
	d.await(wire.Between)
	expect.Equal(t, "the winner", d.seenBy(2).Winner, "b")
}

func TestEqualScoresAreADraw(t *testing.T) {
	d := hosting(t, scoreMatch, idle, idle)
	d.do(Request{1, &wire.StartRound{}})
	d.await(wire.Between)
	expect.Equal(t, "the winner", d.seenBy(1).Winner, "")
	d.await(wire.Playing)
}

func TestALeadDoesNotRevealAPrivateScore(t *testing.T) {
	d := scoring(t, 2)
	private := personIn(2)
	private.Private = true
	d.do(SetPerson{2, private})
	var view wire.Room
	d.View(d.clock, Viewpoint{Seat: 1, Others: 1, Outsider: true}, &view)
	if view.Own.Lead != (wire.Lead{}) || view.Others[0].Lead != (wire.Lead{}) || view.Lanes[1].Score > 0 {
		t.Errorf("an outsider sees the leads %v and %v, and the lanes %+v", view.Own.Lead, view.Others[0].Lead, view.Lanes)
	}
}

func TestABotHasTimeToPassAPersonsScore(t *testing.T) {
	d := hosting(t, scoreMatch, skilled)
	d.do(AddBot{By: 1, Level: 5})
	for range wire.MaxHandicap {
		d.do(Request{1, &wire.StepHandicap{Seat: 2}})
	}
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(1).Own.Snapshot.Score > 30_000 })
	d.styles[1] = idle
	d.until(func() bool { return !d.InPlay(1) })
	d.pass(botsAloneFor + time.Second)
	expect.Equal(t, "the phase while it is behind", d.phase, wire.Playing)
	d.await(wire.Between)
	expect.Equal(t, "the order", seatsOf(d.seenBy(1).Table), []wire.SeatID{2, 1})
}

func TestAKnockoutOfScoreMatches(t *testing.T) {
	d := hosting(t, wire.Terms{NES: true, Level: 15, Contest: wire.Knockout, FirstTo: 1}, idle, skilled)
	d.do(AddBot{By: 1, Level: 1})
	d.do(AddBot{By: 1, Level: 2})
	d.playRound()
	view := d.seenBy(1)
	if len(view.Podium) != 4 || view.Podium[0].Seat != 2 || view.Podium[0].Score == 0 || !view.TableScored {
		t.Errorf("the podium: %+v", view.Podium)
	}
}

func TestNESRulesRefuseWhatTheyCannotPlay(t *testing.T) {
	for _, terms := range []wire.Terms{{NES: true, Contest: wire.Teams}, {NES: true, Contest: wire.Race}, {NES: true, Level: 20}, {NES: true, Rules: game.League}} {
		if err := hosting(t, terms, idle, idle).try(Request{1, &wire.StartRound{}}); err == nil {
			t.Errorf("a round started with %+v", terms)
		}
	}
}
