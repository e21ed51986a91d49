package ui

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// glyphs are five pixels high, with the rows between slashes.
var glyphs = map[rune]string{
	'S': "###/#../###/..#/###", 'H': "#.#/#.#/###/#.#/#.#", 'T': "###/.#./.#./.#./.#.",
	'R': "##./#.#/##./#.#/#.#", 'I': "###/.#./.#./.#./###",
	'0': "###/#.#/#.#/#.#/###", '1': "##./.#./.#./.#./###", '2': "###/..#/###/#../###", '3': "###/..#/.##/..#/###",
	'4': "#.#/#.#/###/..#/..#", '5': "###/#../###/..#/###", '6': "###/#../###/#.#/###", '7': "###/..#/..#/..#/..#",
	'8': "###/#.#/###/#.#/###", '9': "###/#.#/###/..#/###", ':': "./#/./#/.", '.': "././././#",
}

const glyphRows = 5

// logo spells the name in blocks, a piece's colour to each letter.
func logo(t *theme.Theme) string {
	colours := []game.Kind{game.Z, game.L, game.O, game.S, game.I, game.J, game.T}
	rows := make([]string, glyphRows)
	for i, letter := range "SSHTRIS" {
		pixels := strings.NewReplacer("#", t.Blocks[colours[i]].String(), ".", "  ")
		for y, row := range strings.Split(glyphs[letter], "/") {
			rows[y] += " " + t.Pieces[colours[i]].Render(pixels.Replace(row)) + " "
		}
	}
	for y := range rows {
		rows[y] = centre(pageWidth, rows[y])
	}
	return strings.Join(rows, "\n")
}

// bigFigure writes digits three rows high, in half blocks if the theme has them.
func bigFigure(t *theme.Theme, figure string) (rows [3]string) {
	if t.ASCII {
		return [3]string{1: strings.Join(strings.Split(figure, ""), " ")}
	}
	halves := map[string]string{"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
	for _, digit := range figure {
		pixels := strings.Split(glyphs[digit]+"/...", "/")
		for y := range rows {
			for x := range pixels[0] {
				rows[y] += halves[pixels[2*y][x:x+1]+pixels[2*y+1][x:x+1]]
			}
			rows[y] += " "
		}
	}
	return rows
}
