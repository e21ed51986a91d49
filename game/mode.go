package game

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Mode is a set of rules with a goal.
type Mode uint8

// The modes. Recordings and the store keep these numbers, so a new one goes last.
const (
	Classic Mode = iota
	Marathon
	Sprint
	Ultra
	Dig
	Daily
	Zen
	Duel // the versus rules, whatever the number of players
	NES  // a reimplementation of the rules of NES Tetris
	Sprint20
	Sprint100
)

// Goal is what finishes a game. At most one field is set.
type Goal struct {
	Lines   int
	Garbage int // rows to dig out
	Time    time.Duration
}

// Ranking is the order of a mode's leaderboard.
type Ranking uint8

// The orders.
const (
	NotRanked Ranking = iota
	ByScore
	ByTime // of finished games only
	ByRating
)

type mode struct {
	name         string
	title        string // unless it is the name with a capital
	rules        *rules
	has          Capability // besides those of its rules
	goal         Goal
	ranking      Ranking
	highestStart int           // the highest starting level that the player may choose, or 0
	levelLines   int           // the level rises after this many lines
	levelTime    time.Duration // or after this long
	unbroken     bool          // a pause costs the game its rank
	freePlay     bool          // the player can undo and choose the level, and a full well empties
	practice     bool          // see Position.Start
}

var modes = [...]mode{
	Classic:   {name: "classic", rules: &classic, ranking: ByScore},
	Marathon:  {name: "marathon", rules: &guideline, has: Levels, ranking: ByScore, goal: Goal{Lines: 150}, levelLines: 10, highestStart: MaxLevel},
	Sprint:    {name: "sprint", rules: &guideline, ranking: ByTime, goal: Goal{Lines: 40}, unbroken: true},
	Ultra:     {name: "ultra", rules: &guideline, ranking: ByScore, goal: Goal{Time: 2 * time.Minute}, unbroken: true},
	Dig:       {name: "dig", rules: &guideline, ranking: ByTime, goal: Goal{Garbage: 18}, unbroken: true},
	Daily:     {name: "daily", rules: &guideline, ranking: ByScore, goal: Goal{Time: 2 * time.Minute}, unbroken: true},
	Zen:       {name: "zen", rules: &guideline, has: Levels, freePlay: true},
	Duel:      {name: "duel", rules: &guideline, ranking: ByRating, levelTime: 30 * time.Second},
	NES:       {name: "nes", title: "NES rules", rules: &nes, ranking: ByScore, highestStart: 19},
	Sprint20:  {name: "sprint20", title: "Sprint 20", rules: &guideline, ranking: ByTime, goal: Goal{Lines: 20}, unbroken: true},
	Sprint100: {name: "sprint100", title: "Sprint 100", rules: &guideline, ranking: ByTime, goal: Goal{Lines: 100}, unbroken: true},
}

// Modes returns every mode.
func Modes() []Mode {
	all := make([]Mode, len(modes))
	for i := range all {
		all[i] = Mode(i)
	}
	return all
}

// Valid reports whether this release has the mode. The other methods need that.
func (m Mode) Valid() bool { return int(m) < len(modes) }

func (m Mode) String() string { return modes[m].name }

// Title returns the mode's name as screens write it.
func (m Mode) Title() string {
	if title := modes[m].title; title != "" {
		return title
	}
	return strings.ToUpper(m.String()[:1]) + m.String()[1:]
}

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name, in any letter case.
func (m *Mode) UnmarshalText(name []byte) error {
	for i := range modes {
		if strings.EqualFold(modes[i].name, string(name)) {
			*m = Mode(i)
			return nil
		}
	}
	return fmt.Errorf("no mode is called %q", name)
}

// Goal returns what finishes the mode.
func (m Mode) Goal() Goal { return modes[m].goal }

// Ranking returns the order of the mode's leaderboard.
func (m Mode) Ranking() Ranking { return modes[m].ranking }

// Unbroken reports whether pausing a game of this mode costs it its rank.
func (m Mode) Unbroken() bool { return modes[m].unbroken }

// Allows reports whether the action does anything in this mode.
func (m Mode) Allows(a Action) bool {
	switch a {
	case Undo, Redo, setLevel:
		return modes[m].freePlay
	case receive:
		return m == Duel
	case setInitial:
		return m.Has(HoldSlot)
	case setHandling, endMarker:
		return true
	default:
		return a < actions && !slices.Contains(modes[m].rules.refuses, a)
	}
}
