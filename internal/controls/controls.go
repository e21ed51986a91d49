// Package controls owns which key does what, and turns key events into a
// game's actions.
package controls

import (
	"iter"

	"github.com/sshtris/sshtris/game"
)

// Control is something that a key can be bound to.
type Control uint8

// The controls: those that can be held, then the other moves, then the rest.
const (
	Left Control = iota
	Right
	SoftDrop
	HardDrop
	Clockwise
	Anticlockwise
	HalfTurn
	Hold
	WallLeft
	WallRight
	Floor
	Undo
	Redo
	Target
	Pause
	Retry
	Back

	// Count is how many there are.
	Count
	// None is what a key that is not bound does.
	None = Count
)

// Of returns the control that makes an action, or None. held means that it is a
// direction which is kept down.
func Of(action game.Action) (c Control, held bool) {
	switch action {
	case game.PressLeft:
		return Left, true
	case game.PressRight:
		return Right, true
	}
	for c := range Redo + 1 {
		if controls[c].action == action {
			return c, false
		}
	}
	return None, false
}

// IsMove reports whether the control acts in the game.
func (c Control) IsMove() bool { return c <= Redo }

func (c Control) canBeHeld() bool { return c <= SoftDrop }

var controls = [Count]struct {
	name, does string
	action     game.Action
}{
	Left:          {"left", "move left", game.Left},
	Right:         {"right", "move right", game.Right},
	SoftDrop:      {"soft-drop", "soft drop", game.SoftDrop},
	HardDrop:      {"hard-drop", "hard drop", game.HardDrop},
	Clockwise:     {"clockwise", "turn clockwise", game.TurnClockwise},
	Anticlockwise: {"anticlockwise", "turn anticlockwise", game.TurnAnticlockwise},
	HalfTurn:      {"half-turn", "half turn", game.TurnHalf},
	Hold:          {"hold", "hold", game.Hold},
	WallLeft:      {"wall-left", "to the left wall", game.WallLeft},
	WallRight:     {"wall-right", "to the right wall", game.WallRight},
	Floor:         {"floor", "to the floor", game.Floor},
	Undo:          {"undo", "undo a piece", game.Undo},
	Redo:          {"redo", "redo a piece", game.Redo},
	Target:        {name: "target", does: "change targeting"},
	Pause:         {name: "pause", does: "pause"},
	Retry:         {name: "retry", does: "retry"},
	Back:          {name: "back", does: "leave the game"},
}

func (c Control) String() string { return controls[c].name }

// Does says what the control is for.
func (c Control) Does() string { return controls[c].does }

// Tapped is the action of one tap of a move's key.
func (c Control) Tapped() game.Action { return controls[c].action }

// Released is the action that ends the hold of a control that Release has returned.
func (c Control) Released() game.Action { return releases[c] }

// Runs yields each run of the same action in a list, with its length.
func Runs(actions []game.Action) iter.Seq2[game.Action, int] {
	return func(yield func(game.Action, int) bool) {
		for start, end := 0, 0; start < len(actions); start = end {
			for end < len(actions) && actions[end] == actions[start] {
				end++
			}
			if !yield(actions[start], end-start) {
				return
			}
		}
	}
}
