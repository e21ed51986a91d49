package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A Goal is one thing that a lesson asks for.
type Goal struct {
	Words string
	met   func(*Attempt) bool
	spins bool // the solution must turn its pieces into place
}

// An Attempt judges one game of a lesson.
type Attempt struct {
	lesson *Lesson
	now    game.Snapshot
	clears []game.Clear // one for each piece; zero if it cleared nothing
}

// Attempt begins an attempt, at the Start.
func (l *Lesson) Attempt() *Attempt { return &Attempt{lesson: l, now: l.Start.Start().Snapshot()} }

// Follow must be given the game after each piece that locks or is taken back.
func (a *Attempt) Follow(now *game.Snapshot) {
	switch {
	case now.Pieces <= len(a.clears):
		a.clears = a.clears[:now.Pieces]
	case now.Lines > a.now.Lines:
		a.clears = append(a.clears, now.Last)
	default:
		a.clears = append(a.clears, game.Clear{})
	}
	a.now = *now
}

// Met reports whether one of the lesson's goals is met.
func (a *Attempt) Met(g Goal) bool { return g.met(a) }

// Passed reports whether all of them are.
func (a *Attempt) Passed() bool {
	return !slices.ContainsFunc(a.lesson.Goals, func(g Goal) bool { return !g.met(a) })
}

var goals = map[string]Goal{
	"double":        {Words: "Clear two lines at once", met: cleared(func(c game.Clear) bool { return c.Lines == 2 })},
	"quad":          {Words: "Clear four lines at once", met: cleared(func(c game.Clear) bool { return c.Lines == 4 })},
	"mini t-spin":   spinGoal("Clear a line with a T-spin mini", game.MiniSpin, 1),
	"t-spin single": spinGoal("Make a T-spin single", game.FullSpin, 1),
	"t-spin double": spinGoal("Make a T-spin double", game.FullSpin, 2),
	"t-spin triple": spinGoal("Make a T-spin triple", game.FullSpin, 3),
	"back-to-back":  {Words: "Make a back-to-back", met: cleared(func(c game.Clear) bool { return c.BackToBack })},
	"perfect clear": {Words: "Empty the well", met: cleared(func(c game.Clear) bool { return c.Perfect })},
	"dig":           {Words: "Clear every garbage row", met: func(a *Attempt) bool { return !hasGarbage(&a.now.Field) }},
	"no holes": {Words: "Place each piece with no holes", met: func(a *Attempt) bool {
		return a.now.End == game.Finished && stack.Of(&a.now.Field).Measure().Holes == 0
	}},
	"shape":   {Words: "Fill the marked places", met: func(a *Attempt) bool { return stack.Of(&a.now.Field) == a.lesson.end }},
	"finesse": {Words: "Waste no key presses", met: func(a *Attempt) bool { return a.now.Pieces > 0 && a.now.Faults == 0 }},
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
			g = Goal{Words: fmt.Sprintf("Clear %d lines", n), met: func(a *Attempt) bool { return a.now.Lines >= n }}
			if n == 1 {
				g.Words = "Clear a line"
			}
		case word == "combo" && n > 0:
			g = Goal{Words: fmt.Sprint("Reach combo ", n), met: cleared(func(c game.Clear) bool { return c.Combo >= n })}
		default:
			return nil, fmt.Errorf("%q is not a goal; docs/extending.md lists them", name)
		}
		parsed = append(parsed, g)
	}
	return parsed, nil
}

func cleared(wanted func(game.Clear) bool) func(*Attempt) bool {
	return func(a *Attempt) bool { return slices.ContainsFunc(a.clears, wanted) }
}

func spinGoal(words string, spin game.Spin, lines int) Goal {
	return Goal{Words: words, spins: true, met: cleared(func(c game.Clear) bool { return c.Spin == spin && c.Lines == lines })}
}

func hasGarbage(f *game.Field) bool {
	for y := range f.Top() {
		for x := range game.Width {
			if f.At(x, y) == game.Garbage {
				return true
			}
		}
	}
	return false
}
