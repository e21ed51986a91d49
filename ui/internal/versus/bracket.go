package versus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A column of a bracket has a name, and after it a score and the lines to the next column.
const (
	leastNameColumn, mostNameColumn = 10, 19
	afterName                       = len(" 0 -+- ")
)

// A slot is one side of one of a bracket's matches.
type slot struct{ match, side int }

// currentMatch returns the first match that is still to be decided, or else the last.
// If the seat has such a match, it is that one.
func currentMatch(b *wire.Bracket, seat wire.SeatID) int {
	current := len(b.Matches) - 1
	for i, m := range slices.Backward(b.Matches) {
		switch {
		case m.State.Decided():
		case m.Has(seat):
			return i
		case m.Stage <= b.Matches[current].Stage:
			current = i
		}
	}
	return current
}

func stageName(b *wire.Bracket) string {
	stage, stages := b.Matches[currentMatch(b, 0)].Stage, b.Matches[len(b.Matches)-1].Stage
	if stage == stages {
		return "THE FINAL"
	}
	return fmt.Sprint("STAGE ", stage, " OF ", stages)
}

// A bracketPicture draws a bracket as a tree, with its winner at the right. A player
// who has a bye, or a second life, enters in the column of their first match there.
type bracketPicture struct {
	picture
	theme   *theme.Theme
	bracket *wire.Bracket
	own     wire.SeatID
	cursor  *slot // nil for none

	names   int // the width of a name
	pitch   int // the rows from one entry to the next
	entries int // so far
	rows    map[slot]int
}

func drawBracket(t *theme.Theme, b *wire.Bracket, own wire.SeatID, cursor *slot, width, height int) *bracketPicture {
	p := &bracketPicture{theme: t, bracket: b, own: own, cursor: cursor, names: leastNameColumn, pitch: 1, rows: map[slot]int{}}
	final := len(b.Matches) - 1
	columns, entries := b.Matches[final].Stage+1, len(b.Matches)+1
	for _, m := range b.Matches {
		for _, side := range m.Sides {
			p.names = max(p.names, theme.Width(side.Name)+len("32 "))
		}
	}
	p.names = max(min(p.names, mostNameColumn, (width+afterName)/columns-afterName), leastNameColumn)
	if 2*entries-1 <= height {
		p.pitch = 2
	}
	p.picture = newPicture(columns*(p.names+afterName)-afterName, (entries-1)*p.pitch+1)
	y := p.drawMatch(final, columns)
	if m := &b.Matches[final]; m.State.Decided() {
		p.write(p.column(columns), y, t.Truncate("★ "+m.Sides[m.Winner].Name, p.names), &t.Gold)
	} else {
		p.write(p.column(columns), y, "★", &t.Dim)
	}
	return p
}

func (p *bracketPicture) column(stage int) int { return (stage - 1) * (p.names + afterName) }

// drawMatch draws a match, those that feed it, and a line on to a later stage. It returns that line's row.
func (p *bracketPicture) drawMatch(i, nextStage int) int {
	m := &p.bracket.Matches[i]
	var rows [2]int
	for side, player := range m.Sides {
		if player.WinnerOf > 0 {
			rows[side] = p.drawMatch(player.WinnerOf-1, m.Stage)
		} else {
			rows[side] = p.entries * p.pitch
			p.entries++
		}
		p.rows[slot{i, side}] = rows[side]
		p.drawSlot(slot{i, side})
	}
	ink := &p.theme.Frame
	if m.State == wire.Running {
		ink = &p.theme.Accent
	}
	x, out := p.column(m.Stage)+p.names+len(" 0 "), (rows[0]+rows[1])/2
	for y := rows[0] + 1; y < rows[1]; y++ {
		p.write(x+1, y, "│", ink)
	}
	p.write(x, rows[0], "─╮", ink)
	p.write(x, rows[1], "─╯", ink)
	junction := "├"
	if out == rows[0] {
		junction = "┬"
	}
	p.write(x+1, out, junction+strings.Repeat("─", p.column(nextStage)-x-3), ink)
	return out
}

