// Package records is the screens of stored results: the leaderboards, and each player's own.
package records

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/medals"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

type pane int

// The panes. A wide window shows the months under the other two.
const (
	bestsPane pane = iota
	recentPane
	monthsPane
)

var paneTitles = []string{"BESTS", "LAST GAMES", "MONTHS"}

// records shows a player's bests and medals, their last games, and their months.
type records struct {
	app     *shell.App
	other   *store.Player // nil if they are the player's own
	pane    pane
	history history
	lists   [monthsPane]shell.List
}

// New returns the screen of the player's own records.
func New(a *shell.App) shell.Screen { return &records{app: a} }

// OpenProfile shows the records of the player with a name.
func OpenProfile(a *shell.App, name string) {
	if name == a.Player().Name {
		a.Push(New(a))
		return
	}
	shell.AwaitResult(a, &wire.ReadProfile{Name: name}, func(read *wire.Profile) { a.Push(&records{app: a, other: &read.Player}) })
}

func (r *records) player() *store.Player { return cmp.Or(r.other, r.app.Player()) }

// games lists a pane. Among the bests, Zen and Duel have a medal but no game,
// and so have only their mode.
func (r *records) games(list pane) (games []store.Game) {
	player := r.player()
	if list == recentPane && r.other == nil {
		return r.history.games(player)
	} else if list == recentPane {
		return player.Recent
	}
	for _, mode := range catalog.MedalModes() {
		if best, ok := player.Best[mode]; ok {
			games = append(games, best)
		} else if catalog.MedalOf(player, mode) != catalog.NoMedal {
			games = append(games, store.Game{Result: game.Result{Mode: mode}})
		}
	}
	return games
}

// focus returns the list that has the cursor. On the months, that picks the mode.
func (r *records) focus() pane {
	if r.pane == recentPane {
		return recentPane
	}
	return bestsPane
}

// chosen returns the game under the cursor, or nil.
func (r *records) chosen() *store.Game {
	games, list := r.games(r.focus()), &r.lists[r.focus()]
	if len(games) == 0 {
		return nil
	}
	list.Clamp(len(games)) // The list may have shrunk under the cursor.
	return &games[list.Cursor]
}

func (r *records) Update(msg tea.Msg) {
	key, panes := shell.Pressed(msg), len(r.lists)
	if r.app.Narrow() {
		panes = len(paneTitles)
	}
	r.pane = shell.Cycle(r.pane, shell.Sideways(key), panes)
	r.lists[r.focus()].Move(key, len(r.games(r.focus())))
	if r.pane == recentPane && r.other == nil {
		r.history.readNear(r.app, r.lists[recentPane].Cursor)
	}
	switch g := r.chosen(); {
	case g == nil || g.At.IsZero():
	case key == "enter":
		replay.Open(r.app, g.ID)
	default:
		race.Press(r.app, key, r.player().Name, *g)
	}
	r.app.Navigate(key)
}

func (r *records) View() shell.View {
	const headingRows, chartHeight = 2, 8
	a, t := r.app, r.app.Theme
	width, height := a.PageSize()
	heading, notes := r.headingAndNotes(width)
	height -= headingRows + len(notes)
	var panes string
	switch {
	case !a.Narrow():
		height -= chartHeight
		title, chart := r.months(width-2, chartHeight-2)
		panes = typeset.Beside(r.box(bestsPane, paneTitles[bestsPane], width/2, height), r.box(recentPane, paneTitles[recentPane], width/2, height)) +
			"\n" + t.Box(title, width, chartHeight, chart...)
	case r.pane == monthsPane:
		title, chart := r.months(width-2, height-3)
		panes = t.Box(a.PaneTitles(paneTitles, int(r.pane)), width, height, append([]string{" " + t.Dim.Render(title)}, chart...)...)
	default:
		panes = r.box(r.pane, a.PaneTitles(paneTitles, int(r.pane)), width, height)
	}
	hints := []shell.Hint{shell.Key("↑ ↓ ← →", "choose"), shell.Key("enter", "watch replay")}
	if g := r.chosen(); g != nil {
		hints = append(hints, race.Hints(a, *g)...)
	}
	return a.Page(a.Hints(append(hints, shell.HelpHint, shell.BackHint)...), heading, panes, typeset.JoinLines(notes))
}

