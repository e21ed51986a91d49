// Package lettering draws large text: the logo, figures and words.
package lettering

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// Rainbow is the pieces whose colours run from red to purple.
var Rainbow = []game.Kind{game.Z, game.L, game.O, game.S, game.I, game.J, game.T}

// Logo spells the name in blocks, a piece's colour to each letter.
// It is as large as width and height allow: five rows, three, one or none.
func Logo(t *theme.Theme, width, height int) (rows []string) {
	const name, fullWidth = "SSHTRIS", 56
	for i, letter := range name {
		var lines []string
		switch pixels := squarePixels(letter); {
		case height >= glyphRows && width >= fullWidth:
			for _, row := range pixels {
				lines = append(lines, " "+inBlocks(t, Rainbow[i], row)+" ")
			}
		case height >= halfGlyphRows && !t.ASCII:
			for y := range halfGlyphRows {
				lines = append(lines, t.Pieces[Rainbow[i]].Render(inHalfBlocks(pixels, y)+" "))
			}
		default:
			lines = []string{t.Accent.Render(string(letter) + " ")}
		}
		rows = typeset.Exactly(len(lines), rows)
		for y, line := range lines {
			rows[y] += line
		}
	}
	return rows[:min(len(rows), max(height, 0))]
}

// BigFigure writes digits three rows high, in half blocks if the theme has them
// and they fit.
func BigFigure(t *theme.Theme, figure string, width int) []string {
	rows := make([]string, halfGlyphRows)
	for _, digit := range figure {
		for y := range rows {
			rows[y] += inHalfBlocks(squarePixels(digit), y) + " "
		}
	}
	if t.ASCII || theme.Width(rows[0]) > width {
		return []string{"", strings.Join(strings.Split(figure, ""), " "), ""}
	}
	return rows
}

// Words writes a text in capitals, each in the next of some pieces' colours. It
// is five rows high or three, as width and height allow, or else has no rows.
func Words(t *theme.Theme, text string, colours []game.Kind, width, height int) []string {
	var letters [][]string
	columns := -1
	for _, letter := range strings.ToUpper(text) {
		pixels := Pixels(letter)
		if pixels == nil {
			return nil
		}
		letters, columns = append(letters, pixels), columns+len(pixels[0])+1
	}
	var rows []string
	large := height >= glyphRows && 2*columns <= width
	switch {
	case large:
		rows = make([]string, glyphRows)
	case height >= halfGlyphRows && columns <= width && !t.ASCII:
		rows = make([]string, halfGlyphRows)
	}
	for i, pixels := range letters {
		kind, gap := colours[i%len(colours)], strings.Repeat(" ", min(i, 1))
		for y := range rows {
			if large {
				rows[y] += gap + gap + inBlocks(t, kind, pixels[y])
			} else {
				rows[y] += t.Pieces[kind].Render(gap + inHalfBlocks(pixels, y))
			}
		}
	}
	return typeset.CentreAll(width, rows)
}

// inBlocks draws a row of a glyph's pixels, each as a cell of a piece.
func inBlocks(t *theme.Theme, kind game.Kind, row string) string {
	return strings.NewReplacer("#", t.Bricks[kind].Render(), ".", "  ").Replace(row)
}

// inHalfBlocks draws row y of a glyph that has two of its rows of pixels in each.
func inHalfBlocks(pixels []string, y int) string {
	row := make([]rune, len(pixels[0]))
	for x := range row {
		row[x] = HalfBlock(pixels[2*y][x] == '#', 2*y+1 < len(pixels) && pixels[2*y+1][x] == '#')
	}
	return string(row)
}
