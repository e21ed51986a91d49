package shell

import (
	"regexp"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/arena"
)

// A Reopener is a screen that a browser goes back to after its connection drops.
type Reopener interface {
	// ReopenCommand returns the command that leads back to it, or "".
	ReopenCommand() string
}

// browserState is what only a session in a browser uses.
type browserState struct {
	sounds   arena.Sounds
	tappedAt time.Time
	// keys is for terminal.BrowserState. It was made from the bindings of one StyleVersion.
	keys        string
	keysVersion int
}

// browsersKey matches the name of a key that a page leaves to the browser unless it is bound.
var browsersKey = regexp.MustCompile(`^(ctrl|f\d)`)

// BrowserState implements terminal.BrowserModel.
func (a *App) BrowserState() terminal.BrowserState {
	state := terminal.BrowserState{Playing: a.shown.view.Playing, Lacks: a.shown.view.Lacks, Keys: a.boundBrowserKeys()}
	if state.Typing = a.typing() && !state.Playing; state.Typing {
		state.Keys = "ctrl+u"
	} else if a.EditingSettings && a.typing() { // It waits for a key to bind.
		state.Keys = "any"
	}
	for _, screen := range slices.Backward(a.screens) {
		if r, ok := screen.(Reopener); ok {
			state.Back = r.ReopenCommand()
			break
		}
	}
	return state
}

func (a *App) boundBrowserKeys() string {
	if a.browser.keysVersion != a.StyleVersion {
		var names []string
		for _, keys := range a.Settings.Bindings {
			for _, key := range keys {
				if browsersKey.MatchString(key.String()) {
					names = append(names, key.String())
				}
			}
		}
		a.browser.keys, a.browser.keysVersion = strings.Join(names, " "), a.StyleVersion
	}
	return a.browser.keys
}

// TakeSound implements terminal.BrowserModel.
func (a *App) TakeSound() string { return a.browser.sounds.Take() }

// buttonKey returns an on-screen button's press or release as that of the player's key for its control.
func (a *App) buttonKey(button terminal.ButtonMsg) tea.Msg {
	for c := range controls.Count {
		if c.String() != button.Control || len(a.Settings.Bindings[c]) == 0 {
			continue
		}
		key := a.Settings.Bindings[c][0].Event()
		if button.Pressed {
			return tea.KeyPressMsg(key)
		}
		return tea.KeyReleaseMsg(key)
	}
	return nil
}
