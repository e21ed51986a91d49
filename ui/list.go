package ui

import "github.com/charmbracelet/x/ansi"

// A list is a cursor in rows that scroll.
type list struct{ cursor, offset int }

func (l *list) move(key string, rows int) {
	switch key {
	case "up":
		l.cursor--
	case "down":
		l.cursor++
	case "pgup":
		l.cursor -= 10
	case "pgdown":
		l.cursor += 10
	}
	l.cursor = max(min(l.cursor, rows-1), 0)
}

// lines returns the rows in view. If the list has the focus, its cursor shows.
func (l *list) lines(a *App, rows []string, width, height int, focused bool) []string {
	l.offset = max(min(l.offset, l.cursor, len(rows)-height), l.cursor-height+1, 0)
	lines := make([]string, 0, height)
	for i := l.offset; i < min(len(rows), l.offset+height); i++ {
		lines = append(lines, a.row(rows[i], width, focused && i == l.cursor))
	}
	return lines
}

// row indents a line of a list by two columns, or marks it as the chosen one.
func (a *App) row(text string, width int, chosen bool) string {
	if !chosen {
		return "  " + text
	}
	return a.theme.Selected.Render(spread(width, "› "+ansi.Strip(text), ""))
}
