package versus

import (
	"strings"

	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A picture is a grid of characters in inks.
type picture [][]inked

type inked struct {
	glyph rune
	ink   *theme.Ink
}

func (p picture) write(x, y int, text string, ink *theme.Ink) {
	for _, glyph := range text {
		if x >= 0 && x < len(p[y]) {
			p[y][x] = inked{glyph, ink}
		}
		x++
	}
}

func (p picture) rows() []string {
	rows := make([]string, len(p))
	for y, cells := range p {
		var row, run strings.Builder
		for x, cell := range cells {
			run.WriteRune(max(cell.glyph, ' '))
			if x+1 < len(cells) && cells[x+1].ink == cell.ink {
				continue
			}
			if cell.ink == nil {
				row.WriteString(run.String())
			} else {
				row.WriteString(cell.ink.Render(run.String()))
			}
			run.Reset()
		}
		rows[y] = row.String()
	}
	return rows
}

func newPicture(width, height int) picture {
	p := make(picture, height)
	for y := range p {
		p[y] = make([]inked, width)
	}
	return p
}
