package room

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func TestARestoredRoomGoesOnWithItsSeries(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Teams, FirstTo: 2, Garbage: 150}, idle, reckless, idle, idle)
	d.do(Request{1, &wire.Kick{Seat: 4}})
	d.do(Request{1, &wire.StepHandicap{Seat: 3}})
	d.playRound()
	d.do(Request{1, &wire.StartRound{}})
	d.pass(Countdown + tick)
	before := d.State()
	d.restart()
	expect.Equal(t, "the state", d.State(), before)
	expect.Error(t, d.try(d.back(4)), "removed you")
	for _, id := range []wire.SeatID{3, 2, 1} {
		d.do(d.back(id))
	}
	expect.Equal(t, "the host", d.host().id, 1)
	d.playRound()
	expect.Equal(t, "the podium", seatsOf(d.seenBy(1).Podium), []wire.SeatID{1, 3, 2})
	expect.Equal(t, "the season", d.season, map[string][3]int{"a": {2, 2, 2}, "b": {0, 0, 2}, "c": {2, 2, 2}})

	d.restart()
	d.pass(RestartHeld)
	expect.Equal(t, "the state once nobody has come back", d.State() == nil, true)
}

func TestALastingRoomBelongsToItsOwnerWhoeverComesFirst(t *testing.T) {
	d := with(t, wire.Custom)
	d.do(SetLasting{store.Room{Name: "friday", Owner: store.Member{Player: 3}}})
	d.join(idle)
	d.join(idle)
	expect.Error(t, d.try(Request{1, &wire.HandOver{Seat: 2}}), "owner")
	effects, _ := d.Step(d.clock, Request{1, &wire.StepOption{Name: "rules"}})
	expect.Equal(t, "the effects of a stand-in's change", effects, []Effect{Changed{}})
	d.join(idle)
	d.do(Request{3, &wire.HandOver{Seat: 2}})
	expect.Error(t, d.try(Request{2, &wire.Kick{Seat: 3}}), "the room is theirs")
}

func TestGarbageIsMultipliedAndGrows(t *testing.T) {
	terms := wire.Terms{Garbage: 50, GrowAfter: 60}
	for at, want := range map[time.Duration]int{0: 4, 60 * time.Second: 4, 90 * time.Second: 8, 120 * time.Second: 12} {
		d := hosting(t, terms, idle, idle)
		d.do(Request{1, &wire.StartRound{}})
		d.clock = d.RoundStart().Add(at)
		played := &Played{Seat: 1, Deal: d.games[1].Number}
		played.Frame.Capture(d.games[1].stage)
		for sent := 1; sent <= 8; sent++ {
			played.Frame.Snapshot.Time, played.Frame.Snapshot.Sent = at, sent
			d.do(played)
		}
		rows := 0
		for _, attack := range d.games[2].garbage {
			rows += attack.Rows
		}
		expect.Equal(t, "rows delivered of 8, after "+at.String(), rows, want)
	}
}

func TestARoomsGamesStartAtItsSpeed(t *testing.T) {
	d := hosting(t, wire.Terms{Level: 12}, idle, idle)
	d.do(Request{1, &wire.StartRound{}})
	expect.Equal(t, "the level", d.seenBy(1).Own.Snapshot.Level, 12)
}

func TestARaceThatARestartCutsShortIsNotCounted(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Race, FirstTo: 1}, idle, skilled)
	before := d.State()
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(2).Won })
	expect.Equal(t, "the state while the others race on", d.State(), before)
}

func TestSpectatorsStayOffAcrossARestart(t *testing.T) {
	d := with(t, wire.Custom, idle, idle)
	private := personIn(2)
	private.Private = true
	d.do(SetPerson{2, private})
	d.restart()
	_, shown := d.Roster(d.clock, true)
	expect.Equal(t, "players whom an outsider sees", len(shown), 1)
}

func TestARoomsNewOwnerIsNoLongerBarredFromIt(t *testing.T) {
	d := with(t, wire.Custom, idle, idle)
	d.do(Request{1, &wire.Kick{Seat: 2}})
	d.do(SetLasting{store.Room{Name: "friday", Owner: store.Member{Player: 2}}})
	d.do(d.back(2))
	expect.Equal(t, "the host", d.host().id, 2)
}
