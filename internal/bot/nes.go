package bot

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// Under NES rules a piece has no kicks, hold or lock delay, so the usual search does
// not apply. A bot taps the piece to a column while it falls, as fast as its level's
// fingers go, and stacks for tetrises in the right-hand column.

const (
	// nesOverhead is roughly what a piece's entry delay and its push down take together.
	nesOverhead = 600 * time.Millisecond
	// tapDelay is the longest that the console takes to read a tap.
	tapDelay = 17 * time.Millisecond
	// nesErrorScale divides a level's maxError, since these costs are smaller than its scores.
	nesErrorScale = 20
	// nesDigAbove is the height above which a bot stops waiting for a tetris.
	nesDigAbove   = 8
	nesMaxBreadth = 12
)

func playsNES(view *game.Snapshot) bool {
	return view.End == game.Playing && view.Mode.Has(game.FixedHandling|game.Tetrominoes)
}

// taps is a way to place a piece: one shift and one turn at each step, while any are left.
type taps struct {
	shifts int // to the right, or to the left if negative
	turns  int // clockwise, or -1 for one anticlockwise
}

func sign(n int) int { return min(max(n, -1), 1) }

// pop removes the next step, and returns its direction of shift and of turn.
func (t *taps) pop() (shift, turn int) {
	shift, turn = sign(t.shifts), sign(t.turns)
	t.shifts, t.turns = t.shifts-shift, t.turns-turn
	return shift, turn
}

// tapNext makes the next taps, pushes the piece down, or waits for the game to change.
func (b *Bot) tapNext(s *game.Stage) {
	falling := b.view.Block.Kind != game.Empty
	if falling && b.view.Pieces != b.piece {
		b.piece, b.dropAt = b.view.Pieces, b.due+b.pace.pieceTime()-nesOverhead
		b.taps = b.chooseTaps()
	}
	switch {
	case !falling:
	case b.taps != taps{}:
		shift, turn := b.taps.pop()
		if shift != 0 {
			s.Do(b.due, [...]game.Action{0: game.Left, 2: game.Right}[shift+1])
		}
		if turn != 0 {
			s.Do(b.due, [...]game.Action{0: game.TurnAnticlockwise, 2: game.TurnClockwise}[turn+1])
		}
		b.due += b.skill.tapTime()
		return
	case b.due >= b.dropAt && b.pushed != b.piece+1:
		b.pushed = b.piece + 1
		s.Do(b.due, game.Floor)
	}
	next, _ := s.Next()
	b.due = max(next, b.due+time.Millisecond)
}

// A nesChoice is one way to place a piece, and the stack that it leaves.
type nesChoice struct {
	way   taps
	stack stack.Cells
	// The cost of the move itself, and that of the stack's shape. The lowest sum is best.
	moveCost, stackCost int
}

func byCost(a, b nesChoice) int { return a.moveCost + a.stackCost - b.moveCost - b.stackCost }

// chooseTaps returns the best way to place the piece. A level with some breadth
// tries the preview on that many of the best stacks.
func (b *Bot) chooseTaps() taps {
	view := b.view
	now := stack.Of(&view.Field).Measure()
	digging := now.Height > nesDigAbove || now.Holes > 0
	choices := nesChoices(&view, b.skill.tapTime(), digging)
	if len(choices) == 0 { // It entered on top of the stack.
		return taps{}
	}
	for i := range choices {
		choices[i].moveCost += b.random.IntN(b.skill.maxError/nesErrorScale + 1)
	}
	slices.SortStableFunc(choices, byCost)
	choices = choices[:min(len(choices), b.skill.breadth, nesMaxBreadth)]
	for i := 0; i < len(choices) && len(choices) > 1; i++ {
		c := &choices[i]
		view.Field, view.Block, c.stackCost = c.stack.Field(), view.Spawn(view.Next[0]), -topOutScore
		for _, next := range nesChoices(&view, b.skill.tapTime(), digging) {
			c.stackCost = min(c.stackCost, next.moveCost+next.stackCost)
		}
	}
	return slices.MinFunc(choices, byCost).way
}

// nesChoices lists the ways that get the piece to a column before gravity stops it.
func nesChoices(view *game.Snapshot, tapTime time.Duration, digging bool) (choices []nesChoice) {
	if !view.Field.Fits(view.Block) {
		return nil
	}
	before := stack.Of(&view.Field)
	for _, turns := range nesTurns[view.Block.Kind] {
		for shifts := -game.Width / 2; shifts <= game.Width/2; shifts++ {
			c := nesChoice{way: taps{shifts, turns}}
			if landed, ok := c.way.landing(view, tapTime); ok {
				c.rate(before, landed, digging)
				choices = append(choices, c)
			}
		}
	}
	return choices
}

// nesTurns has the turns that give each of a piece's orientations.
var nesTurns = [game.Kinds][]int{
	game.O: {0}, game.I: {0, 1}, game.S: {0, 1}, game.Z: {0, 1},
	game.T: {0, 1, -1, 2}, game.J: {0, 1, -1, 2}, game.L: {0, 1, -1, 2},
}

// landing returns where the taps leave the piece, or false if one of them is blocked.
func (t *taps) landing(view *game.Snapshot, tapTime time.Duration) (game.Block, bool) {
	piece, way := view.Block, *t
	for at := tapDelay; way != (taps{}); at += tapTime {
		piece.Y = view.Block.Y - int(at/view.RowTime())
		shift, turn := way.pop()
		fits := view.Field.Fits(piece)
		if piece.X += shift; !fits || !view.Field.Fits(piece) {
			return piece, false
		}
		if turn != 0 {
			if piece, fits = view.Turn(piece, game.Turn(turn+4)%4); !fits {
				return piece, false
			}
		}
	}
	return view.Field.Drop(piece), true
}

// rate adds a piece to a stack, and sets the costs.
func (c *nesChoice) rate(before stack.Cells, piece game.Block, digging bool) {
	after := before.With(piece)
	m := after.Measure()
	c.stack, c.stackCost = after.Cleared(), 45*m.Holes+2*m.Buried+4*m.Steps+20*max(m.Shafts-1, 0)
	for _, y := range piece.Cells() {
		c.moveCost += y
	}
	switch {
	case m.Lines == 4:
		c.moveCost -= 200
	case digging:
		c.moveCost -= 12 * m.Lines
	default:
		c.moveCost += 10 * m.Lines
		for _, row := range c.stack {
			c.stackCost += 25 * int(row>>(game.Width-1)) // It is in the way of a tetris.
		}
	}
}
