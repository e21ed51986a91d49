package solo

import (
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// newcomerGames is how many of a player's first results open on the summary.
const newcomerGames = 10

// summary is a newcomer's view of a result: three figures, and what to try next.
func (r *result) summary(width int) []string {
	t, s := r.app.Theme, &r.final
	first, third := figure{"Score", strconv.Itoa(s.Score)}, figure{"Pieces/s", typeset.Pace(s.Pieces, s.Time)}
	if s.Mode.Ranking() == game.ByTime {
		first = figure{"Time", catalog.Stopwatch(s.Time)}
	}
	switch {
	case s.Mode.Has(game.TetrisStats):
		third = figure{"Tetrises", strconv.Itoa(s.Clears[4])}
	case s.Mode.ChoosesLevel():
		third = figure{"Level", strconv.Itoa(s.Level)}
	}
	var cells []string
	for _, f := range []figure{first, {"Lines", strconv.Itoa(s.Lines)}, third} {
		cells = append(cells, t.Dim.Render(f.label)+" "+t.Strong.Render(f.value))
	}
	figures := typeset.Fitting(width, strings.Join(cells, "     "), strings.Join(cells, "  "), strings.Join(cells, " "))
	advice := typeset.Wrap(min(width-2, 46), t.Accent.Render("Try next: ")+t.Spell(r.advice()))
	return typeset.CentreAll(width, append([]string{figures, ""}, advice...))
}

// advice returns the most basic skill that the game shows no sign of.
func (r *result) advice() string {
	const fewLines, manyPieces = 4, 10
	s, key := &r.final, r.app.Settings.Bindings.Hint
	switch {
	case s.Lines < fewLines && s.End == game.ToppedOut:
		return "keep the stack flat, and fill whole rows to clear them."
	case s.Mode.Allows(game.HardDrop) && s.Drop.Piece == 0:
		return "press " + key(controls.HardDrop) + " to drop a piece at once."
	case s.Mode.Has(game.HoldSlot) && s.Held == game.Empty:
		return "press " + key(controls.Hold) + " to hold an awkward piece for later."
	case s.Mode.Ranking() == game.ByTime && s.Faults > max(s.Pieces/5, manyPieces):
		return "the finesse drill, under Learn, for fewer keys a piece."
	case s.Mode.Ranking() == game.ByScore && s.Mode.Has(game.Tetrominoes) && s.Clears[4] == 0:
		return "leave one column open, and clear four rows at once with an I."
	default:
		return "press " + review.Key + " to see your costliest moves."
	}
}
