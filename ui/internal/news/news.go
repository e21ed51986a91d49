// Package news shows what happened while the player was away: as a line for the
// menu, and as a list.
package news

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// Key opens the list from the menu.
const Key = "n"

// Hint is the hint for Key.
var Hint = shell.Key(Key, "news")

// urgency orders the kinds for the menu, which has room for one item.
var urgency = []store.NewsKind{store.RaceSent, store.RaceResult, store.Beaten, store.DailyResult}

// Unread returns the items that the menu should show, the most pressing first.
// Someone who has never played is shown only races that were sent to them.
func Unread(a *shell.App) []store.News {
	items := slices.DeleteFunc(slices.Clone(a.News.Items), func(n store.News) bool {
		return !n.Unread || n.Kind == store.DailyResult && (a.Player().Games == 0 || a.Status.Guest())
	})
	slices.SortStableFunc(items, func(x, y store.News) int { return slices.Index(urgency, x.Kind) - slices.Index(urgency, y.Kind) })
	return items
}

// Line returns the menu's row for some unread items: the first, and its key.
func Line(a *shell.App, width int, unread []store.News) string {
	t, first := a.Theme, unread[0]
	headline, _ := catalog.NewsWords(first)
	var key, more string
	if first.Game.ID != 0 {
		key = shell.HintGap + a.Hints(race.Hint)
	}
	if len(unread) > 1 {
		more = shell.HintGap + a.Hints(shell.Key(Key, fmt.Sprint(len(unread)-1, " more")))
	}
	full, short := t.Gold.Render(catalog.NewsText(first)), t.Gold.Render(headline)
	return typeset.Fitting(width, full+key+more, full+key, short+key+more, short+key, short)
}

// Race starts a race against an item's game.
func Race(a *shell.App, item store.News) {
	if item.Game.ID == 0 {
		a.Say(item.Name + " has turned spectators off, so that game is private.")
		return
	}
	a.Route(catalog.Race{ID: item.Game.ID})
}

// list shows every item. Those that were unread when it opened stay marked.
type list struct {
	app   *shell.App
	items []store.News
	rows  shell.List
}

// Open shows the list, and marks it as read.
func Open(a *shell.App) {
	items := a.News.Items
	a.Push(&list{app: a, items: items})
	if slices.ContainsFunc(items, func(n store.News) bool { return n.Unread }) {
		a.Send(&wire.MarkNewsRead{Through: items[0].At.UnixNano()})
	}
}

func (l *list) Update(msg tea.Msg) {
	a, key := l.app, shell.Pressed(msg)
	l.rows.Move(key, len(l.items))
	switch {
	case len(l.items) == 0:
	case key == "enter" || key == race.Key:
		Race(a, l.items[l.rows.Cursor])
	case key == "v" && l.items[l.rows.Cursor].Game.ID != 0:
		replay.Open(a, l.items[l.rows.Cursor].Game.ID)
	}
	a.Navigate(key)
}

func (l *list) View() shell.View {
	const headingRows, detailRows = 2, 3
	a, t := l.app, l.app.Theme
	width, height := a.PageSize()
	height -= headingRows + detailRows
	var rows, details []string
	unread := 0
	for _, item := range l.items {
		rows = append(rows, l.row(item, width-5))
		if item.Unread {
			unread++
		}
	}
	lines := l.rows.Lines(a, rows, width-2, height-2, true)
	if len(rows) == 0 {
		lines = typeset.Paragraph(width-2, 2, t.Dim.Render("Nothing yet. You hear here when someone beats a record of yours, sends you a race or races your ghost."))
	} else if chosen := l.items[l.rows.Cursor]; theme.Width(catalog.NewsText(chosen)) > width-5-whenWidth {
		details = typeset.Paragraph(width, 1, catalog.NewsText(chosen))
	}
	return a.Page(a.Hints(shell.Key("↑ ↓", "choose"), shell.Key("enter", "race it"), shell.Key("v", "replay"), shell.HelpHint, shell.BackHint),
		a.Heading("News", t.Dim.Render(fmt.Sprint(unread, " new"))), t.Box(typeset.Plural(len(rows), "item"), width, height, lines...), typeset.JoinLines(details))
}

const whenWidth = len(" 59m ago")

func (l *list) row(item store.News, width int) string {
	t := l.app.Theme
	headline, _ := catalog.NewsWords(item)
	text := t.Truncate(typeset.Fitting(width-whenWidth, catalog.NewsText(item), headline), width)
	if item.Unread {
		text = t.Gold.Render(text)
	}
	return typeset.Fitting(width, typeset.Spread(width, text, t.Dim.Render(" "+typeset.Ago(item.At))), text)
}
