package game

import (
	"math"
	"time"
)

// An event is something that a Stage does by itself. Of two that are due
// together, the one listed first happens first.
type event uint8

const (
	timeUp event = iota
	nextFrame
	levelUp
	repeatShift
	fall
	timedLock
	events
)

const never = time.Duration(math.MaxInt64)

// Advance runs the game up to the given time.
func (s *Stage) Advance(now time.Duration) {
	now = max(now.Truncate(time.Millisecond), s.now)
	for !s.Over() {
		next, at := s.nextEvent()
		if at > now {
			s.now = now
			return
		}
		s.now = at
		s.runEvent(next)
	}
}

// Next returns when the game next changes by itself, or false if it is over.
func (s *Stage) Next() (time.Duration, bool) {
	next, at := s.nextEvent()
	if next == nextFrame && !s.Over() {
		at = min(s.nextChangeNES(), s.due(timeUp))
	}
	return roundUp(at), !s.Over()
}

func (s *Stage) nextEvent() (next event, at time.Duration) {
	at = never
	for e := range events {
		if due := max(s.due(e), s.now); due < at {
			next, at = e, due
		}
	}
	return next, at
}

func (s *Stage) due(e event) time.Duration {
	switch {
	case e == timeUp && s.mode.goal.Time > 0:
		return s.mode.goal.Time
	case e == timeUp:
		return s.recorder.origin + maxSpan
	case s.nes != nil && e == nextFrame:
		return time.Duration(s.nes.frame+1) * nesFrame
	case s.nes != nil: // The console does all the rest.
	case e == levelUp && s.mode.levelTime > 0 && s.level < MaxLevel && !s.rules.ramps(s.mode):
		return time.Duration(s.level-s.setup.startLevel()+1) * s.mode.levelTime
	case e == repeatShift && s.keys.direction != 0 && s.field.Fits(s.block.moved(s.keys.direction, 0)):
		return s.keys.nextRepeat()
	case e == fall && !s.grounded:
		return s.fallDue()
	case e == timedLock && s.grounded:
		return s.lockDue()
	}
	return never
}

func (s *Stage) lockDue() time.Duration {
	switch {
	case s.mode.practice && s.level == 0:
		return never
	case s.rules.lockDelay == 0:
		return s.fellAt + s.rules.gravity(s.level)
	case s.resets <= 0:
		return s.now
	default:
		return s.restedAt + s.rules.lockDelay
	}
}

func (s *Stage) runEvent(e event) {
	switch {
	case e == timeUp && s.mode.goal.Time > 0:
		s.finish(Finished)
	case e == timeUp:
		s.closeFullRecording()
	case e == nextFrame:
		s.runFrame()
	case e == levelUp:
		s.level++
	case e == repeatShift:
		s.shift(s.keys.direction, s.keys.handling.ARR == 0)
		s.keys.repeated(s.now)
	case e == fall && s.keys.down:
		s.fellAt = s.now
		s.softDrop(1)
	case e == fall:
		s.fellAt = s.now
		s.descend(1, 0)
	case e == timedLock:
		s.guardUntil = s.now + s.rules.dropGuard
		s.lock()
	}
}

// roundUp returns the first whole millisecond by which a moment has come.
func roundUp(t time.Duration) time.Duration {
	return (t + time.Millisecond - 1).Truncate(time.Millisecond)
}
