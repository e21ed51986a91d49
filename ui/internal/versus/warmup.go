package versus

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// warmUp is a game that nothing records, over a room that is waiting. The room
// closes it when the player is dealt a round.
type warmUp struct {
	play.LiveGame
	match    *match
	hud      play.HUD
	hintLine play.HintLine
}

func newWarmUp(m *match) *warmUp {
	w := &warmUp{match: m}
	if terms, now := m.room.Terms, time.Now(); terms.NES && terms.Conflict() == nil {
		w.Attach(m.app, game.New(terms.Setup(uint64(now.UnixNano()))), now)
	} else {
		w.StartUnrecorded(m.app, terms.Rules)
	}
	return w
}

func (w *warmUp) Update(msg tea.Msg) {
	a := w.App
	w.Advance(msg)
	switch control := a.Control(msg, w.Snapshot.Mode); {
	case control == controls.Back || control == controls.Pause:
		a.Pop()
	case control == controls.Retry || w.Stage.Over():
		a.Replace(newWarmUp(w.match))
	case control == controls.None && shell.Pressed(msg) == "enter":
		w.match.pressEnter()
	default:
		w.hintLine.Update(msg, control)
	}
}

func (w *warmUp) View() shell.View {
	a, own := w.App, &w.match.room.Own
	w.hud.Fit(a, w.Snapshot.Mode, 1)
	return w.hud.View(a, play.HintState{HintLine: w.hintLine, Playing: true, Host: own.Host, Ready: own.Ready}, func() string {
		return play.Hints(a, w.Snapshot.Mode, w.hintLine.Page, play.MoreHint, a.Bound("room", controls.Back), w.match.startHint("start"))
	})
}

func (w *warmUp) Paint(b arena.Brush) {
	layout, room, say := w.hud.Layout, &w.match.room, arena.Say
	figures := paintWarmUp(b, &w.LiveGame, &w.hud)
	figures.Add("IN ROOM", arena.Number(room.Seats))
	ready, of := readiness(room)
	if room.Phase == wire.Gathering && of > 0 {
		figures.AddIn(&b.Theme.Gold, "READY", arena.Number(ready).Say(" / ").Number(of))
	} else {
		figures.Add("", arena.Text{}) // This rubs the figure out.
	}
	if len(layout.Rivals) > 0 {
		next := say("The round will take over when it starts.")
		if room.Own.SittingOut {
			next = say("You are sitting out.")
		}
		layout.Rivals[0].Hide(b)
		layout.Rivals[0].PaintWalls(b)
		layout.Rivals[0].Banner(b, &b.Theme.Gold, say("ROOM ").Say(room.Address()), next, arena.Text{}, say(w.match.news.Text))
	}
}

// paintWarmUp draws a game that is played while waiting, here or in the queue. It
// returns the column of figures, for the screen to add to.
func paintWarmUp(b arena.Brush, g *play.LiveGame, hud *play.HUD) arena.Figures {
	hud.Layout.Paint(b, &g.Snapshot)
	hud.Layout.Title(b, arena.Say("WARM-UP"))
	hud.PaintLink(g.App, b)
	figures := hud.Layout.Figures(b)
	figures.Add("LINES", arena.Number(g.Snapshot.Lines))
	figures.Add("PIECES/S", arena.Text{}.Decimal(hud.Rates.Of(&g.Snapshot).PPS, 2))
	return figures
}
