package versus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

const seasonWidth = 56

// seasonPage is the page of a lasting room's table, for someone who has a seat.
type seasonPage struct{ *match }

func (p *seasonPage) press(key string, control controls.Control) {
	if !p.scroll(key) {
		p.pressOnTab(key, control)
	}
}

func (p *seasonPage) view() shell.View {
	return p.seasonView(p.app.Hints(p.startHint("start"), warmUpHint, p.tabHint()))
}

// seasonView shows the room's name and some lines over its season, if it has one.
func (v *roomView) seasonView(hints string, lines ...string) shell.View {
	a, season := v.app, &v.room.Season
	var text, table []string
	for _, line := range lines {
		text = append(text, typeset.CentreAll(a.Width, shell.FlowHints(min(a.Width, resultsWidth), line))...)
	}
	spare := a.FullHeight() - len(text)
	if season.Number > 0 {
		spare -= tableFrame + 1 + min(max(len(season.Table), 1), usualTableRows)
	}
	if large := lettering.Words(a.Theme, v.room.Address(), lettering.Rainbow, a.Width, spare-1); len(large) > 0 {
		text = slices.Concat(large, []string{""}, text)
	}
	if season.Number > 0 {
		width := min(a.Width, seasonWidth)
		table = typeset.Indent((a.Width-width)/2, v.seasonTable(width, max(a.FullHeight()-len(text)-tableFrame-1, 1)))
	}
	return a.FullPage(hints, a.Width, slices.Concat(text, []string{""}, table))
}

func (v *roomView) seasonTable(width, rows int) []string {
	t, season := v.app.Theme, &v.room.Season
	v.tableOffset = max(min(v.tableOffset, len(season.Table)-rows), 0)
	shown := season.Table[v.tableOffset:min(v.tableOffset+rows, len(season.Table))]
	figures := func(points, rounds any) string { return fmt.Sprintf("%6v  %10v ", points, rounds) }
	text := []string{t.Dim.Render(typeset.Spread(width-2, "  # NAME", figures("POINTS", "ROUNDS WON")))}
	for i, row := range shown {
		place, ink, right := v.tableOffset+i+1, &t.Text, figures(row.Points, fmt.Sprint(row.Wins, " of ", row.Rounds))
		if row.Name == v.room.Own.Name {
			ink = &t.Gold
		}
		left := placeInk(t, &wire.Standing{Place: place}).Render(fmt.Sprintf("%3d ", place)) + ink.Render(row.Name)
		text = append(text, typeset.Spread(width-2, t.Truncate(left, width-3-len(right)), right))
	}
	if len(shown) == 0 {
		text = append(text, t.Dim.Render("  Nobody has played yet."))
	}
	title := fmt.Sprint(strings.ToUpper(v.room.Name), " · SEASON ", season.Number)
	if hidden := len(season.Table) - len(shown); hidden > 0 {
		title = t.Spell(fmt.Sprint("SEASON ", season.Number, " · ", hidden, " more: ↑ ↓"))
	}
	return typeset.SplitLines(t.Box(title, width, len(text)+2, text...))
}
