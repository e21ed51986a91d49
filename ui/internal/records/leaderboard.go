package records

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

var periodNames = []string{store.AllTime: "all time", store.ThisWeek: "this week", store.Today: "today"}

// leaderboard shows the best players of each mode.
type leaderboard struct {
	app     *shell.App
	want    boardChoice // as the tabs show it
	have    boardChoice // as the rows do, until the read comes
	loading bool
	stale   bool         // the player's own data has changed since the last read began
	board   *store.Board // nil until the first is read
	list    shell.List
}

type boardChoice struct {
	mode   int // in catalog.RankedModes()
	period store.Period
	back   int // how many days or weeks before the current one
}

// maxBack is how far the keys go back, which keeps the days within a request.
const maxBack = 5000

func (c boardChoice) daysAgo() int {
	if c.period == store.ThisWeek {
		return 7 * c.back
	}
	return c.back
}

// periodNames gives a past day or week its date in place of its usual name.
func (c boardChoice) periodNames() []string {
	names, date := slices.Clone(periodNames), time.Now().UTC().AddDate(0, 0, -c.daysAgo())
	switch {
	case c.back == 0:
	case c.period == store.ThisWeek:
		monday := date.AddDate(0, 0, -(int(date.Weekday())+6)%7)
		names[c.period] = monday.Format("wk 2 Jan")
	default:
		names[c.period] = date.Format("2 Jan")
	}
	return names
}

// NewLeaderboard returns the leaderboards, open at a mode.
func NewLeaderboard(a *shell.App, mode game.Mode) shell.Screen {
	l := &leaderboard{app: a, want: boardChoice{mode: max(slices.Index(catalog.RankedModes(), mode), 0)}}
	if mode == game.Daily {
		l.want.period = store.Today
	}
	return l
}

func (l *leaderboard) Update(msg tea.Msg) {
	switch key := shell.Pressed(msg); key {
	case "left", "right":
		l.want.mode = shell.Cycle(l.want.mode, shell.Sideways(key), len(catalog.RankedModes()))
	case "tab", "shift+tab":
		l.want.period = shell.Cycle(l.want.period, shell.Sideways(key), len(periodNames))
		l.want.back = 0
	case "[", "]":
		if l.dated() {
			l.want.back = min(max(l.want.back+map[string]int{"[": 1, "]": -1}[key], 0), maxBack)
		}
	case "enter":
		if rows := l.rows(); len(rows) > 0 {
			replay.Open(l.app, rows[l.list.Cursor].Game.ID)
		}
	case "p":
		if rows := l.rows(); len(rows) > 0 {
			OpenProfile(l.app, rows[l.list.Cursor].Name)
		}
	case race.Key, race.SendKey:
		if rows := l.rows(); len(rows) > 0 {
			race.Press(l.app, key, rows[l.list.Cursor].Name, rows[l.list.Cursor].Game)
		}
	default:
		l.list.Move(key, len(l.rows()))
		l.app.Navigate(key)
	}
	l.refresh()
}

// dated reports whether the chosen board is of a day or a week.
func (l *leaderboard) dated() bool {
	return l.want.period != store.AllTime && catalog.RankedModes()[l.want.mode] != game.Duel
}

func (l *leaderboard) Hear(event wire.Event) {
	if _, changed := event.(*wire.Status); changed {
		l.stale = true
		l.refresh()
	}
}

// refresh reads the chosen board. One read runs at a time, however fast keys come.
func (l *leaderboard) refresh() {
	if l.loading || l.board != nil && l.have == l.want && !l.stale {
		return
	}
	a, choice := l.app, l.want
	l.loading, l.stale = true, false
	a.Ask(&wire.ReadBoard{Mode: catalog.RankedModes()[choice.mode], Period: choice.period, DaysAgo: uint16(choice.daysAgo())}, func(result wire.Event, refusal error) {
		if choice != l.have {
			l.list = shell.List{}
		}
		l.loading, l.have, l.board = false, choice, new(store.Board)
		if read, ok := result.(*wire.Board); a.Try(refusal) && ok {
			l.board = &read.Board
		}
		l.list.Clamp(len(l.rows()))
		l.refresh()
	})
}

// rows is the top of the board, and the player's own row if that is further down.
func (l *leaderboard) rows() []store.Row {
	switch {
	case l.board == nil:
		return nil
	case l.board.Own != nil && l.board.Own.Rank > len(l.board.Rows):
		return append(slices.Clip(l.board.Rows), *l.board.Own)
	default:
		return l.board.Rows
	}
}

