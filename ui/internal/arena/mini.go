package arena

import (
	"hash/maphash"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A Mini takes a gap, ten columns, ten rows of half blocks and a name.
const (
	miniWidth  = game.Width + 1
	miniHeight = 11
)

// Mini is where a small well stands. A royale has up to 98, of which few change
// from one frame to the next, so each remembers what it shows.
type Mini struct {
	X, Y int

	painted miniPicture
	covered uint16 // a bit for each row that a banner has been written on since
}

// A miniPicture is all that the look of a Mini depends on.
type miniPicture struct {
	field      uint64 // its hash
	toppedOut  bool
	wipes      int // of the canvas
	mark, name string
	ink        *theme.Ink
}

var fieldSeed = maphash.MakeSeed()

// Paint draws the stack alone, since a falling piece would multiply the output,
// and a name under it after a mark of one column or none. A long name takes one
// of the well's rows: its top one or, once the stack is that high, its lowest.
// A stack that has topped out is grey.
func (m *Mini) Paint(b Brush, s *game.Snapshot, mark, name string, ink *theme.Ink) {
	rows := miniHeight - 1
	if len(name) > game.Width { // with or without a mark, so that the well holds still
		rows--
	}
	stale := m.covered
	if now := (miniPicture{maphash.Comparable(fieldSeed, s.Field), s.End == game.ToppedOut, b.Canvas.Wipes(), mark, name, ink}); now != m.painted {
		m.painted, stale = now, 1<<miniHeight-1
	}
	if m.covered = 0; stale != 0 {
		m.paintStack(b, s, rows, stale)
	}
	if stale>>rows != 0 {
		if len(name) == game.Width { // The mark goes in the gap before the well.
			b.write(m.X, m.Y+rows, 1, 0, Say(mark), ink)
			mark = ""
		}
		m.paintLabel(b, rows, Say(mark).Say(name), ink)
	}
}

// paintLabel fills the rows under those of the stack.
func (m *Mini) paintLabel(b Brush, rows int, label Text, ink *theme.Ink) {
	for row := rows; row < miniHeight; row++ {
		var line Text
		line, label = label.cut(game.Width)
		b.write(m.X+1, m.Y+row, game.Width, 0, line, ink)
		if named := line.width() + 1; row == miniHeight-1 && named < game.Width-1 { // A floor parts it from the mini below.
			b.Canvas.Fill(m.X+1+named, m.Y+row, game.Width-named, 1, b.Theme.Rune('─'), b.Theme.Frame.Pen)
		}
	}
}

// paintStack draws those of the stack's rows that have a bit in which.
func (m *Mini) paintStack(b Brush, s *game.Snapshot, rows int, which uint16) {
	b.Theme = b.Theme.For(s)
	lowest := min(max(s.Field.Top()-2*rows, 0), 2*(miniHeight-1-rows))
	tile := func(x, y int) *theme.Tile {
		kind := s.Field.At(x, y)
		if kind != game.Empty && s.End == game.ToppedOut {
			kind = game.Garbage
		}
		return &b.Theme.Blocks[kind]
	}
	for row := range rows {
		if which&(1<<row) == 0 {
			continue
		}
		y := lowest + 2*(rows-1-row)
		for x := range game.Width {
			b.halves(m.X+1+x, m.Y+row, Half, tile(x, y+1), tile(x, y))
		}
	}
}

// Banner writes a headline, and any lines under it, across the well.
func (m *Mini) Banner(b Brush, ink *theme.Ink, headline Text, lines ...Text) {
	top := max(miniHeight/2-1-len(lines), 0)
	row := top + b.paragraph(m.X+1, m.Y+top, game.Width, headline, ink)
	for _, line := range lines {
		row += b.paragraph(m.X+1, m.Y+row, game.Width, line, &b.Theme.Text)
	}
	m.covered |= 1<<row - 1<<top
}
