package coach

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/game"
)

// A Habit is a kind of mistake. Players' progress stores these names.
type Habit string

// The habits.
const (
	Holes        Habit = "holes"
	CoveredWell  Habit = "well"
	BuriedHoles  Habit = "buried"
	MissedClears Habit = "clears"
	MissedSpins  Habit = "spins"
	BrokenChain  Habit = "chain"
	UnevenStack  Habit = "uneven"
	HighStack    Habit = "high"
	NoHold       Habit = "hold"
	WastedKeys   Habit = "finesse"
)

type habit struct {
	title  string
	text   string // with %s for the amount
	unit   string
	cost   int // of each time, roughly in tenths of a hole
	lesson string
}

var habits = map[Habit]habit{
	Holes:        {"Leaving holes", "You left holes %s.", "time", 20, "no-holes"},
	CoveredWell:  {"Covering your well", "You covered your well %s.", "time", 25, "well"},
	BuriedHoles:  {"Burying holes", "You piled more cells over a hole %s.", "time", 10, "dig"},
	MissedClears: {"Missing clears", "You passed up an open clear %s.", "time", 10, "quad"},
	MissedSpins:  {"Missing T-spins", "You missed a T-spin or its slot %s.", "time", 8, "slot"},
	BrokenChain:  {"Breaking back-to-back", "You broke back-to-back %s.", "time", 8, "back-to-back"},
	UnevenStack:  {"Stacking unevenly", "You left the stack uneven %s.", "time", 8, "well"},
	HighStack:    {"Stacking too high", "You stacked too high %s.", "time", 12, "skim"},
	NoHold:       {"Never using hold", "You never used hold in %s.", "piece", 1, "hold"},
	WastedKeys:   {"Wasting key presses", "You wasted key presses on %s.", "piece", 2, "finesse"},
}

// Title names the habit, as in "Leaving holes".
func (h Habit) Title() string { return habits[h].title }

// Lesson returns the name of the lesson that teaches a player out of the habit.
func (h Habit) Lesson() string { return habits[h].lesson }

// group joins the habits whose mistakes read alike.
func (h Habit) group() Habit {
	if h == CoveredWell {
		return Holes
	}
	return h
}

// A Tally is how often a player showed a habit.
type Tally struct {
	Habit Habit
	Count int
}

// Text says it in a sentence.
func (t Tally) Text() string { return fmt.Sprintf(habits[t.Habit].text, t.Amount()) }

// Amount gives the count with its unit, as in "6 times".
func (t Tally) Amount() string { return fmt.Sprintf("%d %ss", t.Count, habits[t.Habit].unit) }

const (
	// MaxHabits is how many a summary has.
	MaxHabits = 3
	// leastCount is how often something must happen to be a habit.
	leastCount = 2
	// leastUnheld is how many pieces a player must place before hold is missed.
	leastUnheld = 10
)

// Counts has how often each habit showed, in one game or several.
type Counts map[Habit]int

// Summary returns the costliest habits, in order.
func (c Counts) Summary() (tallies []Tally) {
	for h := range habits {
		if c[h] >= leastCount {
			tallies = append(tallies, Tally{h, c[h]})
		}
	}
	cost := func(t Tally) int { return t.Count * habits[t.Habit].cost }
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(cmp.Compare(cost(b), cost(a)), cmp.Compare(a.Habit, b.Habit)) })
	return tallies[:min(len(tallies), MaxHabits)]
}

// neverHeld reports whether a player had a hold slot and did not use it.
func neverHeld(moves []Move) bool {
	return len(moves) >= leastUnheld && moves[0].Before.Mode.Has(game.HoldSlot) &&
		!slices.ContainsFunc(moves, func(m Move) bool { return m.Played.Hold })
}
