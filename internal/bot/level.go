package bot

import "time"

// Level is how well a bot plays. One beyond the limits plays as the nearest.
type Level int

// The weakest and strongest levels.
const (
	MinLevel Level = 1
	MaxLevel Level = 7
)

// Pace returns the pace at which the level plays unless it is given another.
func (l Level) Pace() Pace { return l.skill().pace }

// Cost returns how many ordinary bots one of this level counts as, at some pace.
// An ordinary bot takes no more CPU time than level 5 does at its own pace.
func (l Level) Cost(pace Pace) int {
	const ordinary = 100 * 300 // level 5's moveCost, times its pace
	s := l.skill()
	return (s.moveCost*int(pace.Or(l)) + ordinary - 1) / ordinary
}

// skill is all that differs between levels.
type skill struct {
	pace     Pace
	moveCost int // the CPU time of a move, in hundredths of level 5's
	holds    bool
	tucks    bool // soft-drops, to slide or turn under an overhang
	depth    int  // pieces that the search places, the current one included
	breadth  int  // candidates kept after each of them, up to maxBreadth
	digAbove int  // the height, with waiting garbage, above which it digs
	maxError int  // the largest error that is added to a placement's score
	tapRate  int  // taps a second, under NES rules

	// A level that has weights is a planner, and uses only breadth and maxError of the above.
	weights *Weights
}

var skills = [...]skill{
	1: {moveCost: 13, pace: 50, tapRate: 4, depth: 1, breadth: 1, digAbove: 6, maxError: 1200},
	2: {moveCost: 23, pace: 90, tapRate: 5, depth: 1, breadth: 1, digAbove: 9, maxError: 600, holds: true},
	3: {moveCost: 32, pace: 140, tapRate: 6, depth: 2, breadth: 2, digAbove: 11, maxError: 250, holds: true},
	4: {moveCost: 78, pace: 210, tapRate: 8, depth: 2, breadth: 5, digAbove: 12, maxError: 50, holds: true, tucks: true},
	5: {moveCost: 100, pace: 300, tapRate: 10, depth: 3, breadth: 6, digAbove: 13, maxError: 20, holds: true, tucks: true},
	6: {moveCost: 300, pace: 300, tapRate: 12, breadth: 12, maxError: 20, weights: &tuned},
	7: {moveCost: 2500, pace: 300, tapRate: 15, breadth: 160, maxError: 10, weights: &tuned},
}

func (l Level) skill() *skill { return &skills[min(max(l, MinLevel), MaxLevel)] }

func (s *skill) plans() bool { return s.weights != nil }

func (s *skill) tapTime() time.Duration {
	return (time.Second / time.Duration(s.tapRate)).Truncate(time.Millisecond)
}
