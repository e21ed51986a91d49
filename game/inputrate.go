package game

import "time"

// The limits on inputs in one second of a game's clock. They keep a recording from
// being padded, and are far above the 50 or so that the fastest players make. They
// apply only as a game is taken in, so a stored recording plays whatever it holds.
const (
	// MaxInputsPerSecond is the most that [Stage.Follow] accepts.
	MaxInputsPerSecond = 500
	// maxKeysPerSecond leaves room for the inputs that are not a player's keys, such as garbage.
	maxKeysPerSecond = 400
)

// inputRate counts the inputs in the latest second that had any.
type inputRate struct {
	second time.Duration
	inputs int
}

func (r *inputRate) add(at time.Duration) {
	*r = inputRate{at.Truncate(time.Second), r.during(at) + 1}
}

// during returns the number of inputs in the second that holds a time.
func (r *inputRate) during(at time.Duration) int {
	if at.Truncate(time.Second) != r.second {
		return 0
	}
	return r.inputs
}

// TakesKey reports whether a player's key may become an input now. A screen
// ignores one that may not, so that a follower never has to refuse its game.
func (s *Stage) TakesKey(now time.Duration) bool {
	return s.recorder.rate.during(max(now, s.now)) < maxKeysPerSecond
}
