package room

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// playOut decides each match of a bracket in turn, and counts every seed's losses.
func playOut(t *testing.T, b bracket, winner func(a, b int) int) map[int]int {
	t.Helper()
	losses := map[int]int{}
	for i := range b {
		if i >= len(b.needed()) { // The decider is needed only after some results.
			break
		}
		m := &b[i]
		seeds := [2]int{b.seedOf(m.from[0]), b.seedOf(m.from[1])}
		if seeds[0] == seeds[1] || min(seeds[0], seeds[1]) == 0 {
			t.Fatalf("match %d is between seeds %v", i, seeds)
		}
		m.state, m.winner = wire.Won, winner(seeds[0], seeds[1])
		losses[seeds[1-m.winner]]++
	}
	return losses
}

func TestEveryoneButTheWinnerLosesAllTheirLives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for players := wire.MinKnockout; players <= wire.MaxKnockout; players++ {
		for run := range 40 {
			lives := 1 + run%2
			b := newBracket(players, lives == 2)
			losses := playOut(t, b, func(int, int) int { return random.IntN(2) })
			for place, f := range b.order(players) {
				if lost := losses[f.seed]; f.seed == 0 || (place == 0) != (lost < lives) || lost > lives {
					t.Fatalf("of %d with %d lives, seed %d is in place %d after %d losses", players, lives, f.seed, place+1, lost)
				}
			}
		}
	}
}

func TestWithNoUpsetsTheOrderIsTheSeeding(t *testing.T) {
	for players := wire.MinKnockout; players <= wire.MaxKnockout; players++ {
		for _, secondLife := range []bool{false, true} {
			b := newBracket(players, secondLife)
			playOut(t, b, func(a, b int) int { return sideOf(b < a) })
			for i, f := range b.order(players) {
				if f.seed != i+1 {
					t.Fatalf("of %d (second life: %v), seed %d came in place %d", players, secondLife, f.seed, i+1)
				}
			}
		}
	}
}

// knockoutOf starts a knockout's first stage.
func knockoutOf(t *testing.T, terms wire.Terms, styles ...style) *driver {
	terms.Contest, terms.Seats = wire.Knockout, wire.MaxKnockout
	d := hosting(t, terms)
	for _, style := range styles {
		d.join(style)
	}
	d.do(Request{1, &wire.StartRound{}})
	d.do(Request{1, &wire.StartRound{}})
	return d
}

// restart replaces the room with one that is made from its state.
func (d *driver) restart() {
	state := d.State()
	d.Room = New(wire.Custom, d.code, 2)
	d.do(Restore{*state})
}

func TestAKnockoutEndsInOneOrderWhateverHappens(t *testing.T) {
	for players := wire.MinKnockout; players <= wire.MaxKnockout; players++ {
		for _, secondLife := range []bool{false, true} {
			random := rand.New(rand.NewPCG(uint64(players), uint64(sideOf(secondLife))))
			d := knockoutOf(t, wire.Terms{FirstTo: 1 + players%2, SecondLife: secondLife}, slices.Repeat([]style{idle}, players)...)
			for step := 0; d.inKnockout(); step++ {
				if step > 20_000 {
					t.Fatalf("a knockout of %d has stalled: %+v", players, d.seenBy(1).Bracket)
				}
				d.disturb(random, step < 300)
				if view := d.seenBy(1); !view.Valid() || view.Bracket != nil && !view.Bracket.Valid() {
					t.Fatalf("of %d, a view is not valid: %+v", players, view)
				}
			}
			podium := d.seenBy(1).Podium
			expect.Equal(t, "players in the order", len(slices.Compact(slices.Sorted(slices.Values(seatsOf(podium))))), players)
			for i, line := range podium {
				expect.Equal(t, "the place and points of "+line.Name, [2]int{line.Place, d.season[line.Name][0]}, [2]int{i + 1, players - 1 - i})
			}
		}
	}
}

// disturb lets a few seconds pass, in which someone loses a round, drops, leaves or
// comes back. Seat 1 stays, so that the room does. An unruly step may also restart the
// server or have the host change a result.
func (d *driver) disturb(random *rand.Rand, unruly bool) {
	id, match := wire.SeatID(2+random.IntN(int(d.lastSeat)-1)), random.IntN(len(d.knockout.bracket))
	switch n := random.IntN(100); {
	case n < 6:
		d.do(Drop{id})
	case n < 10:
		d.do(Leave{id})
	case n < 18:
		d.do(d.back(id))
	case n < 19 && unruly:
		d.restart()
		d.do(d.back(1))
	case n < 21 && unruly:
		_ = d.try(Request{1, &wire.AwardMatch{Match: match, Side: n % 2}})
	case n < 23 && unruly:
		_ = d.try(Request{1, &wire.ReplayMatch{Match: match}})
	}
	for match := range d.matchRooms {
		if s := match.seats[random.IntN(2)]; match.phase == wire.Playing && match.round.alive() == 2 {
			match.knockOut(s, "topped out")
		}
	}
	d.clock = d.clock.Add(4 * time.Second)
	d.do(Tick{})
}

func (d *driver) match(i int) wire.Match { return d.Bracket(d.clock).Matches[i] }

