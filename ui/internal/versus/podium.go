package versus

import (
	"math/rand/v2"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// A step is one of a podium's places.
type step struct {
	name, note string
	colour     game.Kind
}

// stepColours stand for gold, silver and bronze.
var stepColours = [...]game.Kind{game.O, game.I, game.L}

// The rows that a podium takes: above its highest step are a name and a note.
const (
	podiumLabels = 2
	leastPodium  = podiumLabels + 3
	usualPodium  = podiumLabels + 6 // from which the steps have large figures
	mostPodium   = podiumLabels + 14
)

// podium draws two or three steps, best first, with the winner's in the middle.
func podium(t *theme.Theme, steps []step, width, height int) []string {
	p := newPicture(width, height)
	each, tallest := min(width/len(steps), max(18, 2*height-2)), height-podiumLabels
	left := (width - len(steps)*each) / 2
	for place, s := range steps {
		x, top := left+[...]int{1, 0, 2}[place]*each, podiumLabels+place*max(tallest/5, 1)
		if len(steps) == 1 {
			x = left
		}
		name := &t.Strong
		if place == 0 {
			name = &t.Gold
		}
		for i, ink := range [...]*theme.Ink{name, &t.Dim} {
			label := []rune([...]string{s.name, s.note}[i])
			if len(label) >= each {
				label = append(label[:each-2], '…')
			}
			p.write(x+(each-len(label))/2, top-podiumLabels+i, string(label), ink)
		}
		p.drawStep(t, x+1, top, each-2, '1'+rune(place), &t.Pieces[s.colour])
	}
	p.scatter(t)
	return p.rows()
}

// drawStep fills a block down to the floor, with its figure cut out of it.
func (p picture) drawStep(t *theme.Theme, x, top, width int, figure rune, ink *theme.Ink) {
	if len(p) < usualPodium || t.ASCII {
		for y := top; y < len(p); y++ {
			p.write(x, y, strings.Repeat("█", width), ink)
		}
		p.write(x+width/2-1, min(top+1, len(p)-1), " "+string(figure)+" ", &t.Strong)
		return
	}
	scale, glyph := 1, lettering.Pixels(figure)
	if len(p) >= mostPodium-2 {
		scale = 2
	}
	solid := func(column, halfRow int) bool {
		column, halfRow = column-(width-3*scale)/2, halfRow-2
		return column < 0 || column >= 3*scale || halfRow < 0 || halfRow >= len(glyph)*scale || glyph[halfRow/scale][column/scale] != '#'
	}
	for y := range len(p) - top {
		for column := range width {
			p[top+y][x+column] = inked{lettering.HalfBlock(solid(column, 2*y), solid(column, 2*y+1)), ink}
		}
	}
}

// confetti is each piece in one row of half blocks.
var confetti = [...]string{game.I: "▄▄▄▄", game.O: "██", game.T: "▄█▄", game.S: "▄█▀", game.Z: "▀█▄", game.J: "█▄▄", game.L: "▄▄█"}

// scatter drops pieces where they touch nothing. They fall alike every time, so
// that the picture holds still.
func (p picture) scatter(t *theme.Theme) {
	const margin, cellsEach = 3, 30
	random, width := rand.New(rand.NewPCG(4, 0)), len(p[0])
	free := func(x, y, length int) bool {
		for _, row := range p[max(y-1, 0):min(y+2, len(p))] {
			for _, cell := range row[max(x-margin, 0):min(x+length+margin, width)] {
				if cell.ink != nil {
					return false
				}
			}
		}
		return x+length <= width
	}
	for i := range width * len(p) / cellsEach {
		kind, x, y := lettering.Rainbow[i%len(lettering.Rainbow)], random.IntN(width), random.IntN(len(p)-1)
		piece := confetti[kind]
		if t.ASCII {
			piece = "*"
		}
		if free(x, y, theme.Width(piece)) {
			p.write(x, y, piece, &t.Pieces[kind])
		}
	}
}
