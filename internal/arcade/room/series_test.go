package room

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func seatsOf(lines []wire.Standing) (seats []wire.SeatID) {
	for _, line := range lines {
		seats = append(seats, line.Seat)
	}
	return seats
}

func TestASeriesEndsInAPodiumAndTheNextStartsAfresh(t *testing.T) {
	d := hosting(t, wire.Terms{FirstTo: 2}, reckless, idle, reckless)
	d.playRound()
	d.styles[2], d.styles[3] = reckless, idle
	d.playRound()
	if view := d.seenBy(1); view.Podium != nil || view.Table[0].Seat != 3 || view.Table[0].Wins != 1 || view.Table[2].Pieces == 0 {
		t.Fatalf("after a round each, the podium is %v and the table %v", view.Podium, view.Table)
	}
	d.playRound()
	expect.Equal(t, "the podium", seatsOf(d.seenBy(1).Podium), []wire.SeatID{3, 2, 1})
	expect.Equal(t, "rounds recorded", len(d.recorded), 9)
	expect.Equal(t, "the champion's wins", d.seenBy(3).Own.Wins, 2)

	d.do(Request{1, &wire.StartRound{}})
	if view := d.seenBy(3); view.Own.Wins != 0 || view.Own.SeriesWon != 1 || view.Podium != nil || view.Table != nil {
		t.Errorf("the next series began with %d wins, %d series won and the podium %v", view.Own.Wins, view.Own.SeriesWon, view.Podium)
	}
}

func TestWinsTeamAndRoleOutlastAnyAbsence(t *testing.T) {
	for name, goAway := range map[string]Input{"a drop": Drop{1}, "leaving": Leave{1}} {
		t.Run(name, func(t *testing.T) {
			d := hosting(t, wire.Terms{Contest: wire.Teams}, idle, reckless, idle)
			d.do(Request{1, &wire.SwitchTeam{Seat: 1}})
			d.do(Request{1, &wire.SwitchTeam{Seat: 2}})
			d.styles[3] = reckless
			d.playRound()
			d.do(goAway)
			expect.Equal(t, "the next in line stands in", d.seenBy(2).Own.Host, true)
			d.pass(time.Hour)
			expect.Equal(t, "the priority", d.RejoinPriority(1), Kept)
			expect.Error(t, d.try(Request{2, &wire.StartRound{}}), "blue team has nobody")

			for range wire.UsualSeats {
				d.do(Request{2, &wire.StepOption{Name: "seats", Back: true}})
			}
			expect.Error(t, d.try(d.back(1)), "full")
			d.do(Request{2, &wire.StepOption{Name: "seats"}})
			d.do(d.back(1))
			if own := d.seenBy(1).Own; own.Wins != 1 || own.Team != wire.Blue || !own.Host || d.seenBy(2).Own.Host {
				t.Errorf("they came back with %d wins, in team %s, as host: %v", own.Wins, own.Team, own.Host)
			}
		})
	}
}

func TestARoomKeepsOnlySoManySeats(t *testing.T) {
	d := with(t, wire.Custom, idle)
	for range maxAbsent + 1 {
		d.join(idle)
		d.do(Leave{d.lastSeat})
	}
	expect.Equal(t, "the priorities of the first two to go", [2]RejoinPriority{d.RejoinPriority(2), d.RejoinPriority(3)}, [2]RejoinPriority{NothingToRejoin, Kept})
	d.do(Leave{1})
	expect.Equal(t, "a priority once the room has closed", d.RejoinPriority(3), NothingToRejoin)
}

func TestTheHostsPowers(t *testing.T) {
	d := with(t, wire.Custom, idle, idle, idle)
	for _, input := range []Input{Request{2, &wire.StepOption{Name: "format"}}, Request{2, &wire.StepHandicap{Seat: 2}}, Request{2, &wire.Kick{Seat: 3}}, Request{2, &wire.HandOver{Seat: 2}}} {
		expect.Error(t, d.try(input), "only the host")
	}
	d.do(Request{1, &wire.StepOption{Name: "format"}})
	expect.Error(t, d.try(Request{2, &wire.SwitchTeam{Seat: 3}}), "only the host")
	d.do(Request{1, &wire.Kick{Seat: 3}})
	expect.Error(t, d.try(d.back(3)), "removed you")
	d.do(Request{1, &wire.HandOver{Seat: 2}})
	expect.Error(t, d.try(Request{1, &wire.StartRound{}}), "only the host")
	d.do(Drop{2})
	expect.Error(t, d.try(Request{1, &wire.Kick{Seat: 2}}), "the room is theirs")
}

