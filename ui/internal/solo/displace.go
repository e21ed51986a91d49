package solo

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// displace asks before a new game takes the place of its mode's suspended one.
type displace struct {
	app       *shell.App
	request   wire.StartGame
	suspended store.Suspended
	screen    *solo // for the new game
}

func (d *displace) Update(msg tea.Msg) {
	switch a, key := d.app, shell.Pressed(msg); key {
	case "y":
		a.Pop()
		d.request.Displace = true
		deal(a, d.request, d.screen)
	case "enter":
		a.Pop()
		Resume(a, wire.ResumeGame{Mode: d.request.Mode})
	case "n":
		a.Pop()
	default:
		a.Navigate(key)
	}
}

func (d *displace) View() shell.View {
	a, g := d.app, d.suspended
	return a.Dialog("START A NEW GAME?", a.Hints(shell.Key("y", "new game"), shell.Key("enter", "resume the old one"), shell.Key("n", "back")),
		fmt.Sprintf("  You have a suspended %s game, at %s with %s and a score of %d.", typeset.Title(g.Mode), catalog.Stopwatch(g.Time), typeset.Plural(g.Lines, "line"), g.Score),
		"", "  "+a.Theme.Bad.Render("A new game takes its place."))
}
