package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/ui/internal/arena"
)

// A viewer looks this often at a live game, and at a player who is between games.
const (
	peekEvery = time.Second / 15
	waitEvery = time.Second
)

// watch follows another player from game to game.
type watch struct {
	app     *App
	name    string
	showing arcade.Showing
	room    versus
	solo    game.Snapshot
	hud     hud
	next    time.Time
}

func newWatch(a *App, name string) *watch { return &watch{app: a, name: name} }

func (w *watch) close() { w.app.visitor.Unwatch() }

func (w *watch) update(msg tea.Msg) {
	a := w.app
	w.room.refresh(a, func(others int) bool {
		w.showing = a.visitor.Peek(&w.solo, &w.room.scene, others)
		return w.showing == arcade.ShowingRoom
	})
	if w.showing == arcade.ShowingRoom && w.room.scene.Phase == arcade.Gathering {
		w.showing = arcade.ShowingNothing
	}
	w.next = w.room.looked.Add(peekEvery)
	if w.showing == arcade.ShowingNothing || w.showing == arcade.ShowingPaused {
		w.next = w.room.looked.Add(waitEvery)
	}
	if w.showing == arcade.ShowingEnded {
		a.say(w.name + " has left, or has turned watching off.")
		a.pop()
		return
	}
	a.navigate(pressed(msg))
}

func (w *watch) nextTick() time.Time { return w.next }

func (w *watch) view() view {
	a := w.app
	hints := func() string { return a.theme.Dim.Render("Watching ") + w.name + "  " + a.hints(helpHint, backHint) }
	switch w.showing {
	case arcade.ShowingSolo, arcade.ShowingPaused:
		w.hud.fit(a, w.solo.Mode, 0)
		return w.hud.view(a, moment{}, hints)
	case arcade.ShowingRoom:
		return w.room.hud.view(a, moment{}, hints)
	default:
		return a.dialog("WATCHING", hints(), "  "+w.name+" is between games.", a.theme.Dim.Render("  You will see the next one."))
	}
}

func (w *watch) paint(b arena.Brush) {
	switch w.showing {
	case arcade.ShowingSolo, arcade.ShowingPaused:
		w.hud.paintSolo(b, &w.solo)
		well := w.hud.layout.Well
		if w.showing == arcade.ShowingPaused {
			well.Hide(b)
			well.Banner(b, &b.Theme.Gold, arena.Say("PAUSED"))
		}
		well.Name(b, arena.Say(w.name), &b.Theme.Gold)
	case arcade.ShowingRoom:
		w.room.paint(b, false)
	}
}
