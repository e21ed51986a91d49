package lesson

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A Goal is one thing that a lesson asks for. It is either a clear, or something that holds of a state.
type Goal struct {
	Words string
	clear func(game.Clear) bool
	holds func(*Lesson, *state) bool
	// ruledOut says why the goal can no longer be met, or is "". It goes only by
	// counting, so it misses some failures, but it never reports a false one.
	ruledOut func(*Lesson, *state) string

	spin  game.Spin // with these lines, if it asks for a T-spin
	lines int
}

const tooFewPieces = "Too few pieces are left."

func when(failed bool, why string) string {
	if failed {
		return why
	}
	return ""
}

var goals = map[string]Goal{
	"double": {
		Words: "Clear two lines at once", clear: func(c game.Clear) bool { return c.Lines == 2 },
		ruledOut: func(_ *Lesson, s *state) string { return when(!s.canFill(2), tooFewPieces) },
	},
	"quad": {
		Words: "Clear four lines at once", clear: func(c game.Clear) bool { return c.Lines == 4 },
		ruledOut: func(_ *Lesson, s *state) string {
			return cmp.Or(when(s.count(game.I) == 0, "Only an I can clear four lines."), when(!s.canFill(4), tooFewPieces))
		},
	},
	"mini t-spin":   spinGoal("Clear a line with a T-spin mini", game.MiniSpin, 1),
	"t-spin single": spinGoal("Make a T-spin single", game.FullSpin, 1),
	"t-spin double": spinGoal("Make a T-spin double", game.FullSpin, 2),
	"t-spin triple": spinGoal("Make a T-spin triple", game.FullSpin, 3),
	"back-to-back": {
		Words: "Make a back-to-back", clear: func(c game.Clear) bool { return c.BackToBack },
		ruledOut: func(_ *Lesson, s *state) string {
			able := s.count(game.I) + s.count(game.T)
			return when(able == 0 || able == 1 && !s.chain, "It takes two quads or spins in a row.")
		},
	},
	"perfect clear": {
		Words: "Empty the well", clear: func(c game.Clear) bool { return c.Perfect },
		ruledOut: func(_ *Lesson, s *state) string {
			fillable := (s.stack.Count() + pieceCells*len(s.pieces)) / game.Width
			return when(s.stack[fillable] != 0, "That piece sticks out above the rows.")
		},
	},
	"dig": {
		Words: "Clear every garbage row", holds: func(_ *Lesson, s *state) bool { return s.garbage == stack.Cells{} },
		ruledOut: func(_ *Lesson, s *state) string {
			return when(gapsInGarbage(s) > pieceCells*len(s.pieces), tooFewPieces)
		},
	},
	"no holes": {
		Words:    "Place each piece with no holes",
		holds:    func(_ *Lesson, s *state) bool { return len(s.pieces) == 0 && s.stack.Measure().Holes == 0 },
		ruledOut: func(*Lesson, *state) string { return "" },
	},
	"shape": {
		Words: "Fill the marked places", holds: func(l *Lesson, s *state) bool { return s.stack == l.end },
		ruledOut: func(l *Lesson, s *state) string {
			mayClear := s.stack.Count()+pieceCells*len(s.pieces) >= l.end.Count()+game.Width
			return when(!mayClear && s.stack.Intersect(l.end) != s.stack, "That piece is outside the shape.")
		},
	},
	"finesse": {
		Words: "Waste no key presses", holds: func(_ *Lesson, s *state) bool { return s.placed > 0 && s.faults == 0 },
		ruledOut: func(_ *Lesson, s *state) string { return when(s.faults > 0, "That took more presses than it needed.") },
	},
}

func spinGoal(words string, spin game.Spin, lines int) Goal {
	return Goal{
		Words: words, spin: spin, lines: lines, clear: func(c game.Clear) bool { return c.Spin == spin && c.Lines == lines },
		ruledOut: func(l *Lesson, s *state) string {
			wanted := 0
			for i, g := range l.Goals {
				if g.spin != game.NoSpin && !l.met(i, s) {
					wanted++
				}
			}
			return cmp.Or(when(s.count(game.T) < wanted, "Only a T can make a T-spin."), when(!s.canFill(lines), tooFewPieces))
		},
	}
}

func linesGoal(n int) Goal {
	g := Goal{
		Words: fmt.Sprintf("Clear %d lines", n), holds: func(_ *Lesson, s *state) bool { return s.lines >= n },
		ruledOut: func(_ *Lesson, s *state) string { return when(!s.canFill(n-s.lines), tooFewPieces) },
	}
	if n == 1 {
		g.Words = "Clear a line"
	}
	return g
}

func comboGoal(n int) Goal {
	return Goal{
		Words: fmt.Sprint("Reach combo ", n), clear: func(c game.Clear) bool { return c.Combo >= n },
		ruledOut: func(_ *Lesson, s *state) string {
			return when(s.combo+len(s.pieces) <= n, "In a combo, every piece clears a line.")
		},
	}
}

func gapsInGarbage(s *state) (gaps int) {
	for y, garbage := range s.garbage {
		if garbage != 0 {
			gaps += game.Width - bits.OnesCount16(s.stack[y])
		}
	}
	return gaps
}

func parseGoals(text string) (parsed []Goal, err error) {
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		name = strings.Join(strings.Fields(name), " ")
		word, number, _ := strings.Cut(name, " ")
		n, _ := strconv.Atoi(number)
		g, known := goals[name]
		switch {
		case known:
		case word == "lines" && n > 0:
			g = linesGoal(n)
		case word == "combo" && n > 0:
			g = comboGoal(n)
		default:
			return nil, fmt.Errorf("%q is not a goal: use \"lines N\", \"combo N\" or one of %q", name, slices.Sorted(maps.Keys(goals)))
		}
		parsed = append(parsed, g)
	}
	return parsed, nil
}

// met reports whether a state meets goal i.
func (l *Lesson) met(i int, s *state) bool {
	return s.cleared&(1<<i) != 0 || l.Goals[i].holds != nil && l.Goals[i].holds(l, s)
}

// unmet returns the first goal that a state does not meet, or nil if it passes the lesson.
func (l *Lesson) unmet(s *state) *Goal {
	for i := range l.Goals {
		if !l.met(i, s) {
			return &l.Goals[i]
		}
	}
	return nil
}

// ruledOut returns a goal that can no longer be met, and why if counting shows that.
// It returns nil if it knows of none.
func (l *Lesson) ruledOut(s *state) (g *Goal, why string) {
	for i := range l.Goals {
		if g = &l.Goals[i]; !l.met(i, s) {
			if why = g.ruledOut(l, s); why != "" {
				return g, why
			}
		}
	}
	if len(s.pieces) == 0 {
		return l.unmet(s), ""
	}
	return nil, ""
}
