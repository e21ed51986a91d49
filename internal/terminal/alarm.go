package terminal

import "time"

// An alarm is a timer that is cheap to set again to the same moment.
type alarm struct {
	ring  func() // called in a goroutine of its own
	at    time.Time
	timer *time.Timer
}

// set moves the alarm. The zero time turns it off.
func (a *alarm) set(at time.Time) {
	switch {
	case at.Equal(a.at):
	case at.IsZero():
		a.timer.Stop()
	case a.timer == nil:
		a.timer = time.AfterFunc(time.Until(at), a.ring)
	default:
		a.timer.Reset(time.Until(at))
	}
	a.at = at
}

// rang must follow each ring, so that the same moment can be set once more.
func (a *alarm) rang() { a.set(time.Time{}) }