func TestARoundStartsOnceAllWhoPlayAreReady(t *testing.T) {
	d := with(t, wire.Custom, idle, idle, idle)
	d.do(Request{1, &wire.ToggleReady{}})
	d.do(Request{2, &wire.ToggleReady{}})
	expect.Equal(t, "the phase while one is not", d.phase, wire.Gathering)
	d.do(Request{3, &wire.ToggleSittingOut{}})
	if view := d.seenBy(3); view.Phase != wire.Playing || view.Players != 2 || view.Own.Dealt || len(view.Others) != 2 {
		t.Errorf("in phase %d, %d are playing", view.Phase, view.Players)
	}
}

func TestARaceIsWonAtOnceAndRunsOnForTheRest(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Race}, idle, skilled, reckless)
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(2).Won })
	view := d.seenBy(1)
	if view.Phase != wire.Playing || view.EndsIn < raceOnFor-time.Second || view.Lanes[1].Lines < 40 || view.Own.Snapshot.Received > 0 {
		t.Fatalf("in phase %d, with %v to go: %+v", view.Phase, view.EndsIn, view.Lanes)
	}
	d.pass(raceOnFor + tick)
	expect.Equal(t, "the order", seatsOf(d.seenBy(1).Table), []wire.SeatID{2, 1, 3})
	expect.Equal(t, "the winner's wins", d.seenBy(2).Own.Wins, 1)
}

func TestAHandicapDecidesALevelRace(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Race}, skilled, skilled)
	d.do(Request{1, &wire.StepHandicap{Seat: 1}})
	d.playRound()
	if table := d.seenBy(1).Table; table[0].Seat != 2 || table[1].Time != table[0].Time || table[1].Penalty != 15*time.Second || table[1].Wins != 0 {
		t.Errorf("the table: %+v", table)
	}
}

func TestATileKeepsItsPlaceWhileItsPlayerIsIn(t *testing.T) {
	d := with(t, wire.Custom, slices.Repeat([]style{skilled}, 8)...)
	d.do(Request{1, &wire.StartRound{}})
	var view wire.Room
	var before [6]wire.SeatID
	for changes := 0; changes == 0; d.pass(tick) {
		if d.clock.Sub(d.RoundStart()) > 20*time.Second {
			d.styles[before[2]] = reckless
		}
		d.View(d.clock, Viewpoint{Seat: 1, Others: len(before)}, &view)
		for i, tile := range view.Others {
			if was := before[i]; was != 0 && was != tile.Seat {
				if changes++; d.InPlay(was) || !d.InPlay(tile.Seat) {
					t.Fatalf("seat %d gave its tile up to seat %d", was, tile.Seat)
				}
			}
			before[i] = view.Others[i].Seat
		}
	}
}

func TestASurgeArrivesAsSeveralAttacks(t *testing.T) {
	d := hosting(t, wire.Terms{Rules: game.League}, idle, idle)
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.clock.After(d.RoundStart()) })
	played := &Played{Seat: 1, Deal: d.games[1].Number}
	played.Frame.Capture(d.games[1].stage)
	played.Frame.Snapshot.Sent, played.Frame.Snapshot.Last.Sent = 4+6, [5]int{2, 2, 1, 1} // after a quad that no frame showed
	d.do(played)
	var rows []int
	for _, attack := range d.games[2].garbage {
		rows = append(rows, attack.Rows)
	}
	expect.Equal(t, "the attacks", rows, []int{4, 2, 2, 1, 1})
}

func TestAGuestWhoLeavesKeepsTheirPlaceOnThePodium(t *testing.T) {
	d := hosting(t, wire.Terms{Contest: wire.Race, FirstTo: 1}, idle, idle)
	d.styles[3] = skilled
	d.do(Join{Person{Name: "guest", Guest: true}})
	d.do(Request{1, &wire.StartRound{}})
	d.until(func() bool { return d.seenBy(3).Won })
	d.do(Leave{3})
	d.await(wire.Gathering)
	expect.Equal(t, "the podium", seatsOf(d.seenBy(1).Podium), []wire.SeatID{3, 1, 2})
}
