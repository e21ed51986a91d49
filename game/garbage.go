package game

import (
	"slices"
	"time"
)

const (
	garbageDelay = 500 * time.Millisecond
	maxRise      = 8  // rows for one piece
	maxWaiting   = 64 // attacks; further rows join the newest
	digDepth     = 10 // rows of Dig's garbage that show at once
)

// garbage is the attacks that wait to rise, oldest first.
type garbage struct {
	holes    random
	waiting  []attack
	lastHole int // of Dig's newest row
}

type attack struct {
	rows, hole int
	readyAt    time.Duration
}

func newGarbage(seed uint64) garbage {
	// Scrambled, so that the holes do not follow the pieces' own sequence.
	scrambler := random(^seed)
	g := garbage{holes: random(scrambler.next())}
	g.lastHole = g.holes.below(Width)
	return g
}

func (g *garbage) add(rows int, now time.Duration) {
	if len(g.waiting) == maxWaiting {
		newest := &g.waiting[maxWaiting-1]
		newest.rows += rows
		newest.readyAt = now + garbageDelay
		return
	}
	g.waiting = append(g.waiting, attack{rows, g.holes.below(Width), now + garbageDelay})
}

// cancel removes at most some of the oldest rows, and returns how many it did.
func (g *garbage) cancel(rows int) (cancelled int) {
	for ; cancelled < rows && len(g.waiting) > 0; cancelled++ {
		if g.waiting[0].rows--; g.waiting[0].rows == 0 {
			g.waiting = slices.Delete(g.waiting, 0, 1)
		}
	}
	return cancelled
}

// raiseGarbage follows a piece that cleared nothing.
func (s *Stage) raiseGarbage() {
	if fits := s.raiseWaiting() && s.refill(); !fits {
		s.topOut()
	}
}

// raiseWaiting lets the garbage that has waited long enough rise. It returns
// false if the field overflowed.
func (s *Stage) raiseWaiting() bool {
	g := &s.garbage
	for range maxRise {
		if len(g.waiting) == 0 || g.waiting[0].readyAt > s.now {
			break
		}
		hole := g.waiting[0].hole
		s.stats.Risen += g.cancel(1)
		if !s.field.raise(hole) {
			return false
		}
	}
	return true
}

// refill tops up the rows that a mode asks to be dug out. It returns false if
// the field overflowed.
func (s *Stage) refill() bool {
	g := &s.garbage
	for range min(digDepth, s.mode.goal.Garbage-s.stats.Dug) - s.field.garbageRows() {
		g.lastHole = (g.lastHole + 1 + g.holes.below(Width-1)) % Width
		if !s.field.raise(g.lastHole) {
			return false
		}
	}
	return true
}
