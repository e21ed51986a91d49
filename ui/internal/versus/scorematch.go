package versus

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
)

// scored reports whether the room's rounds are score matches.
func (v *roomView) scored() bool { return v.room.Terms.NES }

// paintScoreMatch draws the figures of the well on show, and beside it the one
// rival's well or everyone's scores.
func (v *roomView) paintScoreMatch(b arena.Brush, main *wire.Well) {
	s, f := &v.room, v.hud.Layout.Figures(b)
	addScoreAndLead(b, &f, main)
	addProgress(&f, &main.Snapshot)
	if s.Players == wire.MinSeats {
		v.addWins(&f, main, s.Others)
		v.paintRivals(b, main, s.Others)
		return
	}
	f.AddIn(&b.Theme.Gold, "PLACE", arena.Number(v.laneOf(main.Seat).Place).Say(" / ").Number(s.Players))
	if track := v.hud.Layout.Track(len(s.Lanes)); track.Lanes > 0 {
		track.Heading(b, arena.Say("SCORES"), &b.Theme.Dim)
		v.paintLanes(b, track, main)
	}
}

// addScoreAndLead adds three figures: the score, and the lead in points and in tetrises.
func addScoreAndLead(b arena.Brush, f *arena.Figures, w *wire.Well) {
	f.Add("SCORE", arena.Number(w.Snapshot.Score))
	label, sign, ink := "LEAD", arena.Text{}, &b.Theme.Strong
	switch {
	case w.Lead.Points > 0:
		sign, ink = arena.Say("+"), &b.Theme.Good
	case w.Lead.Points < 0:
		label, ink = "BEHIND", &b.Theme.Bad
	}
	points, tetrises := arena.Say("–"), arena.Say("–")
	if gap := max(w.Lead.Points, -w.Lead.Points); w.Lead.PerTetris > 0 {
		points, tetrises = sign.Number(gap), sign.Decimal(float64(gap)/float64(w.Lead.PerTetris), 2)
	}
	f.AddIn(ink, label, points)
	f.AddIn(ink, f.Label("IN TETRISES", "TETRISES"), tetrises)
}

// addProgress adds two figures: the lines with the level, and the tetris rate.
func addProgress(f *arena.Figures, s *game.Snapshot) {
	f.Add(f.Label("LINES LEVEL", "LINES LV"), arena.Number(s.Lines).Say("  L").Number(s.Level))
	play.AddTetrisRate(f, s)
}

// scoreLane shows a score as a share of the highest.
func (v *roomView) scoreLane(b arena.Brush, lane *arena.Lane, standing *wire.Standing) {
	lane.Lines, lane.Goal = standing.Score, 1
	for i := range v.room.Lanes {
		lane.Goal = max(lane.Goal, v.room.Lanes[i].Score)
	}
	lane.Figure, lane.Short = arena.Number(standing.Score), arena.Number(standing.Score)
	if standing.Score >= 1000 {
		lane.Short = arena.Number(standing.Score / 1000).Say("k")
	}
	if standing.Out {
		lane.Figure, lane.Ink, lane.Bar = arena.Say("out  ").Number(standing.Score), &b.Theme.Dim, &b.Theme.Frame
	}
}

// paintScoreBanner is for the large well once its game, or the round, has ended.
func (v *roomView) paintScoreBanner(b arena.Brush, w *wire.Well, own bool) {
	s, t, well, say, lane := &v.room, b.Theme, v.hud.Layout.Well, arena.Say, v.laneOf(w.Seat)
	points := arena.Number(lane.Score).Say(" points")
	switch {
	case s.Phase == wire.Playing && lane.Place == 1:
		well.Banner(b, &t.Gold, say("TOPPED OUT"), points, say("in the lead"))
	case s.Phase == wire.Playing:
		well.Banner(b, &t.Bad, say("TOPPED OUT"), points)
	case own && s.Won:
		well.Banner(b, &t.Good, say("★ YOU WIN ★"), points)
	default:
		well.Banner(b, &t.Gold, say("ROUND OVER"), points, arena.Text{}, say("the winner is"), say(s.Winner))
	}
}
