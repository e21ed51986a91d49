package shell

import (
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// cursorMark begins the chosen row of a list.
const cursorMark = "› "

// A List is a cursor in rows that scroll.
type List struct{ Cursor, Offset int }

// Move acts on a key, and keeps the cursor within so many rows.
func (l *List) Move(key string, rows int) {
	switch key {
	case "up":
		l.Cursor--
	case "down":
		l.Cursor++
	case "pgup":
		l.Cursor -= 10
	case "pgdown":
		l.Cursor += 10
	}
	l.Clamp(rows)
}

// Clamp keeps the cursor within so many rows.
func (l *List) Clamp(rows int) { l.Cursor = max(min(l.Cursor, rows-1), 0) }

// Lines returns the rows in view. If the list has the focus, its cursor shows.
func (l *List) Lines(a *App, rows []string, width, height int, focused bool) []string {
	l.Offset = max(min(l.Offset, l.Cursor, len(rows)-height), l.Cursor-height+1, 0)
	lines := make([]string, 0, height)
	for i := l.Offset; i < min(len(rows), l.Offset+height); i++ {
		lines = append(lines, a.Row(rows[i], width, focused && i == l.Cursor))
	}
	return lines
}

// Row indents a line of a list by two columns, or marks it as the chosen one.
func (w *window) Row(text string, width int, chosen bool) string {
	if !chosen {
		return "  " + text
	}
	return w.Theme.Selected.Render(typeset.Pad(width, cursorMark+ansi.Strip(text)))
}
