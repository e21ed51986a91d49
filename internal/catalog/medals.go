package catalog

import (
	"fmt"
	"strconv"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// Medal is how far a player has got in a mode. It follows from their records, and is not stored.
type Medal uint8

// The medals, from the easiest.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
	Platinum
)

func (m Medal) String() string { return [...]string{"none", "bronze", "silver", "gold", "platinum"}[m] }

// MarshalText returns the medal's name.
func (m Medal) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// thresholds has what each medal takes, from Bronze: seconds in a mode that is
// ranked by time, lines in Zen, rated wins in Duel, and otherwise points.
// docs/modes.md says how they were chosen. Raising one takes medals away.
var thresholds = map[game.Mode][Platinum]int{
	game.Marathon:  {10_000, 100_000, 300_000, 500_000},
	game.Sprint:    {300, 120, 60, 30},
	game.Ultra:     {2500, 10_000, 25_000, 60_000},
	game.Dig:       {300, 105, 40, 15},
	game.Daily:     {2500, 10_000, 25_000, 60_000},
	game.Classic:   {100, 400, 1500, 5000},
	game.NES:       {5000, 50_000, 250_000, 600_000},
	game.Sprint20:  {150, 60, 30, 15},
	game.Sprint100: {750, 300, 150, 80},
	game.Zen:       {20, 150, 1000, 5000},
	game.Duel:      {1, 10, 100, 500},
}

// MedalModes lists the modes that have medals.
func MedalModes() []game.Mode { return append(SoloModes(), game.Duel) }

// highest returns the best medal of a mode whose threshold is met.
func highest(mode game.Mode, met func(threshold int) bool) (medal Medal) {
	for medal < Platinum && met(thresholds[mode][medal]) {
		medal++
	}
	return medal
}

// MedalFor returns the medal that one solo game is worth.
func MedalFor(r game.Result) Medal {
	switch {
	case r.Mode == game.Zen:
		return highest(r.Mode, func(lines int) bool { return r.Lines >= lines })
	case !r.Ranked() || r.Mode == game.Duel:
		return NoMedal
	case r.Mode.Ranking() == game.ByTime:
		// A time is shown to the millisecond, and counts as it is shown.
		shown := r.Time.Truncate(time.Millisecond)
		return highest(r.Mode, func(seconds int) bool { return shown <= time.Duration(seconds)*time.Second })
	default:
		return highest(r.Mode, func(score int) bool { return r.Score >= score })
	}
}

// MedalOf returns the best medal that a player holds in a mode.
func MedalOf(p *store.Player, mode game.Mode) Medal {
	switch best, found := p.Best[mode]; {
	case mode == game.Duel:
		return highest(mode, func(wins int) bool { return p.Wins >= wins })
	case mode == game.Zen:
		return MedalFor(game.Result{Mode: mode, Lines: p.ZenLines})
	case found:
		return MedalFor(best.Result)
	default:
		return NoMedal
	}
}

// Threshold writes the figure that a medal takes in a mode.
func (m Medal) Threshold(mode game.Mode) string {
	n := thresholds[mode][m-Bronze]
	if mode.Ranking() == game.ByTime {
		return fmt.Sprintf("%d:%02d", n/60, n%60)
	}
	return strconv.Itoa(n)
}

// MedalUnit says what a mode's thresholds count, unless that is its time or score.
func MedalUnit(mode game.Mode) string {
	switch mode {
	case game.Zen:
		return "lines in one game"
	case game.Duel:
		return "rated wins"
	default:
		return ""
	}
}

// Target names a medal with what it takes, as in "gold at 1:00".
func (m Medal) Target(mode game.Mode) string {
	target := m.String() + " at " + m.Threshold(mode)
	switch {
	case mode == game.Zen:
		return target + " lines"
	case mode == game.Duel && m == Bronze:
		return target + " rated win"
	case mode == game.Duel:
		return target + " rated wins"
	default:
		return target
	}
}
