package versus

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/medals"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A verdict is what the results say above their table.
type verdict struct {
	large   string      // a word or a name for large letters, or ""
	colours []game.Kind // of those letters
	lines   []string
	steps   []step // of the podium, if there is one
	title   string // of the table
}

func (v *roomView) verdict() verdict {
	switch {
	case v.room.PlaysMatches():
		return v.duelVerdict()
	case v.room.Format == wire.Royale:
		return v.royaleVerdict()
	default:
		return v.roomVerdict()
	}
}

func (v *roomView) duelVerdict() verdict {
	t, room, rival := v.app.Theme, &v.room, &v.room.Others[0]
	said := verdict{large: "YOU LOSE", colours: []game.Kind{game.Z}, steps: stepsOf(room.Table, winsOf), title: "THE MATCH"}
	headline := t.Bad.Render("YOU LOSE")
	if room.Won {
		said.large, said.colours, headline = "YOU WIN", lettering.Rainbow, t.Good.Render("★ YOU WIN ★")
	}
	var next string
	switch {
	case rival.Gone:
		next = t.Dim.Render(rival.Name + " HAS LEFT")
	case rival.Ready:
		next = t.Gold.Render(rival.Name + " WANTS A REMATCH")
	case room.Own.Ready:
		next = t.Gold.Render("rematch offered")
	}
	rating := v.duelRating().String()
	if room.Won && room.Saved != nil && room.Saved.Game.Ranked() {
		rating += shell.HintGap + t.Dim.Render(medals.Next(game.Duel, catalog.MedalOf(v.app.Player(), game.Duel)))
	}
	said.lines = []string{headline + shell.HintGap + t.Strong.Render(v.duelScore().String()), rating, next}
	return said
}

func (v *roomView) royaleVerdict() verdict {
	t, room := v.app.Theme, &v.room
	headline := t.Gold.Render(room.Winner+" wins the royale") + "  " + t.Dim.Render(fmt.Sprintf("You came %s of %d.", humanize.Ordinal(room.Own.Place), room.Players))
	if room.Won {
		headline = t.Good.Render("★ YOU WIN ★") + fmt.Sprint("  The last of ", room.Players, " standing.")
	}
	return verdict{
		large: room.Winner, colours: lettering.Rainbow, lines: []string{headline}, title: "THE ROYALE",
		steps: stepsOf(room.Table, func(s *wire.Standing) string { return typeset.Plural(s.Knockouts, "KO") }),
	}
}

func (v *roomView) roomVerdict() verdict {
	t, room := v.app.Theme, &v.room
	winner, team, prize := winnerName(room), room.WinningTeam, "series"
	if len(room.Podium) > 0 {
		team = room.Podium[0].Team
	}
	if room.TableContest == wire.Knockout {
		prize = "knockout"
	}
	said := verdict{large: winner, colours: lettering.Rainbow, title: fmt.Sprint("ROUND ", room.SeriesRounds)}
	var score string
	if team != wire.NoTeam {
		said.colours = []game.Kind{teamPieces[team]}
		score = fmt.Sprint(room.TeamWins[team], " – ", room.TeamWins[team.Other()])
	}
	headline := t.Gold.Render(fmt.Sprint(winner, " wins round ", room.SeriesRounds))
	switch {
	case winner == "":
		said.title, headline = "THE ROUND", t.Dim.Render("The round had no winner.")
	case len(room.Podium) > 0:
		headline, said.steps = t.Gold.Render("★ "+winner+" wins the "+prize+" ★"), stepsOf(room.Podium, winsOf)
		said.title = "THE " + strings.ToUpper(prize)
		if team != wire.NoTeam {
			said.steps = []step{v.teamStep(team), v.teamStep(team.Other())}
		}
	case room.Terms.FirstTo > 0:
		score = strings.TrimLeft(fmt.Sprint(score, "  first to ", room.Terms.FirstTo), " ")
	}
	if score != "" {
		headline += shell.HintGap + t.Dim.Render(score)
	}
	said.lines = []string{headline}
	if note := readyNote(room); note != "" {
		said.title += " · " + note
	}
	return said
}

// winnerName names the player or the team that has won the series, or else the round.
func winnerName(room *wire.Room) string {
	name, team := room.Winner, room.WinningTeam
	if len(room.Podium) > 0 {
		name, team = room.Podium[0].Name, room.Podium[0].Team
	}
	if team != wire.NoTeam {
		return typeset.Title(team) + " team"
	}
	return name
}

func (v *roomView) teamStep(team wire.Team) step {
	return step{teamTitles[team] + " TEAM", typeset.Plural(v.room.TeamWins[team], "win"), teamPieces[team]}
}

// stepsOf puts the first of some standings on a podium, each with a note.
func stepsOf(standings []wire.Standing, note func(*wire.Standing) string) (steps []step) {
	for i := range min(len(standings), len(stepColours)) {
		steps = append(steps, step{standings[i].Name, note(&standings[i]), stepColours[i]})
	}
	return steps
}

func winsOf(s *wire.Standing) string { return typeset.Plural(s.Wins, "win") }
