// Package trend keeps the habits that the coach found in a player's recent games,
// and says which cost the most and whether they are improving.
package trend

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/sshtris/sshtris/internal/learn/coach"
)

// MaxGames is how many games are kept.
const MaxGames = 10

// A Game is what is kept of one review.
type Game struct {
	ID     uint64       `json:"game"`
	Pieces int          `json:"pieces"`
	Habits coach.Counts `json:"habits"`
}

// A Log is the games in a player's progress, each in a setting of its own. An unused slot is zero.
type Log [MaxGames]Game

func setting(slot int) string { return fmt.Sprint("progress.review.", slot) }

// Load reads a Log from a player's settings. A value that cannot be read is an unused slot.
func Load(progress func(name string) string) (l Log) {
	for slot := range l {
		if json.Unmarshal([]byte(progress(setting(slot))), &l[slot]) != nil {
			l[slot] = Game{}
		}
	}
	return l
}

// Find returns a game, if it has been reviewed.
func (l *Log) Find(id uint64) (Game, bool) {
	if slot := slices.IndexFunc(l[:], func(g Game) bool { return g.ID == id }); slot >= 0 {
		return l[slot], true
	}
	return Game{}, false
}

// Add returns the setting that stores a game, in place of one that is no longer
// recent. The game must be one of at most MaxGames recent ones.
func (l *Log) Add(g Game, recent []uint64) (name, value string) {
	slot := max(slices.IndexFunc(l[:], func(old Game) bool { return !slices.Contains(recent, old.ID) }), 0)
	text, _ := json.Marshal(g) // Numbers and strings always encode.
	return setting(slot), string(text)
}

// Direction is how a habit has changed.
type Direction uint8

// The directions.
const (
	Unknown Direction = iota // there is only one game
	Steady
	Improving
	Worsening
)

// A Trend is one habit over several games.
type Trend struct {
	coach.Tally
	// Earlier and Later are its rates per 100 pieces, in the older and the newer half of
	// the games.
	Earlier, Later float64
	Direction      Direction
}

// Of returns the costliest habits of some games, which are given newest first.
func Of(games []Game) (trends []Trend) {
	total := coach.Counts{}
	for _, g := range games {
		for habit, count := range g.Habits {
			total[habit] += count
		}
	}
	half := (len(games) + 1) / 2
	for _, tally := range total.Summary() {
		earlier, later := sampleOf(games[half:], tally.Habit), sampleOf(games[:half], tally.Habit)
		trends = append(trends, Trend{tally, earlier.rate(), later.rate(), direction(earlier, later)})
	}
	return trends
}

// A sample is how often a habit showed in some pieces.
type sample struct{ count, pieces float64 }

func sampleOf(games []Game, habit coach.Habit) (s sample) {
	for _, g := range games {
		s.count, s.pieces = s.count+float64(g.Habits[habit]), s.pieces+float64(g.Pieces)
	}
	return s
}

func (s sample) rate() float64 { return 100 * s.count / max(s.pieces, 1) }

// direction reports a change only if it is too large to be luck. If the habit had not
// changed, its count would be split between the two samples in proportion to their
// pieces, with a binomial spread.
func direction(earlier, later sample) Direction {
	if earlier.pieces <= 0 || later.pieces <= 0 {
		return Unknown
	}
	const deviations = 1.5
	count, share := earlier.count+later.count, later.pieces/(earlier.pieces+later.pieces)
	switch excess, luck := later.count-count*share, deviations*math.Sqrt(count*share*(1-share)); {
	case excess < -luck:
		return Improving
	case excess > luck:
		return Worsening
	default:
		return Steady
	}
}
