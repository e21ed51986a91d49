package game

import "slices"

// maxUndo is how many pieces in a row can be taken back.
const maxUndo = 50

// remember notes where a piece began, in a mode that can go back there.
func (s *Stage) remember() {
	if !s.mode.forgiving {
		return
	}
	if len(s.history) > maxUndo {
		s.history = slices.Delete(s.history, 0, 1)
	}
	s.history = append(s.history, s.position)
}

// undo takes back the last piece that locked.
func (s *Stage) undo() {
	if len(s.history) > 1 {
		s.history = s.history[:len(s.history)-1]
	}
	s.position = s.history[len(s.history)-1]
	s.last = Clear{}
	s.enter(s.block)
}

// outgrow deals with a game whose recording has reached its limit. A forgiving
// one starts a new recording where its current piece began; any other ends.
func (s *Stage) outgrow() {
	if !s.mode.forgiving {
		s.tape.add(input{at: s.now, action: Stop})
		s.finish(Stopped)
		return
	}
	level, handling := s.level, s.keys.handling
	*s = *continuing(s.setup, s.now, s.history[len(s.history)-1])
	s.SetLevel(s.now, level)
	s.SetHandling(s.now, handling)
}
