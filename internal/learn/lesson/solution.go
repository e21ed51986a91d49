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
	placed       int // pieces before it
	stack, cells stack.Cells
	choices      [2]game.Kind // as in a state; zero in a file's solution, which has only one order
	mirrored     bool
	line         int // of the file
}

// stepsFrom returns the steps that go on from a state. A dealt opener may have several.
func (l *Lesson) stepsFrom(s *state) (steps []step) {
	for _, step := range l.steps {
		if step.placed == s.placed && step.stack == s.stack && (step.choices == [2]game.Kind{} || step.choices == s.choices()) {
			steps = append(steps, step)
		}
	}
	// An opener is mirrored only where it must be.
	if slices.ContainsFunc(steps, func(s step) bool { return !s.mirrored }) {
		steps = slices.DeleteFunc(steps, func(s step) bool { return s.mirrored })
	}
	return steps
}

// Next returns the solution's next placement in the game that the attempt follows. It
// reports false if the game has left the solution, or the piece has gone past its place.
func (a *Attempt) Next(view *game.Snapshot) (next bot.Placement, found bool) {
	steps := a.lesson.stepsFrom(a.now())
	if len(steps) == 0 {
		return next, false
	}
	// The first that is found takes the fewest presses, so a spin is made only where one is asked for.
	spins := slices.ContainsFunc(a.lesson.Goals, func(g Goal) bool { return g.spin != game.NoSpin })
	for _, p := range bot.Placements(view) {
		cells := stack.OfBlock(p.Block)
		if slices.ContainsFunc(steps, func(s step) bool { return s.cells == cells }) && (!found || spins && p.SameCells(next) && p.Spin > next.Spin) {
			next, found = p, true
		}
	}
	return next, found
}

// Solution returns the keys that pass the lesson, a piece at a time. An error
// names the line of a piece that cannot be played.
func (l *Lesson) Solution() (pieces [][]game.Action, err error) {
	stage, attempt := l.Start.Start(), l.Attempt()
	for steps := l.stepsFrom(attempt.now()); len(steps) > 0; steps = l.stepsFrom(attempt.now()) {
		view := stage.Snapshot()
		next, found := attempt.Next(&view)
		if !found {
			return nil, fmt.Errorf("line %d: no piece in play or in hold can reach the cells of piece %d", steps[0].line, len(pieces)+1)
		}
		keys := bot.Keys(&view, next)
		for _, key := range keys {
			stage.Do(0, key)
		}
		attempt.Follow(new(stage.Snapshot()))
		pieces = append(pieces, keys)
	}
	return pieces, nil
}
