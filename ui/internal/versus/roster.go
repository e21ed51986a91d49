package versus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// teamPieces gives each team a piece's colour.
var teamPieces = [...]game.Kind{wire.Red: game.Z, wire.Blue: game.J}

var teamTitles = [...]string{wire.Red: "RED", wire.Blue: "BLUE"}

func teamInk(t *theme.Theme, team wire.Team) *theme.Ink {
	if team == wire.NoTeam {
		return &t.Text
	}
	return &t.Pieces[teamPieces[team]]
}

// playersOf lists everyone in a room that is gathering, by team and then in order of arrival.
func playersOf(room *wire.Room) []*wire.Well {
	players := []*wire.Well{&room.Own}
	for i := range room.Others {
		players = append(players, &room.Others[i])
	}
	slices.SortFunc(players, func(a, b *wire.Well) int { return cmp.Or(cmp.Compare(a.Team, b.Team), cmp.Compare(a.Seat, b.Seat)) })
	return players
}

// readiness counts the people who are ready, of those whom a host may be waiting for.
func readiness(room *wire.Room) (ready, of int) {
	count := func(w *wire.Well) {
		if w.Level != 0 || w.SittingOut || w.HeldFor > 0 || w.Host || w.Seat == 0 {
			return
		}
		of++
		if w.Ready {
			ready++
		}
	}
	count(&room.Own)
	for i := range room.Others {
		count(&room.Others[i])
	}
	return ready, of
}

func readyNote(room *wire.Room) string {
	switch ready, of := readiness(room); ready {
	case 0:
		return ""
	case of:
		return "all ready"
	default:
		return fmt.Sprint(ready, " of ", of, " ready")
	}
}

// rosterBox lists the players, and scrolls if it must.
func (p *waitingRoom) rosterBox(width, height int) string {
	a, t, room, chosen := p.app, p.app.Theme, &p.room, p.chosenPlayer()
	var rows []string
	var team wire.Team
	cursor := -1
	for _, w := range playersOf(room) {
		if w.Team != team {
			team = w.Team
			rows = append(rows, p.teamRow(team, width-2))
		}
		if w == chosen {
			cursor = len(rows)
		}
		rows = append(rows, a.Row(p.playerRow(w, width-5), width-2, w == chosen))
	}
	title, visible := fmt.Sprintf("%d OF %d SEATS", room.Seats, room.Capacity), max(height-2, 2)
	if note := readyNote(room); note != "" {
		title += " · " + note
	}
	if len(rows) > visible {
		visible--
	}
	offset := &p.rosterOffset
	if cursor >= 0 {
		*offset = max(min(*offset, cursor-1), cursor-visible+1)
	}
	*offset = max(min(*offset, len(rows)-visible), 0)
	shown := slices.Clone(rows[*offset:min(*offset+visible, len(rows))])
	if hidden := len(rows) - len(shown); hidden > 0 {
		shown = append(shown, "  "+t.Dim.Render(t.Spell(fmt.Sprint("and ", hidden, " more: ↑ ↓"))))
	}
	return t.Box(title, width, height, shown...)
}

func (p *waitingRoom) teamRow(team wire.Team, width int) string {
	t, wins := p.app.Theme, ""
	if n := p.room.TeamWins[team]; n > 0 {
		wins = typeset.Plural(n, "win")
	}
	return teamInk(t, team).Render(typeset.Spread(width-1, " "+teamTitles[team]+" TEAM", wins))
}

func (p *waitingRoom) playerRow(w *wire.Well, width int) string {
	const nameWidth, roomy = 17, 42
	t, ink := p.app.Theme, teamInk(p.app.Theme, w.Team)
	if w.Seat == p.room.Own.Seat {
		ink = &t.Gold
	}
	var notes, score []string
	if w.Host {
		notes = append(notes, t.Accent.Render("host"))
	}
	switch {
	case w.HeldFor > 0:
		notes = append(notes, t.Bad.Render("away"))
	case w.SittingOut && (w.Host || width < roomy):
		notes = append(notes, t.Dim.Render("out"))
	case w.SittingOut:
		notes = append(notes, t.Dim.Render("sitting out"))
	case w.Ready:
		notes = append(notes, t.Good.Render("ready"))
	}
	if w.Handicap > 0 {
		notes = append(notes, t.Spin.Render(handicapFigure(p.room.Terms.Contest, w.Handicap)))
	}
	if w.SeriesWon > 0 {
		score = append(score, t.Gold.Render(typeset.Fitting(3, strings.Repeat("★", min(max(w.SeriesWon, 0), 4)), fmt.Sprint("★", w.SeriesWon))))
	}
	if w.Wins > 0 {
		score = append(score, t.Good.Render(typeset.Plural(w.Wins, "win")))
	}
	note, wins := strings.Join(notes, " "), strings.Join(score, " ")
	name := min(nameWidth, width-theme.Width(note+wins)-1)
	return typeset.Spread(width, typeset.Pad(name, ink.Render(t.Truncate(w.Name, max(name-1, 2))))+note, wins)
}
