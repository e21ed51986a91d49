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

func (r *results) verdict() verdict {
	switch {
	case r.room.PlaysMatches():
		return r.duelVerdict()
	case r.room.Format == wire.Royale:
		return r.royaleVerdict()
	default:
		return r.roomVerdict()
	}
}

func (r *results) duelVerdict() verdict {
	t, room, rival := r.app.Theme, &r.room, &r.room.Others[0]
	v := verdict{large: "YOU LOSE", colours: []game.Kind{game.Z}, steps: stepsOf(room.Table, winsOf), title: "THE MATCH"}
	headline := t.Bad.Render("YOU LOSE")
	if room.Won {
		v.large, v.colours, headline = "YOU WIN", lettering.Rainbow, t.Good.Render("★ YOU WIN ★")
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
	rating := r.duelRating().String()
	if room.Won && room.Saved != nil && room.Saved.Game.Ranked() {
		rating += shell.HintGap + t.Dim.Render(medals.Next(game.Duel, catalog.MedalOf(r.app.Player(), game.Duel)))
	}
	v.lines = []string{headline + shell.HintGap + t.Strong.Render(r.duelScore().String()), rating, next}
	return v
}

func (r *results) royaleVerdict() verdict {
	t, room := r.app.Theme, &r.room
	headline := t.Gold.Render(room.Winner+" wins the royale") + "  " + t.Dim.Render(fmt.Sprintf("You came %s of %d.", humanize.Ordinal(room.Own.Place), room.Players))
	if room.Won {
		headline = t.Good.Render("★ YOU WIN ★") + fmt.Sprint("  The last of ", room.Players, " standing.")
	}
	return verdict{
		large: room.Winner, colours: lettering.Rainbow, lines: []string{headline}, title: "THE ROYALE",
		steps: stepsOf(room.Table, func(s *wire.Standing) string { return typeset.Plural(s.Knockouts, "KO") }),
	}
}

func (r *results) roomVerdict() verdict {
	t, room := r.app.Theme, &r.room
	v := verdict{large: room.Winner, colours: lettering.Rainbow, title: fmt.Sprint("ROUND ", room.SeriesRounds)}
	winner, team := room.Winner, room.WinningTeam
	var score string
	if team != wire.NoTeam {
		winner = typeset.Title(team) + " team"
		v.large, v.colours = winner, []game.Kind{teamPieces[team]}
		score = fmt.Sprint(room.TeamWins[team], " – ", room.TeamWins[team.Other()])
	}
	headline := t.Gold.Render(fmt.Sprint(winner, " wins round ", room.SeriesRounds))
	switch {
	case room.Winner == "":
		v.title, headline = "THE ROUND", t.Dim.Render("The round had no winner.")
	case len(room.Podium) > 0:
		headline, v.steps = t.Gold.Render("★ "+winner+" wins the series ★"), stepsOf(room.Podium, winsOf)
		if team != wire.NoTeam {
			v.steps = []step{r.teamStep(team), r.teamStep(team.Other())}
		}
	case room.Terms.FirstTo > 0:
		score = strings.TrimLeft(fmt.Sprint(score, "  first to ", room.Terms.FirstTo), " ")
	}
	if score != "" {
		headline += shell.HintGap + t.Dim.Render(score)
	}
	v.lines = []string{headline}
	if note := readyNote(room); note != "" {
		v.title += " · " + note
	}
	return v
}

func (r *results) teamStep(team wire.Team) step {
	return step{teamTitles[team] + " TEAM", typeset.Plural(r.room.TeamWins[team], "win"), teamPieces[team]}
}

// stepsOf puts the first of some standings on a podium, each with a note.
func stepsOf(standings []wire.Standing, note func(*wire.Standing) string) (steps []step) {
	for i := range min(len(standings), len(stepColours)) {
		steps = append(steps, step{standings[i].Name, note(&standings[i]), stepColours[i]})
	}
	return steps
}

func winsOf(s *wire.Standing) string { return typeset.Plural(s.Wins, "win") }
