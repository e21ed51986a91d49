package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Marks are what a Brush points out in any well that it paints.
type Marks struct {
	Target game.Block // a placement, or zero
	Cursor Cursor
}

// A Cursor is one cell of a field. The zero Cursor does not show.
type Cursor struct {
	X, Y  int
	Shown bool
}

func (c Cursor) at(x, y int) bool { return c.Shown && c.X == x && c.Y == y }

// keptInView returns the row nearest to lowest from which a well shows the cursor.
func (c Cursor) keptInView(w Well, lowest int) int {
	if !c.Shown {
		return lowest
	}
	return min(max(lowest, c.Y+1-w.rows()), c.Y)
}

// underTarget returns the tile of a cell of the target. Its outline is drawn over
// that, except at half size, where a cell has no room for one and is a pale block.
func (p *picture) underTarget(x, y int) *theme.Tile {
	switch ghost := p.ghostCells.has(x, y); {
	case p.well.Size == Half && p.ghostCells != p.targetCells:
		return &p.brush.Theme.Glows.Plain.Bar
	case ghost:
		return &p.brush.Theme.Ghosts[p.snapshot.Block.Kind]
	default:
		return &nothing
	}
}

func (p *picture) outlined(x, y int) bool {
	return p.targetCells.has(x, y) && p.well.Size > Half && !p.pieceCells.has(x, y) && !p.brush.Cursor.at(x, y)
}

// paintOutline draws the part of the target's outline that lies in column x of the
// field and one row of the window, counted from the floor. It reports false if
// there is none, or if a filled half of the row must be drawn instead.
func (p *picture) paintOutline(x, row int) bool {
	lower, upper := p.cellsAt(row)
	below, above := p.outlined(x, lower), p.outlined(x, upper)
	if !below && !above {
		return false
	}
	t, size, under, over := p.brush.Theme, int(p.well.Size), p.at(x, lower), p.at(x, upper)
	if under != over && (under.Fill != theme.Unfilled || over.Fill != theme.Unfilled) {
		return false
	}
	target := &t.Targets[p.brush.Target.Kind]
	left, right := '┌', '┐'
	switch shared := lower != upper; {
	case p.well.Size == Single:
		left, right = target.Left, target.Right
	case shared && below && above:
		left, right = '├', '┤'
	case shared && above, !shared && 2*row%size == 0:
		left, right = '└', '┘'
	}
	onGhost, pen := p.ghostCells.has(x, lower) && p.ghostCells.has(x, upper), target.Pen
	if onGhost && t.Blends {
		pen = t.Strong.Pen.Over(under.Solid)
	}
	column, y := p.well.left()+x*size, p.well.floor()-1-row
	p.brush.Canvas.Set(column, y, t.Rune(left), pen)
	p.brush.Canvas.Fill(column+1, y, size-2, 1, t.Rune('─'), pen)
	p.brush.Canvas.Set(column+size-1, y, t.Rune(right), pen)
	if onGhost && !t.Blends { // With no background to show it, the ghost takes the middle.
		p.brush.Canvas.Fill(column+1, y, max(size-2, 1), 1, under.Right, under.Pen)
	}
	return true
}

func (p *picture) cursorTile(over game.Kind) *theme.Tile {
	if p.well.Size == Half {
		return &p.brush.Theme.Glows.Plain.Bar
	}
	return &p.brush.Theme.Cursors[over]
}
