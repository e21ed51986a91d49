package game

import (
	"fmt"
	"time"
)

// Rules names a rule set for the Modern modes.
type Rules uint8

// The rule sets. Recordings store these numbers, so a new one goes last.
const (
	// Guideline is what every Modern mode plays unless told otherwise. As the
	// zero value, it also leaves Classic with its own rules.
	Guideline Rules = iota
	// League follows TETR.IO's Tetra League: spins of every piece, multiplied
	// combos, Surge and SRS+ kicks.
	League
)

var ruleSets = []*rules{Guideline: &guideline, League: &league}

var rulesNames = [...]string{Guideline: "guideline", League: "league"}

func (r Rules) String() string {
	if int(r) < len(rulesNames) {
		return rulesNames[r]
	}
	return fmt.Sprintf("rule set %d", uint8(r))
}

// Valid reports whether this release has the rule set.
func (r Rules) Valid() bool { return int(r) < len(ruleSets) }

// of returns the rules by which a game of the mode is played.
func (r Rules) of(m Mode) *rules {
	if r == Guideline {
		return modes[m].rules
	}
	return ruleSets[r]
}

// rules is one rule set. Stored recordings depend on every value of one that
// has been released, so a change of rules needs a new set.
type rules struct {
	has       Capability
	rows      int
	spawnRows int // above the well
	previews  int
	refuses   []Action
	// framed means that a console runs the game frame by frame, as nes.go describes.
	framed  bool
	deal    func(*dealer) Block
	gravity func(level int) time.Duration // how long a row takes, or 0 for no gravity
	ramp    gravityRamp
	// slowestSoft, unless it is 0, is the longest row time that a held soft drop divides.
	slowestSoft time.Duration
	entry       entryRules
	// lockDelay is how long a piece may rest on the ground. Without one, it
	// locks at the step of gravity that it cannot make.
	lockDelay      time.Duration
	dropGuard      time.Duration // hard drop is ignored this long after a timed lock
	softDropPoints int           // for each row
	hardDropPoints int
	ceiling        bool // a piece that locks with any cell above the well loses
	lockOut        bool // so does one that locks wholly above it, unless it clears a line
	score          func(c Clear, level int) int
	letters        string // one for each Kind, to write a board as text

	kicks   *kickSet
	finesse finesse // for those kicks
	spins   spinRules
	attack  attackRules
	garbage garbageRules
}

// firstLevel returns the number of the slowest level with gravity.
func (r *rules) firstLevel() int {
	if r.framed {
		return 0
	}
	return 1
}

// lastLevel returns the highest level that a game can reach.
func (r *rules) lastLevel() int {
	if r.framed {
		return nesMaxLevel
	}
	return MaxLevel
}

const (
	classicRows = 14
	modernRows  = 20
	lockResets  = 15

	// MaxLevel is the fastest level of the Modern modes.
	MaxLevel = 20
)

var classic = rules{
	has:       Ghost | LetterKeys,
	rows:      classicRows,
	spawnRows: 4,
	refuses:   []Action{TurnAnticlockwise, TurnHalf, Hold},
	deal:      (*dealer).atRandom,
	gravity:   func(int) time.Duration { return 500 * time.Millisecond },
	ceiling:   true,
	score:     func(c Clear, _ int) int { return 1 + 10*c.Lines },
	letters:   ".########abcdefgh",
	kicks:     &kickSet{},
	attack:    jstrisAttack,
}

var guideline = rules{
	has:            modern,
	rows:           modernRows,
	spawnRows:      2,
	previews:       Previews,
	deal:           (*dealer).fromBag,
	gravity:        func(level int) time.Duration { return rowMicroseconds[level] * time.Microsecond },
	lockDelay:      500 * time.Millisecond,
	dropGuard:      100 * time.Millisecond,
	softDropPoints: 1,
	hardDropPoints: 2,
	lockOut:        true,
	score:          Clear.points,
	letters:        ".########",

	kicks:   &srsKicks,
	finesse: newFinesse(&srsKicks),
	spins:   spinRules{farKickFrom: [4]bool{true, true, true, true}},
	attack:  jstrisAttack,
	garbage: garbageRules{delay: 500 * time.Millisecond, maxRise: 8, holes: anyColumn},
}

// rowMicroseconds is (0.8 − 0.007 × (level − 1)) ^ (level − 1) seconds.
var rowMicroseconds = [MaxLevel + 1]time.Duration{
	0, 1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
	42976, 28218, 18153, 11439, 7059, 4264, 2520, 1457, 824, 455,
}
