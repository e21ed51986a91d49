package review

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A fieldView is the rows of a field that matter to a moment. It draws them with
// the stack in grey, so that the one piece in colour stands out.
type fieldView struct {
	field *game.Field
	cell  int // the columns that one takes
	rows  rowSet
}

func pictureWidth(cell int) int { return game.Width*cell + 2 }

// rowHeight returns the rows of the window that a row of the field takes.
func rowHeight(cell int) int { return max(cell/2, 1) }

// draw returns the picture of a placement, with a caption above it and some holes marked.
func (v fieldView) draw(t *theme.Theme, caption string, b game.Block, holes stack.Cells) string {
	filled, piece := stack.Of(v.field), stack.OfBlock(b)
	block, grey, empty, hole := v.tile(t.Bricks[b.Kind]), v.tile(t.Spent), v.tile(t.Blocks[game.Empty]), t.Bad.Render(strings.Repeat("×", v.cell))
	blank := strings.Repeat(" ", v.cell)
	switch {
	case v.cell == 1 && t.ASCII: // Half of "[]" does not look like a block.
		block = t.Pieces[b.Kind].Render("@")
	case v.cell > 2:
		empty = t.Blocks[game.Empty].Render() + blank[2:]
	}
	width := pictureWidth(v.cell)
	lines := []string{typeset.Centre(width, caption)}
	lowest, highest := v.rows.bounds()
	for y := highest; y >= lowest; y-- {
		if !v.rows[y] {
			from := y
			for !v.rows[y-1] {
				y--
			}
			lines = append(lines, typeset.Centre(width, t.Frame.Render("… "+typeset.Plural(from-y+1, "row")+" …")))
			continue
		}
		wall := t.Frame.Render("┃")
		if filled[y]|piece[y] == stack.FullRow {
			wall = t.Gold.Render("★") // This line clears.
		}
		for half := range rowHeight(v.cell) {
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
	if lowest > 0 {
		more := typeset.Plural(lowest, "more row")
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
