package lesson

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/fumen"
)

// A state is where an attempt stands between two pieces. It is much cheaper to
// play on than a game.Stage, which matters to the searches.
type state struct {
	stack, garbage stack.Cells
	// pieces are those still to place. With hold, either of the first two can go next.
	pieces                []game.Kind
	placed, lines, faults int
	combo                 int    // pieces in a row that cleared lines
	chain                 bool   // the next quad or spin is back-to-back
	cleared               uint32 // bit i is set once the clear that goal i asks for has been made
}

func (l *Lesson) startState() state {
	s := state{stack: stack.Of(&l.Start.Board)}
	for y := range l.Start.Board.Top() {
		for x := range game.Width {
			if l.Start.Board.At(x, y) == game.Garbage {
				s.garbage[y] |= 1 << x
			}
		}
	}
	for _, letter := range l.Start.Queue {
		s.pieces = append(s.pieces, fumen.Piece(letter))
	}
	return s
}

// after returns the state that a placement leads to, and its clear.
func (l *Lesson) after(s *state, p bot.Placement) (next state, c game.Clear) {
	full := s.stack.With(p.Block)
	next = *s
	next.stack, next.garbage, next.placed, next.combo = full.Cleared(), s.garbage.AfterClearing(full), s.placed+1, 0
	if next.pieces = s.pieces[1:]; s.pieces[0] != p.Block.Kind {
		next.pieces = slices.Concat(s.pieces[:1], s.pieces[2:])
	}
	c = game.Clear{Kind: p.Block.Kind, Spin: p.Spin, Lines: (full.Count() - next.stack.Count()) / game.Width}
	if c.Lines == 0 {
		return next, c
	}
	next.lines, next.combo, next.chain = s.lines+c.Lines, s.combo+1, c.Lines == 4 || c.Spin != game.NoSpin
	c.Combo, c.BackToBack, c.Perfect = s.combo, s.chain && next.chain, next.stack == stack.Cells{}
	for i, g := range l.Goals {
		if g.clear != nil && g.clear(c) {
			next.cleared |= 1 << i
		}
	}
	return next, c
}

// choices returns the kinds of piece that can go next, in a fixed order. The second may be Empty.
func (s *state) choices() (kinds [2]game.Kind) {
	copy(kinds[:], s.pieces)
	return [2]game.Kind{max(kinds[0], kinds[1]), min(kinds[0], kinds[1])}
}

// placements yields every place that the next piece can reach.
func (s *state) placements() iter.Seq[bot.Placement] {
	return func(yield func(bot.Placement) bool) {
		view, kinds := game.Snapshot{Mode: game.Zen, Field: s.stack.Field()}, s.choices()
		for _, kind := range slices.Compact(kinds[:]) {
			// Starting just above the stack finds the same places, and much sooner.
			view.Block = game.Spawn(kind)
			view.Block.Y = min(view.Block.Y, view.Field.Top())
			for _, p := range bot.Placements(&view) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func (s *state) count(kind game.Kind) (n int) {
	for _, piece := range s.pieces {
		if piece == kind {
			n++
		}
	}
	return n
}

// canFill reports whether the pieces have enough cells to complete some more rows.
func (s *state) canFill(rows int) bool {
	var byGaps [game.Width + 1]int
	for _, row := range s.stack {
		byGaps[game.Width-bits.OnesCount16(row)]++
	}
	needed := 0
	for gaps, count := range byGaps {
		count = min(count, rows)
		needed, rows = needed+gaps*count, rows-count
	}
	return needed <= pieceCells*len(s.pieces)
}

// A stateKey tells apart the states that a search reaches.
type stateKey struct {
	stack, garbage       stack.Cells
	choices              [2]game.Kind
	placed, lines, combo int
	chain                bool
	cleared              uint32
}

func (s *state) key() stateKey {
	return stateKey{s.stack, s.garbage, s.choices(), s.placed, s.lines, s.combo, s.chain, s.cleared}
}
