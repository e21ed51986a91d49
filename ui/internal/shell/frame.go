package shell

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// shownFrame is the last frame composed, and what from.
type shownFrame struct {
	view         View
	toast        string
	styleVersion int
	content      string
	unsaid       string // the end of a toast, for which there was no room
}

// View implements tea.Model.
func (a *App) View() tea.View {
	if !a.keepsFrame() {
		a.refreshFrame()
	}
	if a.shown.view.Playing {
		a.probeJitter()
	}
	return tea.View{Content: a.shown.content, KeyboardEnhancements: a.keyboardFlags(a.shown.view)}
}

func (a *App) refreshFrame() {
	var v View
	switch {
	case a.Cramped():
	case a.waiting():
		v = a.waitView()
	default:
		v = a.topView()
		a.announceChallenges(v.Playing || a.ChatMode() == ChatPaused)
	}
	if v != a.shown.view || a.toastText != a.shown.toast || a.StyleVersion != a.shown.styleVersion {
		content, unsaid := a.compose(v, a.toastText)
		a.shown = shownFrame{v, a.toastText, a.StyleVersion, a.Theme.Plain(content), unsaid}
	}
}

// compose sets the hints and any toast under a view. On a page a toast goes above
// the hints, and in a game it takes their place.
func (w *window) compose(v View, toast string) (content, unsaid string) {
	if w.Cramped() {
		return w.sizeNotice(), ""
	}
	body := typeset.SplitLines(v.Body)
	if v.Below != "" {
		body = append(body, typeset.SplitLines(v.Below)...)
	} else if v.spare {
		body = append(body, "")
	}
	free := max(w.Height-len(body), 1)
	foot := fitHints(w.Width, min(free, w.PageHintRows()), v.Hints)
	if v.Asking {
		foot = FlowHints(w.Width, v.Hints)
	}
	if v.Input != "" {
		foot = []string{v.Input}
	}
	switch {
	case toast == "" || v.Asking || v.Input != "" && !v.spare:
	case v.spare:
		var lines []string
		lines, unsaid = w.toastLines(toast, maxToastRows)
		body = append(body[:len(body)-len(lines)], typeset.CentreAll(w.Width, lines)...)
	default:
		foot, unsaid = w.toastLines(toast, min(free, maxToastRows))
	}
	body = body[:min(len(body), w.Height-len(foot))]
	return typeset.JoinLines(append(body, typeset.CentreAll(w.Width, foot)...)), unsaid
}

// freeRows returns how many rows lie between a view's body and its hints.
func (w *window) freeRows(v View) int {
	return w.Height - strings.Count(v.Body, "\n") - 1 - w.PageHintRows()
}

// toastLines returns as much of the toast as so many rows hold, and the rest.
func (w *window) toastLines(toast string, rows int) (lines []string, rest string) {
	lines = typeset.Wrap(w.Width, w.Theme.Spell(toast))
	if len(lines) > rows {
		lines, rest = lines[:rows], strings.Join(lines[rows:], " ")
	}
	for i, line := range lines {
		lines[i] = w.Theme.Gold.Render(line)
	}
	return lines, rest
}
