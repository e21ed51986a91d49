package records

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/medals"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// The columns that a month takes, with the gap after its bar.
const narrowestMonth, widestMonth = 3, 8

// months charts the chosen game's mode.
func (r *records) months(width, height int) (title string, lines []string) {
	t, title, why := r.app.Theme, "BEST OF EACH MONTH", "Ranked games are charted here."
	if g := r.chosen(); g != nil {
		bests := slices.DeleteFunc(slices.Clone(r.player().Months), func(b store.MonthBest) bool { return b.Mode != g.Mode })
		switch {
		case len(bests) > 0:
			return strings.ToUpper(g.Mode.Title()) + ", " + title, typeset.Indent(1, chart(t, bests, width-2, height))
		case r.other == nil && r.app.Status.Guest():
			why = "A guest's months are not kept."
		case g.Mode == game.Zen || g.Mode == game.Duel:
			why = typeset.Title(g.Mode) + " has no best game to chart."
		}
	}
	return title, append(make([]string, (height-1)/2), typeset.Centre(width, t.Dim.Render(why)))
}

// chart draws a bar for each month, in the colour of its medal, up to the last
// that has a best. Taller is better. If they do not all fit, the oldest are left off.
func chart(t *theme.Theme, bests []store.MonthBest, width, height int) []string {
	last := bests[len(bests)-1].Month
	count := max(min(last-bests[0].Month+1, width/narrowestMonth), 1)
	first, step := last-count+1, min(width/count, widestMonth)
	bests = slices.DeleteFunc(bests, func(b store.MonthBest) bool { return b.Month < first || b.Month > last })
	least, most := merit(bests[0]), merit(bests[0])
	for _, b := range bests {
		least, most = min(least, merit(b)), max(most, merit(b))
	}

	// Each row is written from the left, and a text that would touch the last is left out.
	rows := make([]string, height)
	figures, bars, names := &rows[0], rows[1:height-1], &rows[height-1]
	write := func(row *string, month int, text string) {
		x, used := min((month-first)*step, width-theme.Width(text)), theme.Width(*row)
		if used == 0 || x > used {
			*row += strings.Repeat(" ", max(x-used, 0)) + text
		}
	}
	for _, b := range bests {
		// The bars begin at a quarter of the height, so that a small gain shows.
		share := 1.0
		if most > least {
			share = 0.25 + 0.75*(merit(b)-least)/(most-least)
		}
		result := game.Result{Mode: b.Mode, Score: b.Score, Time: b.Time}
		ink, eighths := medals.Ink(t, catalog.MedalFor(result)), int(share*float64(8*len(bars)))
		for y := range bars {
			write(&bars[y], b.Month, ink.Render(strings.Repeat(typeset.Bar(eighths, len(bars)-1-y), step-1)))
		}
		if step >= widestMonth-1 || merit(b) == most || b == bests[0] && firstHasRoom(bests, most, step) {
			write(figures, b.Month, shortFigure(result))
		}
	}
	for month := first; month <= last; month++ {
		start, layout := catalog.MonthStart(month), "Jan"
		switch january := start.Month() == time.January; {
		case step == widestMonth && (january || month == first):
			layout = "Jan '06"
		case january:
			layout = "'06"
		}
		if step > narrowestMonth || month%2 == 0 {
			write(names, month, t.Dim.Render(start.Format(layout)))
		}
	}
	return rows
}

// firstHasRoom reports whether the first month's figure would leave room for the best's.
func firstHasRoom(bests []store.MonthBest, most float64, step int) bool {
	top := slices.IndexFunc(bests, func(b store.MonthBest) bool { return merit(b) == most })
	return (bests[top].Month-bests[0].Month)*step >= widestMonth
}

// merit is higher for a better game.
func merit(b store.MonthBest) float64 {
	if b.Mode.Ranking() == game.ByTime {
		return -b.Time.Seconds()
	}
	return float64(b.Score)
}

// shortFigure writes a score, or a time to the tenth of a second.
func shortFigure(r game.Result) string {
	if r.Mode.Ranking() != game.ByTime {
		return strconv.Itoa(r.Score)
	}
	exact := catalog.Stopwatch(r.Time)
	return exact[:len(exact)-2]
}
