package shell

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/terminal"
)

const (
	// quietWait is how long the last frame stays up while an answer is awaited,
	// so that the screen does not flash on a distant line.
	quietWait = 700 * time.Millisecond
	// maxTypedAhead is how many presses and releases are kept during a wait.
	maxTypedAhead = 256
)

// A wait is a request on whose answer the next screen depends. Until it comes,
// no screen is updated or drawn, and keys are kept for whichever screen follows.
type wait struct {
	since   time.Time // zero if nothing is awaited
	refusal error     // of the last request that was awaited
}

// A keptMsg came during a wait. Its time tells a held key from a tapped one.
type keptMsg struct {
	msg tea.Msg
	at  time.Time
}

func (a *App) keepTypedAhead(msg tea.Msg) {
	// Where Ctrl is a move, the fingers may still be playing during a short wait.
	if key, ok := msg.(tea.KeyPressMsg); ok && a.disconnects(key) && (!a.Keyboard.TakesCtrl() || !a.keepsFrame()) {
		a.disconnect()
	}
	if _, tick := msg.(terminal.TickMsg); tick {
		return
	}
	if len(a.typedAhead) == maxTypedAhead {
		a.typedAhead = nil
		a.Keyboard.LetGo()
		a.Say("Too much was typed while waiting, so it was dropped.")
	}
	a.typedAhead = append(a.typedAhead, keptMsg{msg, time.Now()})
}

// nextWaitTick returns when the wait is to be shown, or zero if it already is.
func (a *App) nextWaitTick() time.Time {
	if at := a.wait.since.Add(quietWait); time.Now().Before(at) {
		return at
	}
	return time.Time{}
}

// keepsFrame reports whether the last frame is to stay up, during a short wait.
func (a *App) keepsFrame() bool {
	return a.waiting() && !a.nextWaitTick().IsZero() && a.StyleVersion == a.shown.styleVersion
}

func (a *App) waitView() View {
	text := "Waiting for the server…"
	if a.Config.NoServer {
		text = "Loading…"
	}
	return a.Dialog("ONE MOMENT", a.Hints(a.ExitHint()), "  "+a.Theme.Spell(text))
}
