// Package play is what the screens that show a game share: running a Stage from
// the keyboard, the figures around its well, and the hints under it.
package play

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

const (
	// shortestTick spares fast gravity a frame for every row. Keys never wait for it.
	shortestTick = 8 * time.Millisecond
	// clockSlack is how long the clock or the end of a callout may wait for a
	// key to carry it, which in brisk play saves a tick and a packet.
	clockSlack = 150 * time.Millisecond
)

// A LiveGame runs a Stage on the wall clock, from the session's keys and ticks.
type LiveGame struct {
	App      *shell.App
	Stage    *game.Stage
	Start    time.Time // when the Stage's clock was, or will be, at zero
	begun    bool
	Snapshot game.Snapshot
	Painted  game.Snapshot // what the well shows, or zero if something covers it

	played   wire.Played // kept here, so that a report allocates nothing
	reported game.Bookmark
}

// Attach takes over a Stage whose clock reads zero at start.
func (g *LiveGame) Attach(a *shell.App, stage *game.Stage, start time.Time) {
	*g = LiveGame{App: a, Stage: stage, Start: start}
	a.Keyboard.ForgetTaps()
	g.TakeSnapshot()
}

// AttachDealt takes over a game that the arcade has dealt.
func (g *LiveGame) AttachDealt(a *shell.App, dealt *wire.Dealt, start time.Time) error {
	stage, err := dealt.Stage()
	if err == nil {
		g.Attach(a, stage, start)
		g.played, g.reported = wire.Played{Game: dealt.Game, Stage: stage}, stage.Bookmark()
	}
	return err
}

// ID returns the arcade's name for a dealt game.
func (g *LiveGame) ID() wire.GameID { return g.played.Game }

// Report tells the arcade what has happened in a dealt game since the last report.
func (g *LiveGame) Report(paused bool) {
	now := g.Stage.Bookmark()
	g.played.Progress, g.played.Paused, g.reported = now.Since(g.reported), paused, now
	g.App.Send(&g.played)
}

// StartUnrecorded starts a Zen game that the arcade never hears of.
func (g *LiveGame) StartUnrecorded(a *shell.App, rules game.Rules) {
	now := time.Now()
	g.Attach(a, game.New(game.Setup{Mode: game.Zen, Rules: rules, Seed: uint64(now.UnixNano())}), now)
}

// TakeSnapshot must follow any change that is made to the Stage directly.
func (g *LiveGame) TakeSnapshot() { g.Snapshot = g.Stage.Snapshot() }

// begin brings in the keys that were held before the game began, if it has yet to.
func (g *LiveGame) begin() {
	if g.begun {
		return
	}
	g.begun = true
	handling, at := g.App.Handling(), g.Stage.Now()
	g.Stage.SetHandling(at, handling)
	if at == 0 {
		for _, action := range g.App.Keyboard.Initial(g.App.Settings.Initial, true).Actions(g.Snapshot.Rules) {
			g.Stage.Do(at, action)
		}
	}
	for _, action := range g.App.Keyboard.Held(g.Start.Add(at), handling.DAS+handling.TapSlack) {
		g.Stage.Do(at, action)
	}
}

// Advance brings the Stage up to now, and makes the action that a message calls for, if any.
func (g *LiveGame) Advance(msg tea.Msg) (action game.Action, acts bool) {
	g.begin()
	now := time.Since(g.Start)
	g.Stage.SetHandling(now, g.App.Handling())
	action, acts = g.App.FollowKeys(msg, g.Snapshot.Mode)
	if acts = acts && g.Stage.TakesKey(now); acts {
		g.Stage.Do(now, action)
	} else {
		g.Stage.Advance(now)
	}
	g.Stage.SetInitial(now, g.App.Keyboard.Initial(g.App.Settings.Initial, false))
	g.TakeSnapshot()
	return action, acts
}

// NextTick returns when the game next changes by itself, or zero if it is over.
func (g *LiveGame) NextTick() time.Time {
	next, playing := g.Stage.Next()
	if !playing {
		return time.Time{}
	}
	return g.Start.Add(max(min(next, arena.NextChange(&g.Snapshot)+clockSlack), g.Snapshot.Time+shortestTick))
}

// Countdown returns the number to show until a moment, and when that changes.
func Countdown(until time.Time, beat time.Duration) (count int, changes time.Time) {
	beats := max(time.Until(until)-1, 0) / beat
	return int(beats) + 1, until.Add(-beats * beat)
}
