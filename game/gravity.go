package game

import "time"

// A gravityRamp is gravity that grows with time in place of levels. Its speeds
// are in millionths of a row each frame. The zero value leaves gravity to the levels.
type gravityRamp struct {
	start, most int
	from        time.Duration
	gain        int // each second after from
}

// ramps reports whether the clock sets a mode's gravity. Levels that the player
// chooses or earns keep their speeds under any rules.
func (r *rules) ramps(m *mode) bool { return r.ramp.start > 0 && !m.freePlay && m.levelLines == 0 }

// rowTime returns how long a fall of one row takes if it begins at some time,
// or 0 if there is no gravity.
func (r *rules) rowTime(m *mode, level int, at time.Duration) time.Duration {
	if !r.ramps(m) {
		return r.gravity(level)
	}
	gained := max(at-r.ramp.from, 0).Milliseconds() * int64(r.ramp.gain) / 1000
	ramped := frame * million / time.Duration(min(int64(r.ramp.start)+gained, int64(r.ramp.most)))
	return min(ramped, r.gravity(level)) // A high starting level is the faster until the ramp passes it.
}

// fallDue returns when a piece in the air next falls a row.
func (s *Stage) fallDue() time.Duration {
	if s.keys.down {
		step := s.rules.rowTime(s.mode, max(s.level, 1), s.fellAt)
		if slowest := s.rules.slowestSoft; slowest > 0 {
			step = min(step, slowest)
		}
		return s.fellAt + s.keys.handling.softStep(step)
	}
	step := s.rules.rowTime(s.mode, s.level, s.fellAt)
	if first := s.rules.entry.firstFall; first > 0 && !s.fallen && (step > first || step == 0 && s.mode.practice) {
		step = first
	}
	if step == 0 {
		return never
	}
	return s.fellAt + step
}
