package game

// maxUndo is how many pieces in a row can be taken back.
const maxUndo = 50

// saveForUndo notes where a piece began, in a mode that can go back there.
func (s *Stage) saveForUndo() {
	if !s.mode.freePlay || s.mode.practice {
		return
	}
	if len(s.history) > maxUndo {
		s.history = s.history[1:]
	}
	s.history, s.undone = append(s.history, s.position), nil
}

// undo takes back the last piece that locked.
func (s *Stage) undo() {
	if last := len(s.history) - 1; last > 0 {
		s.history, s.undone = s.history[:last], append(s.undone, s.history[last])
	}
	s.restartPiece()
}

// redo puts back the piece that was last taken back, if none has locked since.
func (s *Stage) redo() {
	if last := len(s.undone) - 1; last >= 0 {
		s.history, s.undone = append(s.history, s.undone[last]), s.undone[:last]
		s.restartPiece()
	}
}

// restartPiece goes to the last position of the history.
func (s *Stage) restartPiece() {
	s.position = s.history[len(s.history)-1]
	s.last, s.drop = Clear{}, Drop{}
	s.enter(s.block)
}
