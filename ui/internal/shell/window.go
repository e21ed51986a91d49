package shell

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// The smallest window, which every screen fits.
const (
	MinWidth  = 40
	MinHeight = 20
)

// A terminal's usual size, which is assumed until the real one is known.
const defaultWidth, defaultHeight = 80, 24

// window is the terminal's size and theme. Its methods lay out pages, dialogues and hints.
type window struct {
	Width, Height int
	Theme         *theme.Theme
	StyleVersion  int // counts changes to the theme, size and bindings, for caches

	background   theme.Background
	reservedRows int  // under a page, for an overlay
	asciiOnly    bool // blocks and borders do not come out one cell wide
}

// Cramped reports whether the window is too small to show anything but that.
func (w *window) Cramped() bool { return w.Width < MinWidth || w.Height < MinHeight }

// sizeNotice is the fullest wording that the window has room for.
func (w *window) sizeNotice() string {
	have, need := fmt.Sprintf("%d×%d", w.Width, w.Height), fmt.Sprintf("%d×%d", MinWidth, MinHeight)
	var lines []string
	for _, text := range []string{
		"This window is " + have + ".\nsshtris needs " + need + ".\n\nEnlarge it, or press q or Ctrl+C to leave.",
		"Needs " + need + ". q or Ctrl+C leaves.",
		need + " q:quit",
	} {
		if lines = typeset.Wrap(w.Width, text); len(lines) <= w.Height {
			break
		}
	}
	return lipgloss.PlaceVertical(w.Height, lipgloss.Center, strings.Join(typeset.CentreAll(w.Width, lines), "\n"))
}

// updateWindow applies a message about the window, and reports whether the theme must be rebuilt.
func (w *window) updateWindow(msg tea.Msg) (restyle bool) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		w.Width, w.Height = msg.Width, msg.Height
		w.StyleVersion++
	case terminal.GlyphsMsg:
		w.asciiOnly = msg != terminal.GlyphsNarrow
		return true
	case tea.BackgroundColorMsg:
		w.background = theme.OnLight
		if msg.IsDark() {
			w.background = theme.OnDark
		}
		return true
	}
	return false
}
