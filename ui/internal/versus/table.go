package versus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// tableFrame is the rows of a table besides its players: its border and its headings.
const tableFrame = 3

// roomyTable is the width from which a table has its long headings.
const roomyTable = 70

// mostPips is the longest series whose wins are drawn as well as counted.
const mostPips = 5

// A column is one figure of a table, with a long heading and a short one.
type column struct {
	long, short string
	figure      func(*wire.Standing) string
	merit       func(*wire.Standing) float64 // picks out the best of the round; nil for none
}

func countColumn(long, short string, count func(*wire.Standing) int) column {
	return column{long, short, func(s *wire.Standing) string { return strconv.Itoa(count(s)) }, func(s *wire.Standing) float64 { return float64(count(s)) }}
}

func paceOf(s *wire.Standing) float64 { return typeset.PerSecond(s.Pieces, s.Time) }

// columnsOf leaves out what a kind of round does not have.
func columnsOf(room *wire.Room, narrow bool) []column {
	lasted := column{long: "TIME", short: "TIME", figure: func(s *wire.Standing) string { return arena.Text{}.Clock(s.Time).String() }}
	pace := column{"PIECES/S", "P/S", func(s *wire.Standing) string { return typeset.Pace(s.Pieces, s.Time) }, paceOf}
	if narrow {
		pace.figure = func(s *wire.Standing) string { return fmt.Sprintf("%.1f", paceOf(s)) }
	}
	attack := countColumn("ATTACK", "ATK", func(s *wire.Standing) int { return s.Attack })
	knockouts := countColumn("KNOCKOUTS", "KO", func(s *wire.Standing) int { return s.Knockouts })
	lines := countColumn("LINES", "LN", func(s *wire.Standing) int { return s.Lines })
	wins := countColumn("WINS", "W", func(s *wire.Standing) int { return s.Wins })
	if toWin := max(room.RoundsToWin, room.Terms.FirstTo); !narrow && toWin > 0 && toWin <= mostPips {
		wins.figure = func(s *wire.Standing) string {
			return strings.Repeat("●", min(s.Wins, mostPips)) + strings.Repeat("○", max(toWin-s.Wins, 0)) + fmt.Sprint(" ", s.Wins)
		}
	}
	if room.TableContest == wire.Knockout {
		wins = countColumn("MATCHES WON", "W", func(s *wire.Standing) int { return s.Wins })
	}
	switch {
	case room.TableScored:
		rate := countColumn("TETRIS RATE", "TRT", (*wire.Standing).TetrisRate)
		rate.figure = func(s *wire.Standing) string { return fmt.Sprint(s.TetrisRate(), "%") }
		return []column{countColumn("SCORE", "SCORE", func(s *wire.Standing) int { return s.Score }), lines, rate, wins}
	case room.TableContest == wire.Knockout:
		return []column{lasted, attack, pace, wins}
	case room.TableContest == wire.Race && len(room.Podium) > 0:
		return []column{lasted, lines, pace, wins}
	case room.TableContest == wire.Race:
		lasted.figure, lines.merit = func(s *wire.Standing) string { return finishOf(s, narrow) }, nil
		return []column{lasted, lines, pace, wins}
	case room.Format == wire.Royale:
		return []column{lasted, attack, pace, knockouts}
	case room.PlaysMatches() && narrow:
		return []column{lasted, attack, pace, wins}
	case room.PlaysMatches():
		return []column{lasted, attack, pace, lines, wins}
	default:
		return []column{lasted, attack, pace, knockouts, wins}
	}
}

// finishOf writes a racer's time, with any handicap in it.
func finishOf(s *wire.Standing, narrow bool) string {
	switch {
	case s.Out:
		return "out"
	case !s.Finished:
		return "–"
	case narrow:
		return withRaceTime(arena.Text{}, s).String()
	case s.Penalty > 0:
		return fmt.Sprintf("(+%.0fs) %s", s.Penalty.Seconds(), catalog.Stopwatch(s.Time+s.Penalty))
	default:
		return catalog.Stopwatch(s.Time)
	}
}

