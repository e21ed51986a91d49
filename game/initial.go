package game

import "time"

// Initial is what happens to each piece as it enters, because keys are being
// held down: League's initial hold (IHS) and initial rotation (IRS).
type Initial struct {
	Hold bool
	Turn Turn // the sum of the turn keys that are down, modulo 4
}

// SetInitial says which keys are down from now on. It changes nothing until the
// next piece enters, and ReleaseAll and Pause undo it. Only League rules have it.
func (s *Stage) SetInitial(now time.Duration, initial Initial) {
	if initial.Turn %= 4; initial == s.keys.initial || !s.rules.entry.initial {
		return
	}
	in := input{at: now, action: setInitial, args: arguments{int(initial.Turn)}}
	if initial.Hold {
		in.args[1] = 1
	}
	s.applyLive(in)
}

// Actions returns the presses that do the same to a game's first piece, which has
// entered before any input. There are none under rules that have no Initial.
func (i Initial) Actions(r Rules) (presses []Action) {
	if !ruleSets[r].entry.initial {
		return nil
	}
	if i.Hold {
		presses = append(presses, Hold)
	}
	if turn := i.Turn % 4; turn != 0 {
		presses = append(presses, [...]Action{Clockwise: TurnClockwise, Half: TurnHalf, Anticlockwise: TurnAnticlockwise}[turn])
	}
	return presses
}

func (in input) initial() Initial { return Initial{Hold: in.args[1] != 0, Turn: Turn(in.args[0] % 4)} }

// applyInitial acts on a piece that has just entered. The hold comes first, and
// the turn applies to the piece that comes out of it.
func (s *Stage) applyInitial() {
	switch initial := s.keys.initial; {
	case s.Over() || !s.rules.entry.initial:
	case initial.Hold && s.canHold():
		s.hold()
	case initial.Turn != 0:
		s.turn(initial.Turn)
	}
}