func (p *bracketPicture) drawSlot(at slot) {
	t, m := p.theme, &p.bracket.Matches[at.match]
	player, x, y := &m.Sides[at.side], p.column(m.Stage), p.rows[at]
	lost := m.State.Decided() && m.Winner != at.side
	name, ink := player.Name, &t.Strong
	switch {
	case player.Seat == 0 && player.LoserOf > 0:
		name, ink = "2nd life", &t.Dim
	case player.Seat == 0:
		name, ink = "…", &t.Dim
	case p.cursor != nil && *p.cursor == at:
		name, ink = "›"+name, &t.Selected
	case lost:
		ink = &t.Dim
	case player.Absent && !m.State.Decided():
		ink = &t.Bad
	case player.Seat == p.own:
		ink = &t.Gold
	}
	indent := 0
	if player.Seed > 0 {
		indent = len("32 ")
		p.write(x, y, fmt.Sprintf("%2d", player.Seed), &t.Dim)
	}
	p.write(x+indent, y, t.Truncate(name, p.names-indent), ink)
	switch score := strconv.Itoa(player.Wins); {
	case m.State == wire.Pending:
	case lost && m.State == wire.Forfeited:
		p.write(x+p.names+1, y, "F", &t.Bad)
	case lost:
		p.write(x+p.names+2-len(score), y, score, &t.Dim)
	case m.State == wire.Forfeited || m.State == wire.Awarded:
		p.write(x+p.names+1, y, "W", &t.Good)
	default:
		p.write(x+p.names+2-len(score), y, score, &t.Good)
	}
}

// around returns the part of the picture that a window of some size shows, with a match in it.
func (p *bracketPicture) around(at slot, width, height int) picture {
	columns := (width + afterName) / (p.names + afterName)
	left := max(min(p.column(p.bracket.Matches[at.match].Stage-(columns-1)/2), len(p.picture[0])-width), 0)
	top := max(min(p.rows[at]-height/2, len(p.picture)-height), 0)
	part := slices.Clone(p.picture[top:min(top+height, len(p.picture))])
	for y, row := range part {
		part[y] = row[left:min(left+width, len(row))]
	}
	return part
}

// bracketView is the page of a knockout's bracket. The cursor may be nil.
func (v *roomView) bracketView(hints string, cursor *slot) shell.View {
	a, b := v.app, v.room.Bracket
	at := slot{match: currentMatch(b, v.room.Own.Seat)}
	if cursor != nil {
		at = *cursor
	}
	above := typeset.CentreAll(a.Width, shell.FlowHints(a.Width, v.bracketStatus()))
	news := typeset.Centre(a.Width, a.Theme.Dim.Render(v.news.Text))
	height := a.FullHeight() - len(above) - 1
	part := drawBracket(a.Theme, b, v.room.Own.Seat, cursor, a.Width, height).around(at, a.Width, height)
	rows := typeset.Indent((a.Width-len(part[0]))/2, part.rows())
	if spare := height - len(rows); spare >= 2 {
		rows = slices.Concat([]string{""}, rows, []string{""})
		if large := lettering.Words(a.Theme, v.room.Address(), lettering.Rainbow, a.Width, spare-3); len(large) > 0 {
			above = slices.Concat(large, []string{""}, above)
		}
	}
	return a.FullPage(hints, a.Width, slices.Concat(above, rows, []string{news}))
}

// bracketStatus says what the knockout is waiting for.
func (v *roomView) bracketStatus() string {
	t, b := v.app.Theme, v.room.Bracket
	seconds := func(wait time.Duration) int {
		count, _ := play.Countdown(v.heardAt.Add(wait), time.Second)
		return count
	}
	if final := &b.Matches[len(b.Matches)-1]; final.State.Decided() {
		return t.Gold.Render("★ " + final.Sides[final.Winner].Name + " wins the knockout ★")
	}
	status := t.Accent.Render(stageName(b)) + shell.HintGap
	if b.NextIn > 0 {
		return status + t.Gold.Render(fmt.Sprint("starts in ", seconds(b.NextIn)))
	}
	for _, m := range slices.Concat([]wire.Match{b.Matches[currentMatch(b, v.room.Own.Seat)]}, b.Matches) {
		if absent := slices.IndexFunc(m.Sides[:], func(side wire.MatchSide) bool { return side.Absent }); m.Waiting > 0 && absent >= 0 {
			return status + t.Gold.Render(fmt.Sprint(m.Sides[absent].Name, " is not here, and forfeits in ", seconds(m.Waiting), " s"))
		}
	}
	return status + t.Dim.Render(fmt.Sprint("first to ", max(v.room.Terms.FirstTo, 1)))
}
