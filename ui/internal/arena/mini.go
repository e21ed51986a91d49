package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A Mini takes a gap, ten columns, ten rows of half blocks and a name.
const (
	miniWidth  = game.Width + 1
	miniHeight = 11
)

// Mini is where a small well stands.
type Mini struct{ X, Y int }

// Paint draws the stack alone: a falling piece would multiply the output.
func (m Mini) Paint(b Brush, s *game.Snapshot) {
	t := b.Theme
	for row := range miniHeight - 1 {
		y := 2 * (miniHeight - 2 - row)
		for x := range game.Width {
			upper, lower := s.Field.At(x, y+1), s.Field.At(x, y)
			glyph, pen := '█', t.Pieces[upper].Pen
			switch {
			case upper == game.Empty && lower == game.Empty:
				glyph = '·'
			case upper == game.Empty:
				glyph, pen = '▄', t.Pieces[lower].Pen
			case lower == game.Empty:
				glyph = '▀'
			case upper != lower && t.Blends:
				glyph, pen = '▀', pen.Over(t.Pieces[lower].Pen)
			}
			b.Canvas.Set(m.X+1+x, m.Y+row, t.Rune(glyph), pen)
		}
	}
}

// Banner writes one short line across the well.
func (m Mini) Banner(b Brush, ink *theme.Ink, text Text) {
	b.centre(m.X+1, m.Y+miniHeight/2-1, game.Width, text, ink)
}

// Name writes under the well.
func (m Mini) Name(b Brush, name Text, ink *theme.Ink) {
	b.write(m.X+1, m.Y+miniHeight-1, game.Width, 0, name, ink)
}
