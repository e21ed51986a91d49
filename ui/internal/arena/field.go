package arena

import (
	"math/bits"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// calloutFor is how long a clear is named beside the well.
const calloutFor = 2 * time.Second

// headroom is the rows that a cut-down well keeps in view above the stack: enough
// for the longest piece on end.
const headroom = 4

// cells is a set of a field's cells, with bit x of row y for each.
type cells [game.Height]uint16

func (c *cells) add(b game.Block) {
	for x, y := range b.Cells() {
		c[y] |= 1 << x
	}
}

// addTrail adds the cells that a drop's trail can touch, at any size of well.
func (c *cells) addTrail(d game.Drop) {
	for x := range d.Block.Cells() {
		for above := trailStart(d); above <= min(trailStart(d)+trailRows, game.Height-1); above++ {
			c[above] |= 1 << x
		}
	}
}

func (c *cells) has(x, y int) bool { return c[y]&(1<<x) != 0 }

func (b Brush) ghostOf(s *game.Snapshot) game.Block {
	if !b.Ghost || !s.Mode.Has(game.Ghost) || s.End != game.Playing || s.Block.Kind == game.Empty {
		return game.Block{}
	}
	return s.Field.Drop(s.Block)
}

// lowestRow is the first row of the field in view. A cut-down well scrolls as
// the stack grows.
func (w Well) lowestRow(s *game.Snapshot) int {
	if w.hidden == 0 {
		return 0
	}
	return min(max(s.Field.Top()+headroom-w.rows(), 0), w.hidden)
}

// piece is the falling piece as it is drawn. Until it has fallen into the view of
// a cut-down well, it waits at the top.
func (w Well) piece(s *game.Snapshot) game.Block {
	block := s.Block
	// League's pieces enter a row higher than a well shows, for a twentieth of a second.
	lower := block
	if lower.Y--; s.Rules == game.League && block.Turn == 0 && lower.Y == game.Spawn(block.Kind).Y && s.Field.Fits(lower) {
		block = lower
	}
	if lowest := w.lowestRow(s); lowest < w.hidden {
		above := 0
		for _, y := range block.Cells() {
			above = max(above, y+1-lowest-w.rows())
		}
		block.Y -= above
	}
	return block
}

// Paint draws the walls, the stack, the piece, its ghost, the meter and the effects.
func (w Well) Paint(b Brush, s *game.Snapshot) {
	show := w.effects.follow(b.Clock, s)
	w.paintWalls(b, &show)
	w.paint(b, s, &show, false)
	w.meter(b, s, show.arrived)
}

// PaintMove brings the picture of one snapshot up to a later one, if they differ
// only in where the piece is, and otherwise reports false. That is all that most
// keys do, and then nothing around the well needs painting either.
func (w Well) PaintMove(b Brush, painted, s *game.Snapshot) bool {
	if w.painted == nil || b.Canvas.Fresh() || s.Time < painted.Time || s.Time >= NextChange(painted) {
		return false
	}
	painted.Block, painted.Time = s.Block, s.Time
	if *painted != *s {
		return false
	}
	show, shown := w.effects.follow(b.Clock, s), w.painted.scene
	if show.trail == (game.Drop{}) { // One ends after every piece, so that too takes the short cut.
		shown.trail = game.Drop{}
	}
	if show != shown {
		return false
	}
	w.paint(b, s, &show, true)
	return true
}

// A picture says which tile each cell of a field shows.
type picture struct {
	well                                Well
	brush                               Brush
	snapshot                            *game.Snapshot
	scene                               *scene
	piece, ghost                        game.Block
	pieceCells, ghostCells, targetCells cells
	lowest                              int // the first row in view
}

var nothing = theme.Tile{Left: ' ', Right: ' '}

// wipeOpen is, at each step of a clear, how many cells on each side of the middle
// have gone out. The next one is going.
var wipeOpen = [wipeSteps + 1]int{1: -1, 2: 1, 3: 3}

func (p *picture) at(x, y int) *theme.Tile {
	t, s := p.brush.Theme, p.snapshot
	kind, fromMiddle := s.Field.At(x, y), max(x-game.Width/2, game.Width/2-1-x)
	switch wiped := p.scene.wipeRows&(1<<y) != 0; {
	case p.brush.Cursor.at(x, y):
		return p.cursorTile(kind)
	case p.pieceCells.has(x, y):
		return &t.Blocks[s.Block.Kind]
	case p.targetCells.has(x, y):
		return p.underTarget(x, y)
	case p.ghostCells.has(x, y):
		return &t.Ghosts[s.Block.Kind]
	case wiped && fromMiddle > wipeOpen[p.scene.wipeStep]:
		return &p.scene.wipeTone.in(t).Bar
	case wiped && fromMiddle == wipeOpen[p.scene.wipeStep]:
		return &p.scene.wipeTone.in(t).Edge
	case kind == game.Garbage && y < p.scene.risen:
		return &t.Glows.Risen
	case kind == game.Empty && y >= s.Mode.Rows():
		return &nothing
	default:
		return &t.Blocks[kind]
	}
}

// cellsAt returns the rows of the field in the two halves of a row of the window,
// which is counted from the floor.
func (p *picture) cellsAt(row int) (lower, upper int) {
	size := int(p.well.Size)
	return p.lowest + 2*row/size, p.lowest + (2*row+1)/size
}

func (w Well) paint(b Brush, s *game.Snapshot, show *scene, sameField bool) {
	b.Theme = b.Theme.For(s)
	p := picture{well: w, brush: b, snapshot: s, scene: show, piece: w.piece(s), ghost: b.ghostOf(s), lowest: b.Cursor.keptInView(w, w.lowestRow(s))}
	p.targetCells.add(b.Target)
	p.pieceCells.add(p.piece)
	p.ghostCells.add(p.ghost)
	stale := w.painted.update(&p, sameField)
	size, floor := int(w.Size), w.floor()
	for row := floor - w.Y - 1; row >= 0; row-- { // From the top, which is the order that the canvas wants.
		lower, upper := p.cellsAt(row)
		for todo := stale[lower] | stale[upper]; todo != 0; todo &= todo - 1 {
			x := bits.TrailingZeros16(todo)
			column, y := w.left()+x*size, floor-1-row
			switch tile := p.at(x, lower); {
			case b.Target.Kind != game.Empty && p.paintOutline(x, row):
			case upper != lower:
				b.halves(column, y, w.Size, p.at(x, upper), tile)
			case w.Size > Single && tile == &b.Theme.Blocks[game.Empty]:
				w.dot(b, column, y, row)
			default:
				b.tile(column, y, w.Size, tile)
			}
		}
	}
	p.paintOverlay()
}

// dot draws one row of a large empty cell, which has one dot at any size.
func (w Well) dot(b Brush, x, y, row int) {
	empty := &b.Theme.Blocks[game.Empty]
	mark := empty.Right
	switch {
	case w.Size == OneAndAHalf: // a cell's middle is high in one row, and low in the next but one
		mark = [...]rune{'˙', ' ', '.'}[row%3]
	case row%2 == 1:
		mark = ' '
	}
	for i := range int(w.Size) {
		if i == int(w.Size)/2 {
			b.Canvas.Set(x+i, y, mark, empty.Pen)
		} else {
			b.Canvas.Set(x+i, y, ' ', nothing.Pen)
		}
	}
}

// meter shows the garbage that waits, or else how much of the goal is done. Rows
// that have just arrived stand out at its top.
func (w Well) meter(b Brush, s *game.Snapshot, arrived int) {
	full := w.wallHeight()
	height, ink := w.tall(s.Waiting()), &b.Theme.Bad
	switch goal := w.Mode.Goal(); {
	case goal.Lines > 0:
		height, ink = full*s.Lines/goal.Lines, &b.Theme.Accent
	case goal.Garbage > 0:
		height, ink = full*s.Dug/goal.Garbage, &b.Theme.Accent
	case goal.Time > 0:
		height, ink = int(time.Duration(full)*s.Time.Truncate(time.Second)/goal.Time), &b.Theme.Accent
	}
	height = min(height, full)
	b.blank(w.X, w.floor()-full, 1, full-height)
	b.Canvas.Fill(w.X, w.floor()-height, 1, height, b.Theme.Rune('▐'), ink.Pen)
	arrived = min(w.tall(arrived), height)
	b.Canvas.Fill(w.X, w.floor()-height, 2, arrived, b.Theme.Rune('›'), b.Theme.Glows.Hit.Chip.Pen)
}

// NextChange returns the game time at which the picture of a snapshot next
// changes by itself: the clock's next second, or the end of a callout.
func NextChange(s *game.Snapshot) time.Duration {
	next := s.Time.Truncate(time.Second) + time.Second
	if end := s.Last.At + calloutFor; end > s.Time && s.Last != (game.Clear{}) {
		next = min(next, end.Truncate(time.Millisecond)+time.Millisecond)
	}
	return next
}