// headingAndNotes returns what goes above the panes, and what goes below.
func (r *records) headingAndNotes(width int) (heading string, notes []string) {
	a, t, player := r.app, r.app.Theme, r.player()
	aboutRows := 2
	if a.Narrow() {
		aboutRows++ // for why a game is not ranked
	}
	notes = typeset.Exactly(aboutRows, typeset.Paragraph(width, 1, r.about()))

	title, summary := "Your records", player.Name+" · "+typeset.Plural(player.Games, "game")
	if r.other != nil {
		title = "Profile"
	}
	if player.Private {
		summary = player.Name + " · private"
	}
	if days := catalog.Streak(player); days > 0 {
		summary = typeset.Fitting(width-2, summary+" · "+t.Gold.Render(catalog.StreakWords(days)), player.Name+" · "+t.Gold.Render(catalog.StreakWords(days)))
	}
	if player.Wins+player.Losses > 0 {
		rating := catalog.RatingNow(player)
		duels := fmt.Sprintf("%s, won %d, lost %d", catalog.RatingFigure(rating.Value, rating.Provisional()), player.Wins, player.Losses)
		if longer := summary + " · rating " + duels; !a.Narrow() && theme.Width(longer) < width {
			summary = longer
		} else {
			notes = append(notes, " Rating "+duels)
		}
	}
	if tally := catalog.TallyWords(player.Tally, player.Name); tally != "" {
		notes = append(notes, typeset.Paragraph(width, 1, t.Gold.Render("Head to head: "+tally))...)
	}
	if r.other == nil && !a.Config.NoServer {
		key := "Your key is " + string(a.Status.Key)
		if a.Status.Guest() {
			key = typeset.GuestAdvice
		}
		notes = append(notes, typeset.Paragraph(width, 1, t.Dim.Render(key))...)
	}
	return a.Heading(title, summary), notes
}

// about describes the chosen game and, if it is a best, its medal.
func (r *records) about() string {
	g := r.chosen()
	if g == nil {
		return ""
	}
	if r.focus() == recentPane {
		return fmt.Sprintf("%d of %d · %s", r.lists[recentPane].Cursor+1, r.player().Games, describe(*g))
	}
	held := catalog.MedalOf(r.player(), g.Mode)
	medal := "No medal yet"
	if held != catalog.NoMedal {
		medal = medals.Ink(r.app.Theme, held).Render(typeset.Title(held) + " medal")
	}
	medal += " · " + medals.Next(g.Mode, held)
	if g.At.IsZero() {
		return medal
	}
	return medal + "\n" + describe(*g)
}

func (r *records) box(list pane, heading string, width, height int) string {
	t := r.app.Theme
	var rows []string
	for _, g := range r.games(list) {
		if list == bestsPane {
			rows = append(rows, r.bestRow(g))
		} else {
			rows = append(rows, r.recentRow(g))
		}
	}
	lines := r.lists[list].Lines(r.app, rows, width-2, height-2, list == r.focus())
	if len(rows) == 0 && list == recentPane && r.player().Private {
		lines = []string{t.Dim.Render("  They have spectators off.")}
	} else if len(rows) == 0 {
		lines = []string{t.Dim.Render("  None yet.")}
	}
	return t.Box(heading, width, height, lines...)
}

func (r *records) recentRow(g store.Game) string {
	note := typeset.Ago(g.At)
	switch {
	case g.Reason == game.HeldForReview:
		note = "in review"
	case !g.Ranked():
		note = "unranked"
	}
	return fmt.Sprintf("%-10s %10s %s", gameTitle(g), catalog.GameFigure(g), r.app.Theme.Dim.Render(fmt.Sprintf("%11s", note)))
}

func (r *records) bestRow(g store.Game) string {
	t, player := r.app.Theme, r.player()
	figure, when := catalog.Figure(g.Result), typeset.Ago(g.At)
	switch g.Mode {
	case game.Zen:
		figure, when = typeset.Plural(player.ZenLines, "line"), ""
	case game.Duel:
		figure, when = typeset.Plural(player.Wins, "win"), ""
	}
	return fmt.Sprintf("%-10s %9s %s %s", typeset.Title(g.Mode), figure, medals.Pips(t, catalog.MedalOf(player, g.Mode)), t.Dim.Render(fmt.Sprintf("%8s", when)))
}

func gameTitle(g store.Game) string {
	if g.Placing.Of == 0 {
		return g.Mode.Title()
	}
	return typeset.Capital(catalog.GameName(g))
}

func describe(g store.Game) string {
	text := fmt.Sprintf("%s in %s", typeset.Plural(g.Lines, "line"), catalog.Stopwatch(g.Time))
	if g.Level != 0 {
		text += fmt.Sprint(" from level ", g.Level)
	}
	if g.NoReplay {
		text += " · replay deleted"
	} else if g.ID != 0 {
		text += " · replay " + g.ID.String()
	}
	if !g.Ranked() {
		text += " · " + g.Reason.String()
	}
	return text
}
