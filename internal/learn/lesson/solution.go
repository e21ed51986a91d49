package lesson

import (
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A step is one piece of a solution: the cells that it fills, on the stack as it then is.
type step struct {
	stack, cells stack.Cells
	line         int // of the file
}

// Next returns the solution's next placement in a game that began at the Start. It
// reports false if the game has left the solution, or the piece has gone past its place.
func (l *Lesson) Next(view *game.Snapshot) (next bot.Placement, found bool) {
	if view.Pieces >= len(l.steps) || stack.Of(&view.Field) != l.steps[view.Pieces].stack {
		return next, false
	}
	// The first that is found takes the fewest presses, so a spin is made only where one is asked for.
	spins := slices.ContainsFunc(l.Goals, func(g Goal) bool { return g.spins })
	for _, p := range bot.Placements(view) {
		if stack.OfBlock(p.Block) == l.steps[view.Pieces].cells && (!found || spins && p.Spin > next.Spin) {
			next, found = p, true
		}
	}
	return next, found
}

// Solution returns the keys that pass the lesson, a piece at a time. An error
// names the line of a piece that cannot be played.
func (l *Lesson) Solution() (pieces [][]game.Action, err error) {
	stage := l.Start.Start()
	for i, s := range l.steps {
		view := stage.Snapshot()
		next, found := l.Next(&view)
		if !found {
			return nil, fmt.Errorf("line %d: no piece in play or in hold can reach the cells of piece %d", s.line, i+1)
		}
		keys := bot.Keys(&view, next)
		for _, key := range keys {
			stage.Do(0, key)
		}
		pieces = append(pieces, keys)
	}
	return pieces, nil
}
