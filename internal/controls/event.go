package controls

import (
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// Event returns a press of the key, as a keyboard that reports positions sends it.
func (k Key) Event() tea.Key {
	event := tea.Key{Code: k.code}
	if k.shift {
		event.Mod = tea.ModShift
	}
	if unicode.IsPrint(k.code) {
		event.BaseCode, event.Text = k.code, string(k.code)
	}
	return event
}
