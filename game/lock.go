package game

import "math/bits"

// lock fixes the piece where it is, clears lines, raises garbage, and deals the next.
func (s *Stage) lock() {
	b := s.block
	if s.rules.ceiling && b.top() >= s.rules.rows {
		s.topOut()
		return
	}
	if s.onLock != nil {
		s.onLock(s.Snapshot())
	}
	if s.finesseFault() {
		s.stats.Faults++
	}
	c := Clear{At: s.now, Kind: b.Kind, Spin: s.spin()}
	s.field.place(b)
	s.block = Block{}
	var dug int
	c.Rows, dug = s.field.clear()
	c.Lines = bits.OnesCount64(c.Rows)
	s.countClear(c, dug)

	switch {
	case s.reachedGoal():
		s.finish(Finished)
	case c.Lines > 0:
		if s.mode.levelLines > 0 {
			s.level = max(s.level, s.scoringLevel())
		}
	case s.rules.lockOut && b.bottom() >= s.rules.rows:
		s.topOut()
	default:
		s.raiseGarbage()
	}
	if !s.Over() {
		s.deal()
	}
}

// scoringLevel returns the level that multiplies points. Where lines earn levels
// it is the one earned so far, whatever the level at which the game started.
func (s *Stage) scoringLevel() int {
	if n := s.mode.levelLines; n > 0 {
		return min(1+s.stats.Lines/n, MaxLevel)
	}
	return max(s.level, 1)
}

func (s *Stage) reachedGoal() bool {
	goal := s.mode.goal
	return goal.Lines > 0 && s.stats.Lines >= goal.Lines || goal.Garbage > 0 && s.stats.Dug >= goal.Garbage
}

// countClear continues the back-to-back chain and the combo, scores the piece
// and sends its attacks. dug is how many of the rows that it cleared held garbage.
func (s *Stage) countClear(c Clear, dug int) {
	if c.Lines == 0 {
		s.combo = 0
	} else {
		c.Combo, c.Perfect = s.combo, s.field.Top() == 0
		s.combo++
		var broken int
		s.chain, broken = s.rules.attack.extendChain(&c, s.chain)
		attacks := s.rules.attack.attacks(c, broken, dug > 0)
		c.Surge = attacks[0] + attacks[1] + attacks[2]
		for i, rows := range attacks {
			c.Sent[i] = s.send(rows)
		}
	}
	s.stats.Score += s.rules.score(c, s.scoringLevel())
	s.stats.count(c)
	s.stats.Dug += dug
	if c.Lines > 0 || c.Spin != NoSpin {
		s.last = c
	}
}