// boardLine sets out as many of a board's columns as the width holds. In
// a mode that has a choice of starting level, that takes the place of the pace.
func boardLine(width int, rank, name, figure, level, lines, pace, when string) string {
	const yours = len(" you")
	short := fmt.Sprintf("%5s %-16s %9s", rank, name, figure)
	if level != "" {
		short, pace = fmt.Sprintf("%4s %-16s %6s %3s", rank, name, figure, typeset.Fitting(3, level, "lvl")), level
	}
	return typeset.Fitting(width-yours,
		fmt.Sprintf("%6s  %-16s %11s %7s %9s %12s ", rank, name, figure, lines, pace, when),
		fmt.Sprintf("%s %9s ", short, when),
		short)
}

func playerLine(t *theme.Theme, width int, row store.Row) string {
	g, figure := row.Game, catalog.Figure(row.Game.Result)
	if g.Mode == game.Duel {
		figure = catalog.RatingFigure(row.Rating, row.Provisional)
	}
	var level string
	if g.Mode.ChoosesLevel() {
		level = fmt.Sprint("L", g.StartLevel())
	}
	line := boardLine(width, strconv.Itoa(row.Rank), row.Name, figure, level, strconv.Itoa(g.Lines), typeset.Pace(g.Pieces, g.Time), typeset.Ago(g.At))
	if row.Own {
		return t.Gold.Render(line + " you")
	}
	return line
}

func (l *leaderboard) View() shell.View {
	const otherRows = 7 // the heading, the modes, the border, the titles and the player's own row
	a, t := l.app, l.app.Theme
	width, height := a.PageSize()
	height -= otherRows
	var rows, names []string
	for _, row := range l.rows() {
		rows = append(rows, playerLine(t, width-4, row))
	}
	for _, mode := range catalog.RankedModes() {
		names = append(names, typeset.Title(mode))
	}
	figure := [...]string{game.ByScore: "score", game.ByTime: "time", game.ByRating: "rating"}[catalog.RankedModes()[l.have.mode].Ranking()]
	var level string
	if catalog.RankedModes()[l.have.mode].ChoosesLevel() {
		level = "level"
	}
	lines := make([]string, height+2)
	lines[0] = t.Dim.Render("  " + boardLine(width-4, "rank", "name", figure, level, "lines", "pieces/s", "when"))
	copy(lines[1:], l.list.Lines(a, rows, width-2, height, true))

	players := t.Spell("…")
	if l.board != nil {
		players = typeset.Plural(l.board.Total, "player")
		if slices.ContainsFunc(l.rows(), func(row store.Row) bool { return row.Provisional }) {
			players = typeset.Fitting(width-6, players+" · "+catalog.ProvisionalMark+" is provisional", players)
		}
		// The player's own row stays under the list while it is scrolled out of view.
		if own := l.board.Own; own != nil && (own.Rank <= l.list.Offset || min(own.Rank, len(rows)) > l.list.Offset+height) {
			lines[height+1] = "  " + playerLine(t, width-4, *own)
		}
		if len(rows) == 0 && l.have.back > 0 {
			lines[height/2] = typeset.Centre(width-2, t.Dim.Render("Nobody played."))
		} else if len(rows) == 0 {
			copy(lines[height/2:], typeset.CentreAll(width-2, typeset.Optional(width-4, &t.Dim, "Nobody yet. The top is yours for the taking.")))
		}
	}
	periods := a.Tabs(l.want.periodNames(), int(l.want.period))
	if catalog.RankedModes()[l.want.mode] == game.Duel {
		periods = a.Tabs(periodNames[:1], 0)
	}
	hints := []shell.Hint{shell.Key("← →", "mode"), shell.Key("tab", "period")}
	if l.dated() {
		hints = append(hints, shell.Key("[ ]", "date"))
	}
	hints = append(hints, shell.Key("enter", "replay"))
	if catalog.RankedModes()[l.want.mode] != game.Duel {
		hints = append(hints, race.Hint)
	}
	return a.Page(a.Hints(append(hints, shell.Key("p", "profile"), shell.Key("↑ ↓", "choose"), shell.BackHint)...),
		a.Heading("Leaderboards", periods), " "+a.TabsWithin(width-2, names, l.want.mode), t.Box(players, width, height+4, lines...))
}
