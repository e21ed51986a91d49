package room

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestOnlyTheHostRunsARoomAndOnlyBetweenRounds(t *testing.T) {
	d := with(t, wire.Custom, idle)
	expect.Error(t, d.try(Request{1, &wire.StartRound{}}), "two players")
	expect.Error(t, d.try(Request{1, &wire.RemoveBot{}}), "no bot")
	d.join(idle)
	expect.Error(t, d.try(Request{2, &wire.StartRound{}}), "only the host")
	busy := errors.New("busy")
	expect.Error(t, d.try(AddBot{By: 2, Level: 1, Unavailable: busy}), "only the host")
	expect.Error(t, d.try(AddBot{By: 1, Level: 1, Unavailable: busy}), "busy")
	for range wire.MaxSeats - 2 {
		d.do(AddBot{By: 1, Level: 1})
	}
	expect.Error(t, d.try(AddBot{By: 1, Level: 1}), "at most")
	expect.Error(t, d.try(Join{}), "full")
	d.do(Request{1, &wire.StepOption{Name: "seats"}})
	expect.Equal(t, "seats", d.seenBy(1).Capacity, wire.MaxSeats)
	d.do(Leave{1})
	d.do(Request{2, &wire.StartRound{}})
	expect.Error(t, d.try(Request{2, &wire.RemoveBot{}}), "wait")
	d.do(Leave{2})
	expect.Equal(t, "seats once the last person has left", len(d.seats), 0)
}

func TestNobodyWaitsLongForBotsToFinishARound(t *testing.T) {
	d := with(t, wire.Custom, reckless)
	for range 3 {
		d.do(AddBot{By: 1, Level: 1})
	}
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return !d.InPlay(1) })
	d.pass(botsAloneFor + time.Second)
	if view := d.seenBy(1); view.Phase != wire.Between || view.Table[0].Place != 1 || view.Table[2].Place != 3 || view.Table[3].Seat != 1 || !d.announced("lowest stack") {
		t.Errorf("phase %d, with news %v", view.Phase, view.News)
	}
	d.await(wire.Gathering)
	expect.Equal(t, "seats for the next round", d.seenBy(1).Seats, 4)

	d.do(Request{1, &wire.StartRound{}})
	expect.Error(t, d.try(Request{1, &wire.StartRound{}}), "wait")
	d.until(func() bool { return !d.InPlay(1) })
	d.do(Request{1, &wire.StartRound{}})
	d.pass(2 * botsAloneFor)
	if view := d.seenBy(1); view.Phase != wire.Gathering || view.Winner != "" {
		t.Errorf("after the host ended it, the phase is %d and the winner %q", view.Phase, view.Winner)
	}
}

// hits sends many attacks from a seat, and lists the seats that they reach.
func (d *driver) hits(from wire.SeatID) (reached []wire.SeatID) {
	for range 50 {
		d.attack(d.find(from), 1)
	}
	for _, s := range d.seats {
		if len(s.attacks) > 0 {
			reached = append(reached, s.id)
		}
		s.attacks = nil
	}
	return reached
}

func TestTargeting(t *testing.T) {
	d := with(t, wire.Custom, idle, idle, idle, idle)
	d.do(Request{1, &wire.StartRound{}})
	d.pass(Countdown)
	expect.Equal(t, "at random", d.hits(1), []wire.SeatID{2, 3, 4})

	d.find(2).target, d.find(3).target, d.find(4).target = d.find(4), d.find(1), d.find(2)
	d.do(Request{1, &wire.CycleTargeting{}})
	expect.Equal(t, "at attackers", d.hits(1), []wire.SeatID{3})

	d.styles[4] = reckless
	d.do(Request{1, &wire.CycleTargeting{}})
	d.pass(4 * tick)
	expect.Equal(t, "at the weakest", d.hits(1), []wire.SeatID{4})
	if others := d.seenBy(1).Others; !others[2].Target || !others[1].Attacker {
		t.Error("the target and the attacker are not marked")
	}

	d.until(func() bool { return !d.InPlay(4) })
	expect.Equal(t, "knockouts", d.seenBy(1).Own.Knockouts, 1)
	d.do(Request{1, &wire.CycleTargeting{}})
	expect.Equal(t, "at random among the living", d.hits(1), []wire.SeatID{2, 3})
}

