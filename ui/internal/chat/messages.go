// Package chat draws the chat messages of the lobby and of rooms, and the input field
// in which a player types one.
package chat

import (
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// Key opens the input field.
const Key = "c"

// Hint is the hint for Key.
var Hint = shell.Key(Key, "chat")

// Plain returns a message as unstyled text.
func Plain(a *shell.App, line wire.ChatLine) string {
	text := typeset.Typed(a.Theme, line.Text)
	if line.Name == "" {
		return text
	}
	return line.Name + ": " + text
}

func styled(a *shell.App, line wire.ChatLine) string {
	t, text := a.Theme, typeset.Typed(a.Theme, line.Text)
	switch line.Name {
	case "":
		return t.Dim.Render(text)
	case a.Player().Name:
		return t.Gold.Render(line.Name+":") + " " + text
	default:
		return t.Accent.Render(line.Name+":") + " " + text
	}
}

// Rows returns the last messages that fit in the given rows and width. A
// message's later rows are indented, so that none can pass for another person's.
func Rows(a *shell.App, width, most int) (rows []string) {
	const indent = 2
	lines := a.Chat.Lines
	for i := len(lines) - 1; i >= 0 && len(rows) < most; i-- {
		wrapped := typeset.Wrap(width-indent, styled(a, lines[i]))
		typeset.Indent(indent, wrapped[1:])
		if len(rows) == 0 && len(wrapped) > most { // The newest keeps its start, which names its author.
			return append(wrapped[:most-1], wrapped[most-1]+a.Theme.Dim.Render("…"))
		}
		rows = append(wrapped, rows...)
	}
	return rows[max(len(rows)-most, 0):]
}
