// Package help is the screen that explains the keys, the modes and the commands.
package help

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// help explains the keys, the modes and the SSH commands.
type help struct {
	app    *shell.App
	tab    int
	scroll shell.List // its cursor is the first line in view
}

// New returns the help, at its first page.
func New(a *shell.App) shell.Screen { return &help{app: a} }

func (h *help) tabs() []string {
	if h.app.Config.NoServer {
		return []string{"Keys", "Modes", "Commands", "Ghosts"}
	}
	return []string{"Keys", "Modes", "Commands", "Friends"}
}

func (h *help) Update(msg tea.Msg) {
	key := shell.Pressed(msg)
	if by := shell.Sideways(key); by != 0 {
		h.tab, h.scroll = shell.Cycle(h.tab, by, len(h.tabs())), shell.List{}
	}
	if key != "" {
		h.scroll.Move(key, len(h.lines())-h.rows()+1)
	}
	if key == "q" || key == "?" || key == "enter" {
		h.app.Pop()
	}
}

// rows is how many lines are in view.
func (h *help) rows() int {
	_, height := h.app.PageSize()
	return height - 4
}

func (h *help) lines() []string {
	width, _ := h.app.PageSize()
	margin := 2
	if h.app.Narrow() {
		margin = 1
	}
	text := helpText{theme: h.app.Theme, width: width - 2 - 2*margin}
	[]func(*helpText){h.keys, h.modes, h.commands, h.friends}[h.tab](&text)
	return typeset.Indent(margin, text.lines)
}

func (h *help) View() shell.View {
	a, lines, rows := h.app, h.lines(), h.rows()
	width, _ := a.PageSize()
	title, hints := h.tabs()[h.tab], a.Hints(shell.Key("← →", "page"), shell.BackHint)
	if len(lines) > rows {
		first := min(h.scroll.Cursor, len(lines)-rows)
		title += fmt.Sprintf(" · lines %d–%d of %d", first+1, first+rows, len(lines))
		lines, hints = lines[first:], a.Hints(shell.Key("↑ ↓", "scroll"), shell.Key("← →", "page"), shell.BackHint)
	}
	return a.Page(hints, a.Heading("Help", a.TabsWithin(width-2, h.tabs(), h.tab)), a.Theme.Box(title, width, rows+2, lines...))
}
