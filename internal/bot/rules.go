package bot

import "time"

// What a bot knows of the Modern rules that a Snapshot does not show.
const (
	wellRows  = 20
	maxRise   = 8 // rows of garbage for one piece
	lockDelay = 500 * time.Millisecond
)

// rowTime returns how long a piece takes to fall a row. Level 0 has no gravity,
// for which an hour a row will do.
func rowTime(level int) time.Duration {
	if level == 0 {
		return time.Hour
	}
	t := time.Second
	for range level - 1 {
		t = t * time.Duration(800-7*(level-1)) / 1000
	}
	return t
}
