package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// mostFigures is how many figures the left panel holds.
const mostFigures = 6

// Figures is a column of labelled values, filled from the top.
type Figures struct {
	brush               Brush
	x, y, width, indent int
	step                int
}

// Figures starts the column in the left panel. It holds six.
func (l *Layout) Figures(b Brush) Figures {
	f := Figures{b, l.leftPanel(), l.panelTop() + 1, l.left, l.leftIndent(), 3}
	if l.Well.Mode.Has(game.HoldSlot) {
		f.y = l.panelTop() + l.boxHeight(1) + l.previewGap() - 1
	}
	if f.y+mostFigures*f.step-1 > l.bottom {
		f.step--
	}
	return f
}

// Figures starts the column beside a rival's well. It holds five.
func (w Well) Figures(b Brush) Figures {
	return Figures{b, w.X + w.Width(), w.wallTop(), rivalPanel, 1, 3}
}

// Add writes the next figure.
func (f *Figures) Add(label string, value Text) { f.AddIn(&f.brush.Theme.Strong, label, value) }

// AddIn is Add in another ink.
func (f *Figures) AddIn(ink *theme.Ink, label string, value Text) {
	f.brush.write(f.x, f.y, f.width, f.indent, Say(label), &f.brush.Theme.Dim)
	f.brush.write(f.x, f.y+1, f.width, f.indent, value, ink)
	f.y += f.step
}

// Label returns the long label if it fits, or else the short.
func (f *Figures) Label(long, short string) string {
	if len(long) > f.width-f.indent {
		return short
	}
	return long
}

// Tail returns as many of the last words of a text as fit a figure's value.
func (f *Figures) Tail(words string) Text {
	runes, room := []rune(words), f.width-f.indent
	for len(runes) > room {
		for len(runes) > 0 && runes[0] != ' ' {
			runes = runes[1:]
		}
		runes = runes[min(1, len(runes)):]
	}
	return Say(string(runes))
}