func TestASideIsNeverAttackedFromWithinAndWinsTogether(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Teams}, reckless, idle, idle, idle)
	d.do(Request{2, &wire.SwitchTeam{Seat: 2}})
	d.do(Request{1, &wire.SwitchTeam{Seat: 3}})
	d.do(Request{1, &wire.StartRound{}})
	expect.Equal(t, "whom the first seat attacks", d.hits(1), []wire.SeatID{3, 4})
	d.until(func() bool { return !d.InPlay(1) })
	d.styles[3], d.styles[4] = reckless, reckless
	d.await(wire.Between)
	for id, won := range map[wire.SeatID]bool{1: true, 2: true, 3: false, 4: false} {
		if view := d.seenBy(id); view.Won != won || view.Own.Wins == 1 != won || view.Own.Place == 1 != won {
			t.Errorf("seat %d won: %v, with %d wins, in place %d", id, view.Won, view.Own.Wins, view.Own.Place)
		}
	}
}

func TestReadingARoomChangesNothing(t *testing.T) {
	course := func(watched bool) *wire.Room {
		d := with(t, wire.Custom, skilled, skilled, skilled, skilled, skilled)
		for _, id := range []wire.SeatID{1, 2, 2, 3} {
			d.do(Request{id, &wire.CycleTargeting{}})
		}
		d.do(Request{1, &wire.StartRound{}})
		var view wire.Room
		for range 600 {
			d.pass(tick)
			for _, s := range d.seats {
				if watched {
					d.View(d.clock, Viewpoint{Seat: s.id, Others: 2, Outsider: true}, &view)
				}
			}
		}
		return d.seenBy(1)
	}
	alone := course(false)
	if alone.Own.Snapshot.Received == 0 {
		t.Fatal("no attack was made")
	}
	expect.Equal(t, "the watched room", course(true), alone)
}

func TestAViewerSeesNeitherAPrivateWellNorTheCode(t *testing.T) {
	d := with(t, wire.Custom, skilled, skilled)
	d.do(SetPerson{2, Person{Name: "b", Private: true}})
	d.do(Request{1, &wire.StartRound{}})
	d.pass(Countdown + 2*time.Second)
	var view wire.Room
	d.View(d.clock, Viewpoint{Seat: 1, Others: 1, Outsider: true}, &view)
	if hidden := view.Others[0]; view.Code != "" || view.Own.Snapshot.Pieces == 0 || !hidden.Hidden || hidden.Snapshot.Field.Top() != 0 {
		t.Errorf("code %q, %d pieces of the watched seat, and a hidden stack of %d", view.Code, view.Own.Snapshot.Pieces, hidden.Snapshot.Field.Top())
	}
	expect.Equal(t, "hidden from an opponent", d.seenBy(1).Others[0].Hidden, false)
}

// rows says what has become of the garbage of a round.
type rows struct{ sent, cancelled, risen, waiting, lost, withheld int }

func (d *driver) countRows() (n rows) {
	for _, s := range d.round.players {
		stats := s.frame.Snapshot.Stats
		n.sent, n.cancelled, n.risen = n.sent+stats.Sent, n.cancelled+stats.Cancelled, n.risen+stats.Risen
		n.withheld += stats.Sent * (100 - s.roundHandicap.Percent()) / 100
		pending := stats.Waiting() + s.overflow
		for _, attack := range s.attacks {
			pending += attack.rows
		}
		if s.alive {
			n.waiting += pending
		} else {
			n.lost += pending
		}
	}
	return n
}

func TestEveryRowSentIsCancelledRisenWaitingWithheldOrLost(t *testing.T) {
	expect.Slow(t)
	for _, contest := range []wire.Contest{wire.Survival, wire.Teams} {
		for _, rules := range []game.Rules{game.Guideline, game.League} {
			t.Run(contest.String()+" "+rules.String(), func(t *testing.T) {
				t.Parallel()
				checkRowsSent(t, wire.Terms{Contest: contest, Rules: rules})
			})
		}
	}
}