func TestAKnockoutIsSeededByRatingAndPlaysAStageAtOnce(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Knockout, FirstTo: 2}, reckless, reckless)
	expect.Error(t, d.try(Request{1, &wire.StartRound{}}), "3 to 32")
	for _, style := range []style{idle, idle, skilled} {
		d.join(style)
	}
	for id := range wire.SeatID(5) {
		person := personIn(id + 1)
		person.Rating.Value += float64(id)
		d.do(SetPerson{id + 1, person})
	}
	d.styles[2], d.styles[3] = idle, reckless
	d.do(Request{1, &wire.StartRound{}})
	d.pass(stageBreak)
	expect.Equal(t, "who plays first", []bool{d.InPlay(1), d.InPlay(2), d.InPlay(3), d.InPlay(4), d.InPlay(5)}, []bool{true, true, true, true, false})
	if own, waiting := d.seenBy(1), d.seenBy(5); own.Others[0].Seat != 2 || own.Players != 2 || waiting.Phase != wire.InBracket || len(waiting.Others) != 4 {
		t.Fatalf("a player sees %+v, and the top seed %+v", own.Others, waiting.Others)
	}
	d.until(func() bool { return d.match(0).State == wire.Won })
	d.styles[2], d.styles[4] = reckless, idle
	d.until(func() bool {
		return d.match(3).State == wire.Running
	})
	d.styles[4] = reckless
	d.await(wire.Gathering)
	expect.Equal(t, "the order", seatsOf(d.seenBy(1).Podium), []wire.SeatID{5, 4, 3, 2, 1})
	expect.Equal(t, "the winner's points, wins and rounds", d.season["e"], [3]int{4, 4, 4})
}

func TestANoShowForfeitsOnceTheWaitIsUpAndIsNotWaitedForAgain(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Knockout, FirstTo: 1, SecondLife: true}, idle, idle, idle)
	d.do(Request{1, &wire.StartRound{}})
	d.do(Leave{3})
	d.pass(stageBreak + wire.NoShowWait - tick)
	expect.Equal(t, "the wait that is left", d.match(0).Waiting, tick)
	d.pass(tick)
	expect.Equal(t, "the match", d.match(0).State, wire.Forfeited)
	d.styles[2] = reckless
	d.until(func() bool { return d.match(1).State == wire.Won })
	d.pass(stageBreak)
	expect.Equal(t, "their second match", d.match(2).State, wire.Forfeited)
}

func TestTheHostAwardsAMatchOrHasItReplayed(t *testing.T) {
	d := knockoutOf(t, wire.Terms{FirstTo: 1}, idle, idle, idle)
	expect.Error(t, d.try(Request{2, &wire.AwardMatch{}}), "only the host")
	expect.Error(t, d.try(Request{1, &wire.AwardMatch{Match: 1}}), "players yet")
	expect.Error(t, d.try(Request{1, &wire.ReplayMatch{Match: 2}}), "no such match")
	d.do(Request{1, &wire.AwardMatch{Match: 0, Side: 1}})
	d.do(Request{1, &wire.AwardMatch{Match: 1, Side: 1}})
	expect.Equal(t, "the order", seatsOf(d.seenBy(1).Podium), []wire.SeatID{3, 1, 2})

	d.do(Request{1, &wire.ReplayMatch{Match: 0}})
	if view := d.seenBy(3); !d.InPlay(2) || d.match(1).State != wire.Pending || view.Own.SeriesWon != 0 || d.season["c"][0] != 0 {
		t.Errorf("after the replay the final is %+v, and its old winner has %v", d.match(1), d.season["c"])
	}
	d.do(Request{1, &wire.CancelKnockout{}})
	expect.Equal(t, "the room is waiting", d.phase == wire.Gathering && !d.InPlay(2) && d.Bracket(d.clock) == nil, true)
}

func TestARestartReplaysOnlyTheRoundInPlay(t *testing.T) {
	d := knockoutOf(t, wire.Terms{FirstTo: 2}, idle, idle, reckless)
	d.until(func() bool { return d.match(0).Sides[0].Wins == 1 && d.InPlay(3) })
	d.restart()
	d.pass(RestartHeld / 2)
	expect.Equal(t, "the match, while nobody is back", d.match(0).State, wire.Running)
	d.do(d.back(2))
	d.do(d.back(3))
	expect.Equal(t, "the score", d.seenBy(3).Others[0].Wins, 1)
	d.until(func() bool { return d.match(0).State == wire.Won })
	expect.Equal(t, "points, wins and rounds", d.season["b"], [3]int{0, 2, 2})
}

func TestAMatchInWhichNobodyPressesAKeyIsNotDrawnForEver(t *testing.T) {
	for _, nes := range []bool{false, true} {
		d := knockoutOf(t, wire.Terms{FirstTo: 2, NES: nes, Level: 15}, idle, idle, idle)
		d.until(func() bool { return d.match(0).State.Decided() })
		expect.Equal(t, "the match", d.match(0).State, wire.Forfeited)
		expect.Equal(t, "games recorded", len(d.recorded), 2)
	}
}

func TestAKnockoutOfAnEarlierSeasonCannotBeChanged(t *testing.T) {
	d := knockoutOf(t, wire.Terms{FirstTo: 1}, idle, idle, idle)
	d.do(Request{1, &wire.AwardMatch{Match: 0}})
	d.do(Request{1, &wire.AwardMatch{Match: 1}})
	d.do(SetLasting{store.Room{Name: "friday", Season: store.Season{Number: 2, Began: d.clock.Add(time.Minute)}}})
	expect.Error(t, d.try(Request{1, &wire.AwardMatch{Match: 1, Side: 1}}), "earlier season")
}
