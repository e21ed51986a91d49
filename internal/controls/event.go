package controls

import (
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// Event returns a press of the key, as a keyboard that reports positions sends it.
func (k Key) Event() tea.Key {
	event := tea.Key{Code: k.code, Mod: k.mod}
	if unicode.IsPrint(k.code) {
		event.BaseCode = k.code
		if k.mod == 0 {
			event.Text = string(k.code)
		}
	}
	return event
}
