package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Size is the side of a square cell: so many columns, and so many half rows.
type Size int

// The sizes of well.
const (
	Half Size = iota + 1
	Single
	OneAndAHalf
	Double
)

// sizes lists those that a theme can draw, largest first. At half size only
// colour tells a piece from its ghost, so that needs more than sixteen.
func sizes(t *theme.Theme) []Size {
	switch {
	case t.ASCII:
		return []Size{Double, Single}
	case !t.Blends:
		return []Size{Double, OneAndAHalf, Single}
	default:
		return []Size{Double, OneAndAHalf, Single, Half}
	}
}

// Well is where a well stands: a meter, two walls and a floor, with open rows
// above it in which pieces appear.
type Well struct {
	X, Y int
	Size Size
	Mode game.Mode

	floorless bool // there is no row for the floor, and the hints stand in for it
	hidden    int  // rows of the field for which there is no room

	// These are nil in a well that shows a still picture.
	effects *effects
	painted *painted
}

// NewWell returns the largest well that fits in width by height, which must be
// at least 23 by 8. The caller sets X and Y.
func NewWell(t *theme.Theme, mode game.Mode, width, height int) Well {
	for _, size := range sizes(t) {
		if w, fits := wellOf(size, mode, height); fits && w.Width() <= width {
			return w
		}
	}
	w, _ := wellOf(Single, mode, height)
	return w
}

// wellOf returns a well of one size, and whether it fits in height. At single
// size it gives up its floor and one of the open rows to do so. If that is not
// enough it is cut down to height all the same, as a last resort.
func wellOf(size Size, mode game.Mode, height int) (w Well, fits bool) {
	w = Well{Size: size, Mode: mode}
	switch short := w.Height() - height; {
	case short <= 0 || size != Single:
		return w, short <= 0
	case short <= 2:
		w.floorless, w.hidden = true, short-1
		return w, true
	default:
		w.hidden = short
		return w, false
	}
}

// rows is how many rows of the field are drawn: the well, and a new piece above it.
func (w Well) rows() int { return w.Mode.Rows() + w.Mode.SpawnRows() - w.hidden }

// Width includes the meter and the walls.
func (w Well) Width() int { return w.inside() + 3 }

// Height includes the floor.
func (w Well) Height() int {
	if w.floorless {
		return w.tall(w.rows())
	}
	return w.tall(w.rows()) + 1
}

// tall is how many rows of the window so many rows of the field take.
func (w Well) tall(rows int) int { return (rows*int(w.Size) + 1) / 2 }

func (w Well) inside() int     { return game.Width * int(w.Size) }
func (w Well) left() int       { return w.X + 2 }
func (w Well) floor() int      { return w.Y + w.tall(w.rows()) }
func (w Well) wallHeight() int { return w.tall(min(w.Mode.Rows(), w.rows())) }
func (w Well) wallTop() int    { return w.floor() - w.wallHeight() }

// PaintWalls draws the walls and the floor alone.
func (w Well) PaintWalls(b Brush) { w.paintWalls(b, &scene{}) }

// paintWalls draws them in the colour of a headline, or else of danger.
func (w Well) paintWalls(b Brush, show *scene) {
	t, pen := b.Theme, b.Theme.Frame.Pen
	switch {
	case show.headline.word != 0:
		pen = show.headline.tone.in(t).Ink.Pen
	case show.danger:
		pen = t.Bad.Pen
	}
	for side, x := range [...]int{w.left() - 1, w.left() + w.inside()} {
		b.blank(x, w.Y, 1, w.wallTop()-w.Y)
		b.Canvas.Fill(x, w.wallTop(), 1, w.wallHeight(), t.Rune('┃'), pen)
		if show.danger { // It must show with no colour too.
			b.Canvas.Fill(x, w.wallTop(), 1, w.tall(dangerRows), '!', t.Glows.Hit.Chip.Pen)
		}
		if !w.floorless {
			b.Canvas.Set(x, w.floor(), t.Rune([...]rune{'┗', '┛'}[side]), pen)
		}
	}
	if !w.floorless {
		b.Canvas.Fill(w.left(), w.floor(), w.inside(), 1, t.Rune('━'), pen)
	}
}

// Hide empties the well.
func (w Well) Hide(b Brush) {
	w.painted.forget()
	b.blank(w.left(), w.Y, w.inside(), w.floor()-w.Y)
}

// bannerWidth is the columns for text across the well. At half size it includes the walls.
func (w Well) bannerWidth() int {
	if w.Size == Half {
		return w.inside() + 2
	}
	return w.inside()
}

// paragraph centres text in the well, and returns how many rows it took. Only a
// row that is too long to go between the walls covers them.
func (w Well) paragraph(b Brush, y int, text Text, ink *theme.Ink) (rows int) {
	for rows == 0 || text.size > 0 {
		var line Text
		line, text = text.cut(w.bannerWidth())
		if line.width() > w.inside() {
			b.centre(w.left()-1, y+rows, w.bannerWidth(), line, ink)
		} else {
			b.centre(w.left(), y+rows, w.inside(), line, ink)
		}
		rows++
	}
	return rows
}

// Banner writes a headline, and any lines under it, across the well.
func (w Well) Banner(b Brush, ink *theme.Ink, headline Text, lines ...Text) {
	w.painted.forget()
	width := w.bannerWidth()
	height := headline.height(width)
	for _, line := range lines {
		height += line.height(width)
	}
	y := max(w.floor()-w.tall(min(w.Mode.Rows(), w.rows())*2/3+1)-(height-1)/2, w.Y+1)
	b.blank(w.left(), y-1, w.inside(), min(height+2, w.floor()-y+1))
	y += w.paragraph(b, y, headline, ink)
	for _, line := range lines {
		y += w.paragraph(b, y, line, &b.Theme.Text)
	}
}

// Name sets a name into the floor or, with no floor, across the top row. At half
// size it takes the two rows under the floor.
func (w Well) Name(b Brush, name Text, ink *theme.Ink) {
	switch {
	case w.Size == Half:
		b.blank(w.left()-1, w.floor()+1, w.inside()+2, halfNameRows)
		b.paragraph(w.left()-1, w.floor()+1, w.inside()+2, name, ink)
	case w.floorless:
		w.painted.forget()
		b.centre(w.left(), w.Y, w.inside(), name, ink)
	default:
		width := min(name.width()+2, w.inside())
		b.centre(w.left()+(w.inside()-width)/2, w.floor(), width, name, ink)
	}
}

const halfNameRows = 2

// OwnName is Name for the player's own well, where it must not hide a new piece.
func (w Well) OwnName(b Brush, name Text, ink *theme.Ink) {
	if !w.floorless {
		w.Name(b, name, ink)
	}
}
