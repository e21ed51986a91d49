package arena

import (
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A pixel of a large letter is so many columns wide, its scale, and as many half
// rows high. ASCII has no half blocks, so there its height is rounded up to whole rows.
func (b Brush) pixelHeight(scale int) int {
	if b.Theme.ASCII {
		return scale + scale%2
	}
	return scale
}

// lettersHeight is the rows that a line of large letters takes.
func (b Brush) lettersHeight(scale int) int {
	return (lettering.BitmapHeight*b.pixelHeight(scale) + 1) / 2
}

// letterCell returns what to draw at a column and row of a line of large letters.
func (b Brush) letterCell(pixels *lettering.Bitmap, scale, column, row int, ink *theme.Ink) (rune, terminal.Pen) {
	height := b.pixelHeight(scale)
	glyph := lettering.HalfBlock(pixels.At(column/scale, 2*row/height), pixels.At(column/scale, (2*row+1)/height))
	if b.Theme.ASCII && glyph != ' ' { // It has no other way to make a solid block.
		return '#', ink.Pen.Reversed()
	}
	return glyph, ink.Pen
}

// Countdown draws a count in large figures, and any lines under it, across the
// well. It leaves the first piece in view above it.
func (w Well) Countdown(b Brush, count int, lines ...Text) {
	w.painted.forget()
	width := w.bannerWidth()
	text := 0
	for _, line := range lines {
		text += line.height(width)
	}
	figure := Number(count)
	pixels, scale := lettering.NewBitmap(figure.bytes[:figure.size]), max(int(w.Size), 2)
	y := max(w.wallTop()+w.tall(2), w.Y+w.tall(2)+1)
	for scale > 1 && (pixels.Width*scale > width || y+b.lettersHeight(scale)+1+text > w.floor()) {
		scale--
	}
	rows, left := b.lettersHeight(scale), w.left()+(w.inside()-pixels.Width*scale)/2
	b.blank(w.left(), y-1, w.inside(), min(rows+text+3, w.floor()-y+1))
	ink := countInk(b.Theme, count)
	for row := range rows {
		for column := range pixels.Width * scale {
			glyph, pen := b.letterCell(&pixels, scale, column, row, ink)
			b.Canvas.Set(left+column, y+row, glyph, pen)
		}
	}
	y = max(min(y+rows+1, w.floor()-text), y+rows)
	for _, line := range lines {
		y += w.paragraph(b, y, line, &b.Theme.Text)
	}
}

// countInk follows a set of traffic lights.
func countInk(t *theme.Theme, count int) *theme.Ink {
	switch count {
	case 1:
		return &t.Good
	case 2:
		return &t.Gold
	default:
		return &t.Bad
	}
}
