package ui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// A page is a screen of text and lists. It has this much room, whatever the window.
const pageWidth, pageHeight = 78, 21

// page centres blocks, one under another, in the window.
func (a *App) page(hints string, blocks ...string) view {
	rows := make([]string, pageHeight)
	copy(rows, strings.Split(strings.Join(blocks, "\n"), "\n"))
	margin := strings.Repeat(" ", (a.width-pageWidth)/2)
	for i, row := range rows {
		rows[i] = margin + ansi.Truncate(row, pageWidth, "…")
	}
	top := strings.Repeat("\n", (a.height-pageHeight-1)/2)
	return view{body: top + strings.Join(rows, "\n"), hints: hints, spare: true}
}

// heading is a page's first two rows: its title, and something on the right.
func (a *App) heading(title, aside string) string {
	return spread(pageWidth, " "+a.theme.Accent.Render(strings.ToUpper(title)), aside+" ") + "\n"
}

// tabs shows names in a row, with one chosen.
func (a *App) tabs(names []string, chosen int) string {
	var row strings.Builder
	for i, name := range names {
		ink := &a.theme.Dim
		if i == chosen {
			ink = &a.theme.Selected
		}
		row.WriteString(ink.Render(" " + name + " "))
	}
	return row.String()
}

// A hint is keys and what they do.
type hint struct{ keys, does string }

// hints writes a line of hints. If they do not fit, the last but one goes.
func (a *App) hints(hints ...hint) string {
	parts := make([]string, len(hints))
	for i, h := range hints {
		parts[i] = a.theme.Strong.Render(h.keys) + " " + a.theme.Dim.Render(h.does)
	}
	line := strings.Join(parts, "  ")
	for n := len(parts); n > 1 && lipgloss.Width(line) > a.width; n-- {
		line = strings.Join(append(parts[:n-2:n-2], parts[len(parts)-1]), "  ")
	}
	return line
}

var (
	backHint = hint{"q", "back"}
	helpHint = hint{"?", "help"}
)

func centre(width int, line string) string {
	return strings.Repeat(" ", max(width-lipgloss.Width(line), 0)/2) + line
}

// spread sets two texts at the ends of a line.
func spread(width int, left, right string) string {
	return left + strings.Repeat(" ", max(width-lipgloss.Width(left)-lipgloss.Width(right), 0)) + right
}

func beside(blocks ...string) string { return lipgloss.JoinHorizontal(lipgloss.Top, blocks...) }

func firstLines(text string, n int) string {
	lines := strings.Split(text, "\n")
	return strings.Join(lines[:min(n, len(lines))], "\n")
}

const dialogWidth = 60

// dialog is a page of one small box.
func (a *App) dialog(title, hints string, lines ...string) view {
	box := a.theme.Box(title, dialogWidth, len(lines)+4, append([]string{""}, lines...)...)
	return a.page(hints, lipgloss.Place(pageWidth, pageHeight, lipgloss.Center, lipgloss.Center, box))
}

func splitLines(text string) []string { return strings.Split(text, "\n") }
