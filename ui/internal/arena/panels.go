package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Paint draws the player's well, hold, previews and callouts.
func (l *Layout) Paint(b Brush, s *game.Snapshot) {
	l.Well.Paint(b, s)
	if l.Well.Mode.Allows(game.Hold) {
		held := b.Theme.Blocks[s.Held]
		if !s.CanHold {
			held = b.Theme.Spent
		}
		l.preview(b, l.leftPanel(), 0, s.Held, held)
		for i, kind := range s.Next {
			l.preview(b, l.rightPanel(), i, kind, b.Theme.Blocks[kind])
		}
	}
	l.callouts(b, s)
}

// Every piece spawns within the four columns and two rows that begin here.
const spawnLeft, spawnTop = 3, 21

// preview centres a piece in one of a box's slots.
func (l *Layout) preview(b Brush, box, slot int, kind game.Kind, tile theme.Tile) {
	scale, piece := l.Well.Scale, game.Spawn(kind)
	left, top := box+2, l.panelTop()+1+3*slot*scale
	var rows [2]uint8
	for x, y := range piece.Cells() {
		rows[spawnTop-y] |= 1 << (x - spawnLeft)
	}
	indent := 0
	if kind != game.I && kind != game.O {
		indent = scale
	}
	for row, cells := range rows {
		y := top + row*scale
		b.blank(left, y, indent, scale)
		for x := range 4 {
			column := left + indent + 2*x*scale
			if cells&(1<<x) != 0 {
				b.tile(column, y, scale, tile)
			} else {
				b.blank(column, y, min(2*scale, left+8*scale-column), scale)
			}
		}
	}
}

var clearNames = [...]string{"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"}

const calloutLines = 4

func (l *Layout) callouts(b Brush, s *game.Snapshot) {
	y := l.panelTop() + 1
	if l.Well.Mode.Allows(game.Hold) {
		y = l.panelTop() + l.boxHeight(game.Previews)
	}
	end, t := y+calloutLines, b.Theme
	call := func(text Text, ink *theme.Ink) {
		if y < end {
			b.centre(l.rightPanel(), y, l.panelWidth(), text, ink)
			y++
		}
	}
	if c := s.Last; s.Time < c.At+calloutFor {
		if c.Perfect {
			call(Say("ALL CLEAR"), &t.Gold)
		}
		switch c.Spin {
		case game.MiniSpin:
			call(Say("MINI T-SPIN"), &t.Pieces[game.T])
		case game.FullSpin:
			call(Say("T-SPIN"), &t.Pieces[game.T])
		}
		if c.Lines == 4 {
			call(Say(clearNames[c.Lines]), &t.Accent)
		} else if c.Lines > 0 {
			call(Say(clearNames[c.Lines]), &t.Strong)
		}
		if l.Well.Mode != game.Classic && c.BackToBack {
			call(Say("BACK-TO-BACK"), &t.Gold)
		}
		if l.Well.Mode != game.Classic && c.Combo > 0 {
			call(Say("COMBO ").Number(c.Combo), &t.Good)
		}
	}
	b.blank(l.rightPanel(), y, l.panelWidth(), end-y)
}

// Title writes above the left panel.
func (l *Layout) Title(b Brush, text Text) {
	b.write(l.leftPanel(), l.panelTop()-1, l.panelWidth(), 1, text, &b.Theme.Accent)
}

// Corner writes above the right panel.
func (l *Layout) Corner(b Brush, text Text) {
	b.centre(l.rightPanel(), l.panelTop()-1, l.panelWidth(), text, &b.Theme.Gold)
}

// Status writes two quiet lines at the foot of the right panel.
func (l *Layout) Status(b Brush, first, second Text) {
	floor := l.Well.Y + l.Well.Height() - 1
	b.centre(l.rightPanel(), floor-1, l.panelWidth(), first, &b.Theme.Dim)
	b.centre(l.rightPanel(), floor, l.panelWidth(), second, &b.Theme.Dim)
}

// Figures is a column of labelled values, filled from the top.
type Figures struct {
	brush       Brush
	x, y, width int
}

// Figures starts the column in the left panel. It holds six, or five in Classic.
func (l *Layout) Figures(b Brush) Figures {
	y := l.panelTop() + 1
	if l.Well.Mode.Allows(game.Hold) {
		y = l.panelTop() + l.boxHeight(1) + l.Well.Scale - 1
	}
	return Figures{b, l.leftPanel(), y, l.panelWidth()}
}

// Figures starts the column beside a rival's well.
func (w Well) Figures(b Brush) Figures {
	return Figures{b, w.X + w.Width(), w.rowAt(w.Mode.Rows() - 1), rivalPanel}
}

// Add writes the next figure.
func (f *Figures) Add(label string, value Text) { f.AddIn(&f.brush.Theme.Strong, label, value) }

// AddIn is Add in another ink.
func (f *Figures) AddIn(ink *theme.Ink, label string, value Text) {
	f.brush.write(f.x, f.y, f.width, 1, Say(label), &f.brush.Theme.Dim)
	f.brush.write(f.x, f.y+1, f.width, 1, value, ink)
	f.y += 3
}