func checkRowsSent(t *testing.T, terms wire.Terms) {
	t.Helper()
	var most rows
	for seed := range uint64(4) {
		d, random := newDriver(t, wire.Custom, seed), rand.New(rand.NewPCG(seed, 1))
		for _, style := range []style{skilled, skilled, skilled, idle} {
			d.join(style)
		}
		for range 2 * seed {
			d.do(AddBot{By: 1, Level: bot.Level(2 + random.IntN(3))})
		}
		d.do(Open{Terms: terms})
		for range seed {
			d.do(Request{1, &wire.StepHandicap{Seat: 2}})
		}
		d.do(Request{1, &wire.StartRound{}})
		for range 700 {
			switch id := wire.SeatID(1 + random.IntN(3)); random.IntN(40) {
			case 0:
				d.do(Request{id, &wire.CycleTargeting{}})
			case 1:
				d.do(Drop{id})
			case 2, 3, 4: // a return, or a takeover
				d.do(d.back(id))
			}
			d.pass(tick)
			n := d.countRows()
			if n.sent != n.cancelled+n.risen+n.waiting+n.lost+n.withheld {
				t.Fatalf("seed %d: %+v", seed, n)
			}
			for _, s := range d.round.players {
				if s.frame.Snapshot.Rules != terms.Rules || s.lastHitBy != nil && s.lastHitBy.side == s.side {
					t.Fatalf("seed %d: %s plays by %s rules, and was hit by %+v", seed, s.Name, s.frame.Snapshot.Rules, s.lastHitBy)
				}
			}
			most = rows{max(most.sent, n.sent), max(most.cancelled, n.cancelled), max(most.risen, n.risen), max(most.waiting, n.waiting), max(most.lost, n.lost), max(most.withheld, n.withheld)}
		}
	}
	if min(most.cancelled, most.risen, most.waiting, most.lost, most.withheld) == 0 {
		t.Errorf("some fate never came up: %+v", most)
	}
}

func TestAttacksBeyondTheLimitLoseNoRows(t *testing.T) {
	d := with(t, wire.Duel, idle, idle)
	for range 3 * maxAttacks {
		d.attack(d.find(1), 1)
	}
	expect.Equal(t, "attacks on their way", len(d.find(2).attacks), maxAttacks)
	d.do(d.back(2))
	d.pass(Countdown + 2*tick)
	expect.Equal(t, "rows received", d.seenBy(2).Own.Snapshot.Received, 3*maxAttacks)
}

func TestAWholeRoyale(t *testing.T) {
	expect.Slow(t)
	d := with(t, wire.Royale, skilled)
	joined := d.clock
	d.pass(5 * time.Second)
	d.join(idle)
	expect.Equal(t, "the wait that is left", d.seenBy(2).GathersFor, 5*time.Second)
	d.await(wire.Playing)
	if players := d.seenBy(1).Players; players != wire.MaxSeats || d.RoundStart().Sub(joined) != 10*time.Second+Countdown {
		t.Fatalf("%d players start after %v", players, d.RoundStart().Sub(joined))
	}

	d.await(wire.Over)
	view := d.seenBy(1)
	var places []int
	knockouts := 0
	for _, well := range append(view.Others, view.Own) {
		places = append(places, well.Place)
		knockouts += well.Knockouts
		expect.Equal(t, well.Name+" is labelled as a bot", strings.HasPrefix(well.Name, "bot-"), well.Level != 0)
		expect.Equal(t, well.Name+" is the winner", well.Name == view.Winner, well.Place == 1)
	}
	if len(d.recorded) != 2 || len(view.Table) != wire.MaxSeats || view.Table[0].Name != view.Winner {
		t.Errorf("%d rounds were recorded, and the table has %d lines", len(d.recorded), len(view.Table))
	}
	slices.Sort(places)
	if len(slices.Compact(places)) != wire.MaxSeats || places[0] != 1 || places[wire.MaxSeats-1] != wire.MaxSeats {
		t.Errorf("places: %v", places)
	}
	if seated := wire.MaxSeats - d.spareBots; knockouts < wire.MaxSeats/2 || knockouts > wire.MaxSeats || seated > 1 {
		t.Errorf("%d knockouts, and %d bots still seated", knockouts, seated)
	}
}

func TestARoyaleStartsEarlyOnceAllWhoStayAreReady(t *testing.T) {
	d := with(t, wire.Royale, idle, idle)
	d.do(Request{1, &wire.Ready{}})
	expect.Equal(t, "the phase", d.phase, wire.Gathering)
	d.do(Leave{2})
	expect.Equal(t, "the phase", d.phase, wire.Playing)
	d.do(Leave{1})
	expect.Equal(t, "bots given back", d.spareBots, wire.MaxSeats)
}

func TestARoyaleOfOneWaitsForABot(t *testing.T) {
	d := with(t, wire.Royale, idle)
	d.spareBots = 0
	d.do(Request{1, &wire.Ready{}})
	expect.Equal(t, "it waits, and says why", d.phase == wire.Gathering && d.announced("busy"), true)
	d.spareBots = 1
	d.await(wire.Playing)
	expect.Equal(t, "players", d.seenBy(1).Players, 2)
}
