package arena

import (
	"math/bits"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// How long the effects of a clear show.
const (
	flashFor   = 80 * time.Millisecond
	calloutFor = 2 * time.Second
)

// Well is where a full-size well stands: a meter, two walls and a floor, with
// open rows above it in which pieces appear.
type Well struct {
	X, Y  int
	Scale int
	Mode  game.Mode

	floorless bool // the window is a row short, and the hints stand in for the floor
}

// NewWell returns the largest well that leaves a row for hints under it, and
// so many columns beside it.
func NewWell(mode game.Mode, width, height int, beside func(Well) int) Well {
	w := Well{Scale: 2, Mode: mode}
	if w.Height() >= height || w.Width()+beside(w) > width {
		w.Scale = 1
	}
	w.floorless = w.Height() >= height
	return w
}

// rows is how many rows of the field are drawn: the well, and a new piece above it.
func (w Well) rows() int {
	if w.Mode == game.Classic {
		return w.Mode.Rows() + 4
	}
	return w.Mode.Rows() + 2
}

// Width includes the meter and the walls.
func (w Well) Width() int { return w.inside() + 3 }

// Height includes the floor.
func (w Well) Height() int {
	if w.floorless {
		return w.rows() * w.Scale
	}
	return w.rows()*w.Scale + 1
}

func (w Well) inside() int     { return 2 * game.Width * w.Scale }
func (w Well) floor() int      { return w.rowAt(0) + w.Scale }
func (w Well) left() int       { return w.X + 2 }
func (w Well) rowAt(y int) int { return w.Y + (w.rows()-1-y)*w.Scale }

// Draw sets the walls and floor on a sheet.
func (w Well) Draw(sheet Sheet, t *theme.Theme) {
	wall := t.Frame.Render("┃")
	sides := strings.Repeat(wall+strings.Repeat(" ", w.inside())+wall+"\n", w.Mode.Rows()*w.Scale)
	sheet.Place(w.X+1, w.rowAt(w.Mode.Rows()-1), sides+t.Frame.Render("┗"+strings.Repeat("━", w.inside())+"┛"))
}

// cells is a set of a field's cells, with bit x of row y for each.
type cells [game.Height]uint16

func (c *cells) add(b game.Block) {
	for x, y := range b.Cells() {
		c[y] |= 1 << x
	}
}

func (c *cells) has(x, y int) bool { return c[y]&(1<<x) != 0 }

func (b Brush) ghostOf(s *game.Snapshot) game.Block {
	if !b.Ghost || s.End != game.Playing || s.Block.Kind == game.Empty {
		return game.Block{}
	}
	return s.Field.Drop(s.Block)
}

// Paint draws the stack, the piece, its ghost and the meter.
func (w Well) Paint(b Brush, s *game.Snapshot) {
	var all cells
	for y := range all {
		all[y] = 1<<game.Width - 1
	}
	w.paint(b, s, &all)
	w.meter(b, s)
}

// PaintMove brings the picture of one snapshot up to a later one, if they differ
// only in where the piece is, and otherwise reports false. That is all that most
// keys do, and it touches a small part of the memory that a full paint does.
func (w Well) PaintMove(b Brush, painted, s *game.Snapshot) bool {
	if b.Canvas.Fresh() || s.Time >= NextChange(painted) {
		return false
	}
	var changed cells
	changed.add(painted.Block)
	changed.add(b.ghostOf(painted))
	painted.Block, painted.Time = s.Block, s.Time
	if *painted != *s {
		return false
	}
	changed.add(s.Block)
	changed.add(b.ghostOf(s))
	w.paint(b, s, &changed)
	return true
}

func (w Well) paint(b Brush, s *game.Snapshot, which *cells) {
	t := b.Theme
	var falling, ghost cells
	falling.add(s.Block)
	ghost.add(b.ghostOf(s))
	var flashing uint64
	if s.Time < s.Last.At+flashFor && s.End == game.Playing {
		flashing = s.Last.Rows
	}
	for y := range w.rows() {
		for todo := which[y]; todo != 0; todo &= todo - 1 {
			x := bits.TrailingZeros16(todo)
			column, row := w.left()+2*x*w.Scale, w.rowAt(y)
			switch kind := s.Field.At(x, y); {
			case falling.has(x, y):
				b.tile(column, row, w.Scale, t.Blocks[s.Block.Kind])
			case kind != game.Empty:
				b.tile(column, row, w.Scale, t.Blocks[kind])
			case ghost.has(x, y):
				b.tile(column, row, w.Scale, t.Ghosts[s.Block.Kind])
			case flashing&(1<<y) != 0:
				b.tile(column, row, w.Scale, t.Flash)
			case y >= w.Mode.Rows():
				b.tile(column, row, w.Scale, nothing)
			case w.Scale == 1:
				b.tile(column, row, w.Scale, t.Blocks[game.Empty])
			default: // one dot a cell, at any size
				b.tile(column, row, w.Scale, nothing)
				b.Canvas.Set(column+w.Scale, row+w.Scale-1, t.Blocks[game.Empty].Right, t.Blocks[game.Empty].Pen)
			}
		}
	}
}

var nothing = theme.Tile{Left: ' ', Right: ' '}

// meter shows the garbage that waits, or else how much of the goal is done.
func (w Well) meter(b Brush, s *game.Snapshot) {
	full := w.Mode.Rows() * w.Scale
	height, ink := s.Waiting()*w.Scale, &b.Theme.Bad
	switch goal := w.Mode.Goal(); {
	case goal.Lines > 0:
		height, ink = full*s.Lines/goal.Lines, &b.Theme.Accent
	case goal.Garbage > 0:
		height, ink = full*s.Dug/goal.Garbage, &b.Theme.Accent
	case goal.Time > 0:
		height, ink = int(time.Duration(full)*s.Time.Truncate(time.Second)/goal.Time), &b.Theme.Accent
	}
	height = min(height, full)
	b.blank(w.X, w.floor()-full, 1, full-height)
	b.Canvas.Fill(w.X, w.floor()-height, 1, height, b.Theme.Rune('▐'), ink.Pen)
}

// Hide empties the well.
func (w Well) Hide(b Brush) { b.blank(w.left(), w.Y, w.inside(), w.floor()-w.Y) }

// Banner writes a headline, and any lines under it, across the well.
func (w Well) Banner(b Brush, ink *theme.Ink, headline Text, lines ...Text) {
	y := w.rowAt(w.Mode.Rows()*2/3) - len(lines)/2
	b.blank(w.left(), y-1, w.inside(), len(lines)+3)
	b.centre(w.left(), y, w.inside(), headline, ink)
	for i, line := range lines {
		b.centre(w.left(), y+1+i, w.inside(), line, &b.Theme.Text)
	}
}

// Name sets a name into the floor or, with no floor, across the top row.
func (w Well) Name(b Brush, name Text, ink *theme.Ink) {
	if w.floorless {
		b.centre(w.left(), w.Y, w.inside(), name, ink)
		return
	}
	width := min(name.width()+2, w.inside())
	b.Canvas.Fill(w.left(), w.floor(), w.inside(), 1, b.Theme.Rune('━'), b.Theme.Frame.Pen)
	b.write(w.left()+(w.inside()-width)/2, w.floor(), width, 1, name, ink)
}

// OwnName is Name for the player's own well, where it must not hide a new piece.
func (w Well) OwnName(b Brush, name Text, ink *theme.Ink) {
	if !w.floorless {
		w.Name(b, name, ink)
	}
}

// NextChange returns the game time at which the picture of a snapshot next
// changes by itself: the clock's next second, or the end of an effect.
func NextChange(s *game.Snapshot) time.Duration {
	next := s.Time.Truncate(time.Second) + time.Second
	for _, end := range [...]time.Duration{s.Last.At + flashFor, s.Last.At + calloutFor} {
		if end > s.Time && s.Last != (game.Clear{}) {
			next = min(next, end.Truncate(time.Millisecond)+time.Millisecond)
		}
	}
	return next
}
