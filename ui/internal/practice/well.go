package practice

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/learn/puzzle"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// maxSteps is how many positions a Well remembers.
const maxSteps = 500

// garbageEvery is how many pieces pass between two attacks.
const garbageEvery = 5

// A Well is a game with no clock, of which the arcade never hears. Its screen
// passes it every message, and chooses the keys that undo, redo or leave.
type Well struct {
	play.LiveGame
	HUD     play.HUD
	Target  game.Block // is marked in the well, unless it is zero
	Garbage int        // the rows that arrive after every garbageEvery pieces

	level  int
	paused bool
	steps  []step
	at     int        // the step that is being played
	locked game.Block // during Advance
}

// A step is a position, and the piece that was played there if one led to the next.
type step struct {
	game.Position
	played game.Block
}

// NewWell returns a well at a position, with no gravity.
func NewWell(a *shell.App, from game.Position) *Well {
	w := &Well{steps: []step{{Position: from}}}
	w.App = a
	w.restart()
	return w
}

// PositionOf returns as much of a game's position as its player could see, with
// new bags to follow. From a mode with other pieces, only the stack carries over.
func PositionOf(s *game.Snapshot) game.Position {
	p := game.Position{Board: new(fumen.BoardOf(&s.Field)).Field()}
	if s.Mode.Has(game.Tetrominoes) {
		p = puzzle.VisiblePosition(s)
	}
	p.Seed = newSeed()
	return p
}

func newSeed() uint64 { return uint64(time.Now().UnixNano()) }

// restart begins the current step afresh.
func (w *Well) restart() {
	stage := w.steps[w.at].Start()
	stage.SetLevel(0, w.level)
	stage.OnLock(func(s game.Snapshot) {
		if w.locked.Kind == game.Empty {
			w.locked = s.Block
		}
	})
	w.Attach(w.App, stage, time.Now())
}

// Advance plays a message. If a piece locked, it returns where.
func (w *Well) Advance(msg tea.Msg) (locked game.Block, ok bool) {
	if w.App.Cramped() {
		w.Pause()
		return game.Block{}, false
	}
	if w.paused {
		w.paused, w.Start = false, time.Now().Add(-w.Stage.Now())
	}
	w.locked = game.Block{}
	w.LiveGame.Advance(msg)
	if w.locked.Kind == game.Empty {
		return game.Block{}, false
	}
	if w.Snapshot.Pieces%garbageEvery == 0 {
		w.Stage.Receive(w.Stage.Now(), w.Garbage)
		w.TakeSnapshot()
	}
	w.push(w.locked, w.Stage.Position())
	return w.locked, true
}

// Idle is Advance for a well that takes no more moves. Its keys are still released.
func (w *Well) Idle(msg tea.Msg) {
	w.App.FollowKeys(msg, game.Zen)
	w.LiveGame.Advance(nil)
}

// push follows the current step with another, in place of any that were undone.
func (w *Well) push(played game.Block, next game.Position) {
	w.steps[w.at].played = played
	w.steps = append(w.steps[:w.at+1], step{Position: next})
	if len(w.steps) > maxSteps {
		w.steps = slices.Delete(w.steps, 0, 1)
	}
	w.at = len(w.steps) - 1
}

// Pause lets go of the keys, and holds gravity until the next Advance. Call it
// before another screen covers the well.
func (w *Well) Pause() {
	w.paused = true
	w.Stage.Do(w.Stage.Now(), game.ReleaseAll)
	w.App.Keyboard.LetGo()
}

// Set goes to another position. Undo comes back.
func (w *Well) Set(p game.Position) {
	w.push(game.Block{}, p)
	w.restart()
}

// Undo takes back the last piece or Set. If there is none it reports false, and
// only puts the piece in play back at the top.
func (w *Well) Undo() bool {
	can := w.at > 0
	if can {
		w.at--
	}
	w.restart()
	return can
}

// Redo does again what was last undone, and reports false if nothing was.
func (w *Well) Redo() bool {
	can := w.at < len(w.steps)-1
	if can {
		w.at++
		w.restart()
	}
	return can
}

// SetLevel sets gravity. At level 0 there is none, and a piece locks only when it is dropped.
func (w *Well) SetLevel(level int) {
	w.level = min(max(level, 0), game.MaxLevel)
	w.Stage.SetLevel(w.Stage.Now(), w.level)
	w.TakeSnapshot()
}

// SetRules changes the rules of every step.
func (w *Well) SetRules(rules game.Rules) {
	for i := range w.steps {
		w.steps[i].Rules = rules
	}
	w.restart()
}

// NextTick implements [shell.Ticker].
func (w *Well) NextTick() time.Time {
	if w.paused {
		return time.Time{}
	}
	return w.LiveGame.NextTick()
}

// View fits the well to the window. Its hints are made again only when their state changes.
func (w *Well) View(state play.HintState, hints func() string) shell.View {
	w.HUD.Fit(w.App, game.Zen, 0)
	state.Playing = true
	return w.HUD.View(w.App, state, hints)
}

// Paint draws the well, its target, the hold and the previews. It returns the
// column of figures, which is the screen's to fill.
func (w *Well) Paint(b arena.Brush, title string) arena.Figures {
	b.Target = w.Target
	layout := w.HUD.Layout
	layout.Paint(b, &w.Snapshot)
	layout.Title(b, arena.Say(title))
	return layout.Figures(b)
}
