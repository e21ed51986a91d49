package versus

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/play"
)

func (v *roomView) races() bool { return v.room.Terms.Contest == wire.Race }

// hasTrack reports whether a track is shown in place of the rivals' wells.
func (v *roomView) hasTrack() bool { return v.races() || v.scored() && v.room.Players > wire.MinSeats }

// laneOf returns a seat's lane, which is empty if it has none.
func (v *roomView) laneOf(seat wire.SeatID) wire.Standing {
	for _, lane := range v.room.Lanes {
		if lane.Seat == seat {
			return lane
		}
	}
	return wire.Standing{}
}

// withRaceTime adds a finishing time to a tenth of a second, with any handicap in it.
func withRaceTime(text arena.Text, lane *wire.Standing) arena.Text {
	total := lane.Time + lane.Penalty
	return text.Clock(total).Say(".").Number(int(total % time.Second / (time.Second / 10)))
}

// paintRace draws the figures of the well on show, and everyone's progress beside it.
func (v *roomView) paintRace(b arena.Brush, main *wire.Well) {
	s, goal := &v.room, game.Sprint.Goal().Lines
	f, shown := v.hud.Layout.Figures(b), v.laneOf(main.Seat)
	f.AddIn(&b.Theme.Gold, "PLACE", arena.Number(shown.Place).Say(" / ").Number(s.Players))
	f.Add("LINES", arena.Number(main.Snapshot.Lines).Say(" / ").Number(goal))
	f.Add("TIME", arena.Text{}.Clock(main.Snapshot.Time))
	f.Add("PIECES/S", arena.Text{}.Decimal(v.hud.Rates.Of(&main.Snapshot).PPS, 2))

	heading, ink, left := arena.Say("RACE TO ").Number(goal), &b.Theme.Dim, arena.Text{}
	if s.EndsIn > 0 {
		count, _ := play.Countdown(v.heardAt.Add(s.EndsIn), time.Second)
		left = arena.Number(count).Say(" s")
		heading, ink = left.Say(" LEFT"), &b.Theme.Gold
	}
	track := v.hud.Layout.Track(len(s.Lanes))
	if track.Lanes == 0 {
		f.Add("LEADER", arena.Number(v.leadingLines()))
		if s.EndsIn > 0 {
			f.AddIn(ink, "ENDS IN", left)
		}
		return
	}
	if main.Handicap > 0 {
		f.Add("HANDICAP", v.handicapNote(main.Handicap))
	}
	track.Heading(b, heading, ink)
	v.paintLanes(b, track, main)
}

func (v *roomView) leadingLines() (lines int) {
	for _, lane := range v.room.Lanes {
		lines = max(lines, lane.Lines)
	}
	return lines
}

// paintLanes keeps everyone in their own lane if all fit. Otherwise it shows the
// leaders in order, and the well on show last if it is not among them.
func (v *roomView) paintLanes(b arena.Brush, track arena.Track, main *wire.Well) {
	lanes := v.room.Lanes
	if track.Lanes == len(lanes) {
		for i := range lanes {
			v.paintLane(b, track, i, i, main)
		}
		return
	}
	row, mainShown := 0, false
	for place := 1; place <= len(lanes); place++ {
		for i := range lanes {
			isMain := lanes[i].Seat == main.Seat
			if lanes[i].Place == place && (row < track.Lanes-1 || row < track.Lanes && (isMain || mainShown)) {
				v.paintLane(b, track, row, i, main)
				row, mainShown = row+1, mainShown || isMain
			}
		}
	}
	track.Foot(b, arena.Say("+").Number(len(lanes)-row).Say(" more"))
}

func (v *roomView) paintLane(b arena.Brush, track arena.Track, row, number int, main *wire.Well) {
	t, standing := b.Theme, &v.room.Lanes[number]
	lane := arena.Lane{
		Name: arena.Say(standing.Name), Lines: standing.Lines, Goal: game.Sprint.Goal().Lines,
		Ink: &t.Text, Bar: &t.Pieces[lettering.Rainbow[number%len(lettering.Rainbow)]],
	}
	if standing.Seat == main.Seat {
		lane.Name, lane.Ink, lane.Lines = arena.Say("›").Say(standing.Name), &t.Gold, main.Snapshot.Lines
	}
	switch {
	case v.scored():
		v.scoreLane(b, &lane, standing)
	case standing.Finished:
		lane.Short = arena.Say("#").Number(standing.Place)
		lane.Figure, lane.Ink = withRaceTime(lane.Short.Say(" "), standing), &t.Good
	case standing.Out:
		lane.Figure, lane.Short, lane.Ink, lane.Bar = arena.Say("out"), arena.Say("out"), &t.Dim, &t.Frame
	default:
		lane.Figure, lane.Short = arena.Number(lane.Lines), arena.Number(lane.Lines)
	}
	track.Paint(b, row, &lane)
}
