package review

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxPictureRows is the most rows of the field that a picture shows.
const maxPictureRows = 22

// A fieldView is the rows of a field that matter to a moment. It draws them with
// the stack in grey, so that the one piece in colour stands out.
type fieldView struct {
	field        *game.Field
	cell         int // the columns that one takes
	lowest, rows int
	hidesHoles   bool // those that the piece makes are not marked
}

func pictureWidth(cell int) int { return game.Width*cell + 2 }

// viewOf returns the rows that fit in a height, and hold as much of some blocks
// as they can. The last block is always in view.
func viewOf(field *game.Field, cell, height int, blocks ...game.Block) fieldView {
	v := fieldView{field: field, cell: cell, rows: min(height/max(cell/2, 1), maxPictureRows)}
	for _, b := range blocks {
		for _, y := range b.Cells() {
			v.lowest = min(max(v.lowest, y+1-v.rows), y)
		}
	}
	return v
}

func (v fieldView) shows(b game.Block) bool {
	for _, y := range b.Cells() {
		if y < v.lowest || y >= v.lowest+v.rows {
			return false
		}
	}
	return true
}

// draw returns the picture of a placement, with a caption above it.
func (v fieldView) draw(t *theme.Theme, caption string, b game.Block) string {
	filled, piece := stack.Of(v.field), stack.OfBlock(b)
	var holes stack.Cells
	if !v.hidesHoles {
		holes = filled.NewHoles(b)
	}
	block, grey, empty, hole := v.tile(t.Blocks[b.Kind]), v.tile(t.Spent), v.tile(t.Blocks[game.Empty]), t.Bad.Render(strings.Repeat("×", v.cell))
	blank := strings.Repeat(" ", v.cell)
	switch {
	case v.cell == 1 && t.ASCII: // Half of "[]" does not look like a block.
		block = t.Pieces[b.Kind].Render("@")
	case v.cell > 2:
		empty = t.Blocks[game.Empty].Render() + blank[2:]
	}
	width := pictureWidth(v.cell)
	lines := []string{typeset.Centre(width, caption)}
	for y := v.lowest + v.rows - 1; y >= v.lowest; y-- {
		wall := t.Frame.Render("┃")
		if filled[y]|piece[y] == stack.FullRow {
			wall = t.Gold.Render("★") // This line clears.
		}
		for half := range max(v.cell/2, 1) {
			row := []string{wall}
			for x := range game.Width {
				switch {
				case piece.Has(x, y):
					row = append(row, block)
				case filled.Has(x, y):
					row = append(row, grey)
				case holes.Has(x, y):
					row = append(row, hole)
				case half == 0:
					row = append(row, empty)
				default:
					row = append(row, blank)
				}
			}
			lines = append(lines, strings.Join(append(row, wall), ""))
		}
	}
	floor := "┗" + strings.Repeat("━", game.Width*v.cell) + "┛"
	if v.lowest > 0 {
		more := typeset.Plural(v.lowest, "more row")
		floor = typeset.Centre(width, typeset.Fitting(width, more+" below", more))
	}
	return typeset.JoinLines(append(lines, t.Frame.Render(floor)))
}

// tile returns one row of a cell.
func (v fieldView) tile(tile theme.Tile) string {
	if v.cell == 1 {
		return tile.RenderHalf()
	}
	return strings.Repeat(tile.Render(), v.cell/2)
}
