package shell

import (
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A LineInput is one line of text that is being typed.
type LineInput struct {
	Text string
}

// TypedKey returns a key press, or a paste as a key that types it.
func TypedKey(msg tea.Msg) (key tea.KeyPressMsg, ok bool) {
	if paste, pasted := msg.(tea.PasteMsg); pasted {
		return tea.KeyPressMsg{Text: paste.Content}, true
	}
	key, ok = msg.(tea.KeyPressMsg)
	return key, ok
}

// Edit applies a key. It reports false, and changes nothing, if the line would
// have more than limit characters.
func (l *LineInput) Edit(key tea.KeyPressMsg, limit int) bool {
	switch {
	case key.Code == tea.KeyBackspace:
		_, size := utf8.DecodeLastRuneInString(l.Text)
		l.Text = l.Text[:len(l.Text)-size]
	case key.Code == 'u' && key.Mod == tea.ModCtrl:
		l.Text = ""
	case utf8.RuneCountInString(l.Text+key.Text) > limit:
		return false
	default:
		l.Text += key.Text
	}
	return true
}

// Render returns the line between a mark and a cursor, in at most width columns.
// A long line shows its end.
func (l *LineInput) Render(t *theme.Theme, width int) string {
	text := typeset.Typed(t, l.Text)
	if over := theme.Width(text) - (width - len("> _")); over > 0 {
		// The cut may fall within a wide character, which then stays whole.
		text = ansi.TruncateLeft(text, over+2, "‹")
	}
	return t.Accent.Render("› ") + t.Strong.Render(text) + t.Selected.Render(" ")
}
