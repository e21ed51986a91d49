package follow

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Margin is how far a game's clock may be from real time, and the game still be ranked.
const Margin = 3 * time.Second

// MaxAhead is how far ahead of real time a game is followed at all, which bounds
// the work that one report can cause.
const MaxAhead = 15 * time.Minute

// errFarAhead refuses a report that is more than MaxAhead early.
var errFarAhead = errors.New("its clock is far ahead of the server's")

// Clock compares the clock of a solo game that is played elsewhere with real time.
//
// A connection that stalls makes reports late and then catches up, so only the latest
// report's lateness counts. Nothing honest can make a report early.
type Clock struct {
	mayPause bool
	earliest time.Time // when the game's clock read zero, had it run ever since it was dealt
	zero     time.Time // when it read zero, by the promptest report since it last stood still

	time    time.Duration // of the latest report
	stopped bool          // it stood still then
	late    time.Duration
	ahead   bool
}

// NewClock returns the Clock of a game that is dealt now, standing as in a result.
func NewClock(now time.Time, result game.Result) Clock {
	c := RunningClock(now, result)
	c.stopped = true
	return c
}

// RunningClock returns the Clock of a game that had reached a result at some
// moment, and has been running since.
func RunningClock(at time.Time, result game.Result) Clock {
	zero := at.Add(-result.Time)
	return Clock{
		mayPause: !result.Mode.Unbroken() && result.Mode != game.Daily,
		earliest: zero, zero: zero, time: result.Time, ahead: result.Reason == game.ClockAhead,
	}
}

// Allow returns an error if a game is not to be followed to a time.
func (c *Clock) Allow(now time.Time, t time.Duration) error {
	if t > now.Sub(c.earliest)+MaxAhead {
		return errFarAhead
	}
	return nil
}

// Hear takes a report of the game's time. paused says that the player has paused
// it since the last.
func (c *Clock) Hear(now time.Time, t time.Duration, paused bool) {
	zero := now.Add(-t)
	c.ahead = c.ahead || c.earliest.Sub(zero) > Margin
	stands := paused && c.mayPause || c.stopped && t == c.time
	// A game that is seen to start is timed from then. One that is first heard of
	// well under way must have started when it was last seen standing.
	if stands || c.stopped && t-c.time <= Margin || zero.Before(c.zero) {
		c.zero = zero
	}
	c.time, c.stopped, c.late = t, stands, zero.Sub(c.zero)
}

// Reason returns why the game as last reported cannot be ranked, if its clock is why.
func (c *Clock) Reason() game.Reason {
	switch {
	case c.ahead:
		return game.ClockAhead
	case c.late > Margin:
		return game.ClockBehind
	default:
		return game.NoReason
	}
}

// Due returns when the latest report should have come. A game that is suspended
// is stamped with it, so that RunningClock knows how late the game already was.
func (c *Clock) Due() time.Time { return c.zero.Add(c.time) }
