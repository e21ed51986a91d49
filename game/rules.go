package game

import "time"

// rules is everything that differs between Classic and Modern.
type rules struct {
	rows    int
	refuses []Action
	deal    func(*dealer) Block
	gravity func(level int) time.Duration // a row's time; 0 for no gravity
	// lockDelay is how long a piece may rest on the ground. Without one, it
	// locks at the step of gravity that it cannot make.
	lockDelay time.Duration
	dropGuard time.Duration // hard drop is ignored this long after a timed lock
	softRow   int           // points a row
	hardRow   int
	ceiling   bool // a piece that locks with any cell above the well loses
	score     func(c Clear, level int) int
	letters   string // one for each Kind, to write a board as text
}

const (
	classicRows = 14
	modernRows  = 20
	lockResets  = 15

	// MaxLevel is the fastest level.
	MaxLevel = 20
)

var classic = rules{
	rows:    classicRows,
	refuses: []Action{TurnAnticlockwise, TurnHalf, Hold},
	deal:    (*dealer).atRandom,
	gravity: func(int) time.Duration { return 500 * time.Millisecond },
	ceiling: true,
	score:   func(c Clear, _ int) int { return 1 + 10*c.Lines },
	letters: ".########abcdefgh",
}

var modern = rules{
	rows:      modernRows,
	deal:      (*dealer).fromBag,
	gravity:   func(level int) time.Duration { return rowMicroseconds[level] * time.Microsecond },
	lockDelay: 500 * time.Millisecond,
	dropGuard: 100 * time.Millisecond,
	softRow:   1,
	hardRow:   2,
	score:     Clear.points,
	letters:   ".########",
}

// rowMicroseconds is (0.8 − 0.007 × (level − 1)) ^ (level − 1) seconds.
var rowMicroseconds = [MaxLevel + 1]time.Duration{
	0, 1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
	42976, 28218, 18153, 11439, 7059, 4264, 2520, 1457, 824, 455,
}