// standings returns the table of the series once it has been won, and until then of the last round.
func (v *roomView) standings() []wire.Standing {
	if len(v.room.Podium) > 0 {
		return v.room.Podium
	}
	return v.room.Table
}

// standingsInView returns the part of the table to show. The player's own takes
// the last row while it is further down.
func (v *roomView) standingsInView(rows int) []*wire.Standing {
	table, offset := v.standings(), &v.tableOffset
	*offset = max(min(*offset, len(table)-rows), 0)
	var shown []*wire.Standing
	for i := *offset; i < len(table); i++ {
		if len(shown) < rows {
			shown = append(shown, &table[i])
		} else if table[i].Seat == v.room.Own.Seat {
			shown[rows-1] = &table[i]
		}
	}
	return shown
}

// table draws the round in a box with so many rows for players.
func (v *roomView) table(title string, width, rows int) []string {
	t, room, narrow, shown := v.app.Theme, &v.room, width < roomyTable, v.standingsInView(rows)
	gap, margin, heading := 3, 1, "PLACE"
	if narrow {
		gap, margin, heading = 1, min(width-shell.MinWidth, 1), " #"
	}
	figures := make([]string, 1+len(shown))
	for _, c := range columnsOf(room, narrow) {
		cells := v.cells(c, shown, narrow)
		widest := theme.Width(slices.MaxFunc(cells, func(a, b string) int { return theme.Width(a) - theme.Width(b) }))
		for i, cell := range cells {
			figures[i] += typeset.Spread(widest+gap, "", cell)
		}
	}
	nameWidth := width - 3 - margin - theme.Width(figures[0])
	text := []string{" " + typeset.Pad(nameWidth, t.Dim.Render(heading+" NAME")) + figures[0]}
	for i, standing := range shown {
		place := placeInk(t, standing).Render(typeset.Spread(len(heading), "", placeOf(standing, narrow)))
		ink, mark := teamInk(t, standing.Team), " "
		if standing.Seat == room.Own.Seat {
			ink, mark = &t.Gold, t.Gold.Render("›")
		}
		text = append(text, mark+typeset.Pad(nameWidth, t.Truncate(place+" "+ink.Render(standing.Name), max(nameWidth, 1)))+figures[i+1])
	}
	if hidden := len(v.standings()) - len(shown); hidden > 0 {
		title += t.Spell(fmt.Sprint(" · ", hidden, " more: ↑ ↓"))
	}
	return typeset.SplitLines(t.Box(title, width, len(shown)+tableFrame, text...))
}

// placeOf writes a player's place or, in a round of teams, their team.
func placeOf(s *wire.Standing, narrow bool) string {
	switch {
	case s.Team != wire.NoTeam && narrow:
		return teamTitles[s.Team][:1]
	case s.Team != wire.NoTeam:
		return s.Team.String()
	case s.Place == 0:
		return "–"
	case narrow:
		return strconv.Itoa(s.Place)
	default:
		return humanize.Ordinal(s.Place)
	}
}

// placeInk gives the first three places the colours of their steps on the podium.
func placeInk(t *theme.Theme, s *wire.Standing) *theme.Ink {
	if s.Team == wire.NoTeam && s.Place > 0 && s.Place <= len(stepColours) {
		return &t.Pieces[stepColours[s.Place-1]]
	}
	return teamInk(t, s.Team)
}

// cells returns a column's heading, and then its figures.
func (v *roomView) cells(c column, shown []*wire.Standing, narrow bool) []string {
	t, best := v.app.Theme, 0.0
	cells := []string{t.Dim.Render(c.long)}
	if narrow {
		cells[0] = t.Dim.Render(c.short)
	}
	for i := range v.standings() {
		if c.merit != nil {
			best = max(best, c.merit(&v.standings()[i]))
		}
	}
	for _, standing := range shown {
		ink := &t.Text
		if best > 0 && c.merit(standing) == best {
			ink = &t.Good
		}
		cells = append(cells, ink.Render(c.figure(standing)))
	}
	return cells
}
