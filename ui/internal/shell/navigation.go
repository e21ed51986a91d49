package shell

import tea "charm.land/bubbletea/v2"

// Pressed names a key that was pressed on a page, or is "" for any other
// message. Vim's letters stand for the arrows, and Esc for q.
func Pressed(msg tea.Msg) string {
	key, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return ""
	}
	name := tea.Key{Code: key.Code, Mod: key.Mod}.Keystroke()
	if alias, ok := pageAliases[name]; ok {
		return alias
	}
	return name
}

var pageAliases = map[string]string{"h": "left", "j": "down", "k": "up", "l": "right", "esc": "q"}

// Navigate handles the keys that every page shares.
func (a *App) Navigate(key string) {
	switch key {
	case "q":
		a.Pop()
	case "?":
		a.ShowHelp()
	}
}

// ShowHelp opens the help over the screen that is up.
func (a *App) ShowHelp() { a.Push(a.newHelp(a)) }

// A KeyLister is a screen with keys of its own, which the help lists before the game's.
type KeyLister interface {
	ListKeys(add func(keys, does string))
}

// CoveredScreen returns the screen under the top one, or nil.
func (a *App) CoveredScreen() Screen {
	if len(a.screens) < 2 {
		return nil
	}
	return a.screens[len(a.screens)-2]
}

// Cycle steps through n choices, around and around.
func Cycle[N ~int | ~uint8](i N, by, n int) N { return N((int(i) + by + n) % n) }

// Sideways is -1 or 1 for a key that moves along a row, and otherwise 0.
func Sideways(key string) int {
	switch key {
	case "left", "shift+tab":
		return -1
	case "right", "tab":
		return 1
	default:
		return 0
	}
}
