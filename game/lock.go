package game

import "math/bits"

// lock fixes the piece where it is, settles all that follows, and deals the next.
func (s *Stage) lock() {
	b := s.block
	if s.rules.ceiling && b.top() >= s.rules.rows {
		s.topOut()
		return
	}
	if s.effort.wasted(&s.field, b) {
		s.stats.Faults++
	}
	c := Clear{At: s.now, Spin: s.spin()}
	buried := s.field.garbageRows()
	s.field.place(b)
	s.block = Block{}
	c.Rows = s.field.clear()
	c.Lines = bits.OnesCount64(c.Rows)
	s.stats.Dug += buried - s.field.garbageRows()
	s.reward(c)

	switch {
	case s.reachedGoal():
		s.finish(Finished)
	case c.Lines > 0:
		if n := s.mode.levelLines; n > 0 {
			s.level = min(1+s.stats.Lines/n, MaxLevel)
		}
	case b.bottom() >= s.rules.rows:
		s.topOut()
	default:
		s.raiseGarbage()
	}
	if !s.Over() {
		s.deal()
	}
}

func (s *Stage) reachedGoal() bool {
	goal := s.mode.goal
	return goal.Lines > 0 && s.stats.Lines >= goal.Lines || goal.Garbage > 0 && s.stats.Dug >= goal.Garbage
}

// tCorners are the corners of a T's box, clockwise from the top left. The two
// beside the nub are those at its state and the one after.
var tCorners = [4]point{{0, 2}, {2, 2}, {2, 0}, {0, 0}}

func (s *Stage) spin() Spin {
	b := s.block
	if b.Kind != T || !s.turned {
		return NoSpin
	}
	filled := func(corner Turn) int {
		if c := tCorners[(b.Turn+corner)%4]; s.field.solid(b.X+c.x, b.Y+c.y) {
			return 1
		}
		return 0
	}
	switch front, back := filled(0)+filled(1), filled(2)+filled(3); {
	case front+back < 3:
		return NoSpin
	case front == 2 || s.farKick:
		return FullSpin
	default:
		return MiniSpin
	}
}

// reward continues the chains, scores the piece and sends its attack.
func (s *Stage) reward(c Clear) {
	if c.Lines == 0 {
		s.combo = 0
	} else {
		hard := c.Lines == 4 || c.Spin != NoSpin
		c.BackToBack, s.chain = hard && s.chain, hard
		c.Combo = s.combo
		c.Perfect = s.field.Top() == 0
		s.combo++
	}
	s.stats.count(c)
	s.stats.Score += s.rules.score(c, max(s.level, 1))

	attack := c.attack()
	cancelled := s.garbage.cancel(attack)
	s.stats.Cancelled += cancelled
	s.stats.Sent += attack - cancelled
	if c.Lines > 0 || c.Spin != NoSpin {
		s.last = c
	}
}
