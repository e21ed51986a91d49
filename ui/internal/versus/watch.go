package versus

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// A viewer asks this often for a live game, and after a player who is between games.
const (
	liveEvery = time.Second / 15
	idleEvery = time.Second
)

// frameGrid is what a viewer's frames are timed to. Waking the server costs more than
// a frame does, so a crowd shares each wake; and with eight groups, none is so
// large that a player's key waits long behind it.
const frameGrid = liveEvery / 8

// watch follows another player from game to game.
type watch struct {
	app     *shell.App
	name    string
	showing wire.Showing
	inRoom  bool // the player is, even if it is between rounds
	room    roomView
	solo    game.Snapshot
	painted game.Snapshot // what the solo well shows, or zero if something covers it
	hud     play.HUD
	minisAt time.Time // when a room's minis were last painted
}

// Watch shows another player's games.
func Watch(a *shell.App, name string) {
	shell.AwaitResult(a, &wire.Watch{Name: name}, func(first *wire.Watched) {
		w := &watch{app: a, name: first.Name, room: roomView{app: a, outsider: true}}
		a.Push(w)
		w.Hear(first)
	})
}

func (w *watch) Close() { w.app.Send(&wire.Unwatch{}) }

func (w *watch) Hear(event wire.Event) {
	if connection, ok := event.(*wire.Connection); ok && connection.Up {
		w.app.Ask(&wire.Watch{Name: w.name}, func(first wire.Event, refusal error) {
			if refusal != nil {
				first = &wire.Watched{Showing: wire.ShowingEnded}
			}
			w.Hear(first)
		})
	}
	watched, ok := event.(*wire.Watched)
	if !ok || w.showing == wire.ShowingEnded {
		return
	}
	w.inRoom = watched.Showing == wire.ShowingRoom
	switch w.showing = watched.Showing; {
	case watched.Solo != nil && (w.showing == wire.ShowingSolo || w.showing == wire.ShowingPaused):
		w.solo = *watched.Solo
	case watched.Room != nil && w.showing == wire.ShowingRoom && watched.Room.Phase != wire.Gathering && len(watched.Room.Others) > 0:
		w.room.take(watched.Room)
	case w.showing != wire.ShowingEnded:
		w.showing = wire.ShowingNothing
	}
	w.app.RequestTick()
}

func (w *watch) Update(msg tea.Msg) {
	a := w.app
	if w.showing == wire.ShowingEnded {
		a.Say(w.name + " has left, or has turned watching off.")
		a.Pop()
		return
	}
	if w.room.due(w.NextTick(), w.room.fitOthers()) {
		a.Send(&wire.ReadWatched{Others: w.room.askedFor})
	}
	a.Navigate(shell.Pressed(msg))
}

func (w *watch) NextTick() time.Time {
	if w.showing == wire.ShowingNothing || w.showing == wire.ShowingPaused {
		return w.room.askedAt.Add(idleEvery)
	}
	next := w.room.askedAt.Add(liveEvery)
	return next.Add(-time.Duration(next.UnixNano()) % frameGrid)
}

func (w *watch) View() shell.View {
	a := w.app
	hints := func() string {
		return a.Theme.Dim.Render("Watching ") + w.name + "  " + a.Hints(shell.HelpHint, shell.BackHint)
	}
	switch w.showing {
	case wire.ShowingSolo, wire.ShowingPaused:
		w.hud.Fit(a, w.solo.Mode, 0)
		return w.hud.View(a, play.HintState{}, hints)
	case wire.ShowingRoom:
		if w.room.spectating() {
			return w.room.galleryView(hints())
		}
		return w.room.hud.View(a, play.HintState{}, hints)
	default:
		return a.Dialog("WATCHING", hints(), "  "+w.name+" is between games.", a.Theme.Dim.Render("  You will see the next one."))
	}
}

func (w *watch) Paint(b arena.Brush) {
	switch w.showing {
	case wire.ShowingSolo, wire.ShowingPaused:
		w.paintSolo(b)
	case wire.ShowingRoom:
		w.painted = game.Snapshot{}
		if w.room.spectating() {
			w.room.paintGallery(b)
			return
		}
		// The large well needs every frame, but the minis only as many as a player gets.
		if w.room.keepsMinis = !b.Canvas.Fresh() && time.Since(w.minisAt) < miniEvery; !w.room.keepsMinis {
			w.minisAt = time.Now()
		}
		w.room.paintRoom(b)
	}
}

func (w *watch) paintSolo(b arena.Brush) {
	well, paused := w.hud.Layout.Well, w.showing == wire.ShowingPaused
	if paused || !well.PaintMove(b, &w.painted, &w.solo) {
		w.hud.PaintSolo(b, &w.solo)
		w.painted = w.solo
	}
	if paused {
		well.Hide(b)
		well.Banner(b, &b.Theme.Gold, arena.Say("PAUSED"))
		w.painted = game.Snapshot{}
	}
	well.Name(b, arena.Say(w.name), &b.Theme.Gold)
}
