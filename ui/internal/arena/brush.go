package arena

import (
	"unicode/utf8"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Brush paints on a canvas in a theme.
type Brush struct {
	Marks
	Canvas *terminal.Canvas
	Theme  *theme.Theme
	Ghost  bool
	Faults bool    // count finesse faults among the callouts
	Sounds *Sounds // nil for none
	Clock  *Clock  // nil for no effects
}

// tile draws a row of the window that lies wholly within one cell.
func (b Brush) tile(x, y int, size Size, tile *theme.Tile) {
	if tile.Lettered && size > Half {
		b.Canvas.Fill(x, y, int(size), 1, ' ', tile.Pen)
		b.Canvas.Set(x+int(size-1)/2, y, tile.Left, tile.Pen)
		return
	}
	if size%2 == 1 && b.Theme.Blends && tile.Fill != theme.Unfilled { // to match its half rows
		b.Canvas.Fill(x, y, int(size), 1, '█', tile.Solid)
		return
	}
	for i := range int(size) {
		glyph := tile.Left
		if i%2 == 1 || size == Half {
			glyph = tile.Right
		}
		b.Canvas.Set(x+i, y, glyph, tile.Pen)
	}
}

// halves draws a row of the window that two cells share.
func (b Brush) halves(x, y int, size Size, upper, lower *theme.Tile) {
	glyph, pen := '█', upper.Solid
	switch {
	case upper.Fill == theme.Unfilled && lower.Fill == theme.Unfilled:
		if size > Half && (upper != lower || lower == &b.Theme.Blocks[game.Empty]) {
			lower = &nothing
		}
		b.tile(x, y, size, lower)
		return
	case upper == lower && size > Half:
		b.tile(x, y, size, lower)
		return
	case upper.Fill == theme.Unfilled:
		glyph, pen = '▄', lower.Solid
	case lower.Fill == theme.Unfilled:
		glyph = '▀'
	case upper.Fill == theme.Uncoloured:
		pen = lower.Solid
	case lower.Fill == theme.Coloured && upper != lower:
		glyph, pen = '▀', pen.Over(lower.Solid)
	}
	b.Canvas.Fill(x, y, int(size), 1, b.Theme.Rune(glyph), pen)
}

func (b Brush) blank(x, y, width, height int) {
	b.Canvas.Fill(x, y, width, height, ' ', terminal.Pen{})
}

// write fills a span with text that starts indent columns in. The text must be
// one column a rune, as ours and players' names are.
func (b Brush) write(x, y, width, indent int, text Text, ink *theme.Ink) {
	b.blank(x, y, indent, 1)
	column := indent
	for rest := text.bytes[:text.size]; len(rest) > 0 && column < width; column++ {
		r, size := utf8.DecodeRune(rest)
		b.Canvas.Set(x+column, y, b.Theme.Rune(r), ink.Pen)
		rest = rest[size:]
	}
	b.blank(x+column, y, width-column, 1)
}

func (b Brush) centre(x, y, width int, text Text, ink *theme.Ink) {
	b.write(x, y, width, max(width-text.width(), 0)/2, text, ink)
}

// paragraph centres text on as many rows as it needs, and returns how many.
func (b Brush) paragraph(x, y, width int, text Text, ink *theme.Ink) (rows int) {
	for rows == 0 || text.size > 0 {
		var line Text
		line, text = text.cut(width)
		b.centre(x, y+rows, width, line, ink)
		rows++
	}
	return rows
}
