// Package drill chooses the targets of the finesse drill, and remembers which of
// them a player misses.
package drill

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// Setting is the name under which a player's settings keep their Misses.
const Setting = "progress.drill"

// Count is how many places the seven pieces have on an empty floor.
const Count = 162

// A Target is one of those places. Stored Misses keep these numbers.
type Target int

// Block returns the piece at rest in its place.
func (t Target) Block() game.Block { return blocks()[t] }

// FilledBy reports whether a piece that came to rest is on the target.
func (t Target) FilledBy(b game.Block) bool { return sameCells(t.Block(), b) }

func sameCells(a, b game.Block) bool {
	return bot.Placement{Block: a}.SameCells(bot.Placement{Block: b})
}

var blocks = sync.OnceValue(func() (all []game.Block) {
	var empty game.Field
	for kind := game.I; kind <= game.L; kind++ {
		b := game.Spawn(kind)
		for b.Turn = 0; b.Turn < 4; b.Turn++ {
			for b.X = -2; b.X < game.Width; b.X++ { // A piece's box may hang over the wall.
				if empty.Fits(b) && !slices.ContainsFunc(all, func(other game.Block) bool { return sameCells(other, empty.Drop(b)) }) {
					all = append(all, empty.Drop(b))
				}
			}
		}
	}
	return all
})

// A miss takes so many clean tries to work off, up to a limit that fits in a digit.
const missWeight, maxWeight = 3, 9

// Misses has, for each Target, how many clean tries it is owed.
type Misses [Count]uint8

// ParseMisses reads what [Misses.String] wrote. Anything but a digit counts as 0.
func ParseMisses(stored string) (m Misses) {
	for i := range min(len(stored), Count) {
		if weight := stored[i] - '0'; weight <= maxWeight {
			m[i] = weight
		}
	}
	return m
}

// String writes a digit for each Target.
func (m *Misses) String() string {
	digits := *m
	for i := range digits {
		digits[i] += '0'
	}
	return string(digits[:])
}

// Note takes in how the first try at a target went.
func (m *Misses) Note(t Target, clean bool) {
	if !clean {
		m[t] = min(m[t]+missWeight, maxWeight)
	} else if m[t] > 0 {
		m[t]--
	}
}

// Weak returns how many targets are owed a clean try.
func (m *Misses) Weak() (n int) {
	for _, weight := range m {
		n += int(min(weight, 1))
	}
	return n
}

// Draw chooses a target that is not among those already coming. Half of the time
// it is one that has been missed, the more often the likelier.
func (m *Misses) Draw(random *rand.Rand, coming []Target) Target {
	var owed []Target
	for t := range Target(Count) {
		if m[t] > 0 && !slices.Contains(coming, t) {
			owed = append(owed, slices.Repeat([]Target{t}, int(m[t]))...)
		}
	}
	if len(owed) > 0 && random.IntN(2) == 0 {
		return owed[random.IntN(len(owed))]
	}
	for {
		if t := Target(random.IntN(Count)); !slices.Contains(coming, t) {
			return t
		}
	}
}
