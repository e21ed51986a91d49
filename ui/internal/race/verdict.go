package race

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// own reports whether the ghost is the player's own game.
func (g *Ghost) own(a *shell.App) bool { return g.Ghost.Name == a.Player().Name }

// Headline says who won a race, and by how much.
func (g *Ghost) Headline(a *shell.App, result game.Result) (string, *theme.Ink) {
	rival, margin := g.Ghost.Name, strings.ToUpper(catalog.RaceMargin(result, g.Ghost.Game.Result))
	if g.own(a) {
		rival = "YOUR GHOST"
	}
	margin = strings.Replace(margin, " S", " s", 1)
	switch store.CompareRace(result, g.Ghost.Game.Result) {
	case 1:
		return strings.TrimSpace("YOU WIN " + margin), &a.Theme.Good
	case -1:
		return strings.TrimSpace(rival + " WINS " + margin), &a.Theme.Bad
	default:
		return "A DEAD HEAT", &a.Theme.Gold
	}
}

// Comparison gives the ghost's result, under the player's.
func (g *Ghost) Comparison(a *shell.App) string {
	whose := g.Ghost.Name + "'s"
	if g.own(a) {
		whose = "Your"
	}
	return whose + " ghost: " + catalog.Figure(g.Ghost.Game.Result)
}

// Count records the two players' tally after a race is saved, if the race counted.
func (g *Ghost) Count(tally *store.Tally) {
	if tally != nil {
		g.Tally, g.Counts = *tally, false
	}
}

// Standing says what a race that has been saved means for the two players.
func (g *Ghost) Standing(a *shell.App, counted bool) []string {
	t, tally := a.Theme, catalog.TallyWords(g.Tally, g.Ghost.Name)
	note := "A race is not ranked"
	switch {
	case counted:
		note = g.Ghost.Name + " will hear how it went"
	case tally != "":
		note = "This try is not counted"
	}
	if tally != "" {
		tally = t.Gold.Render("Head to head: " + tally)
	}
	return []string{g.Comparison(a), tally, t.Dim.Render(note)}
}
