package learn

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A card is the text that goes with a well.
type card struct {
	title      string
	paragraphs []string // are wrapped, and "" is a blank row
	brief      string   // goes above the hints if there is no room for the rest
	hints      string
}

func (c *card) lines(width int) (lines []string) {
	for _, paragraph := range c.paragraphs {
		lines = append(lines, typeset.Wrap(width, paragraph)...)
	}
	return lines
}

// A cardView lays a well out beside its card. It keeps the frame, so that a move does not make one.
type cardView struct {
	layout              *arena.Layout
	theme               *theme.Theme
	width, height       int // of the window
	boxWidth, boxHeight int
	opened              bool // opensOnCard has been asked

	view         shell.View
	styleVersion int
	upToDate     bool // its screen clears this when the card changes
}

// fitsCard lays the well out, and reports whether there is room for a card beside it.
func (v *cardView) fitsCard(a *shell.App) bool {
	if width, height := max(a.Width, shell.MinWidth), max(a.Height, shell.MinHeight); v.theme != a.Theme || v.width != width || v.height != height {
		v.theme, v.width, v.height = a.Theme, width, height
		v.layout, v.boxWidth, v.boxHeight = arena.NewLayoutWithAside(a.Theme, width, height, game.Zen)
	}
	return v.boxWidth > 0
}

// render returns the view, and calls write only if it has to be made again.
func (v *cardView) render(a *shell.App, write func() card) shell.View {
	if v.upToDate && v.styleVersion == a.StyleVersion {
		return v.view
	}
	beside, c := v.fitsCard(a), write()
	v.upToDate, v.styleVersion = true, a.StyleVersion
	v.view = shell.View{Body: v.layout.Frame, Hints: c.hints, Playing: true}
	if !beside {
		v.view.Body += "\n" + typeset.Centre(a.Width, a.Theme.Truncate(c.brief, a.Width))
		return v.view
	}
	lines := typeset.Indent(1, c.lines(v.boxWidth-4))
	if len(lines) > v.boxHeight-2 { // The margins and the blank rows go first.
		lines = slices.DeleteFunc(c.lines(v.boxWidth-2), func(line string) bool { return line == "" })
	}
	v.view.Body = v.layout.FrameWithAside(a.Theme.Box(c.title, v.boxWidth, min(len(lines)+2, v.boxHeight), lines...))
	return v.view
}

// opensOnCard reports, the first time only, that the card does not fit beside the
// well. The screen then begins by showing it on a cardPage.
func (v *cardView) opensOnCard(a *shell.App) bool {
	first := !v.opened
	v.opened = true
	return first && !v.fitsCard(a)
}

// explain answers the ? key: with the card if that is not on the screen, and otherwise with the help.
func (v *cardView) explain(a *shell.App, w *practice.Well, write func() card) {
	if w.Pause(); v.fitsCard(a) {
		a.ShowHelp()
	} else {
		a.Push(&cardPage{a, write})
	}
}

// A cardPage shows a card by itself, where there is no room for it beside the well.
type cardPage struct {
	app   *shell.App
	write func() card
}

func (p *cardPage) Update(msg tea.Msg) {
	if key, pressed := msg.(tea.KeyPressMsg); pressed && !key.IsRepeat {
		p.app.Pop()
	}
}

func (p *cardPage) View() shell.View {
	a, c := p.app, p.write()
	return a.Dialog(c.title, a.Hints(shell.Key("enter", "play")), typeset.Indent(1, c.lines(a.DialogRoom()-2))...)
}
