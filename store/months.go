package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// MonthBest is the figures of a player's best ranked game of one mode in one UTC month.
type MonthBest struct {
	Mode  game.Mode     `cbor:"1,keyasint,omitempty"`
	Month int           `cbor:"2,keyasint"` // twelve for each year, and 0 more for January
	Score int           `cbor:"3,keyasint,omitempty"`
	Time  time.Duration `cbor:"4,keyasint,omitempty"`
}

// Valid reports whether a game can have had these figures.
func (b MonthBest) Valid() bool {
	const endOfCalendar = 12 * 10_000
	return b.Mode.Valid() && b.Month >= 0 && b.Month < endOfCalendar && b.Score >= 0 && b.Time >= 0
}

func (b MonthBest) beats(other MonthBest) bool {
	return game.Result{Mode: b.Mode, Score: b.Score, Time: b.Time}.Beats(game.Result{Score: other.Score, Time: other.Time})
}

func monthBestOf(g Game) MonthBest {
	year, month, _ := g.At.UTC().Date()
	return MonthBest{Mode: g.Mode, Month: 12*year + int(month-time.January), Score: g.Score, Time: g.Time}
}

// withGames returns monthly bests that take some more games into account.
func withGames(bests []MonthBest, games ...entry) []MonthBest {
	var more []MonthBest
	for _, e := range games {
		if e.Ranked() && e.Mode != game.Duel {
			more = append(more, monthBestOf(e.Game))
		}
	}
	return mergeMonths(bests, more)
}

// mergeMonths returns the best of each mode's latest months, by mode and oldest first.
func mergeMonths(a, b []MonthBest) []MonthBest {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(x, y MonthBest) int { return cmp.Or(cmp.Compare(x.Mode, y.Mode), cmp.Compare(x.Month, y.Month)) })
	var merged []MonthBest
	for _, next := range all {
		switch n := len(merged); {
		case n > 0 && merged[n-1].Mode == next.Mode && merged[n-1].Month == next.Month:
			if next.beats(merged[n-1]) {
				merged[n-1] = next
			}
		case n >= maxMonths && merged[n-maxMonths].Mode == next.Mode:
			merged = append(slices.Delete(merged, n-maxMonths, n-maxMonths+1), next)
		default:
			merged = append(merged, next)
		}
	}
	return merged
}

// dropMonthOf drops the figure of a game that is being removed or unranked. The
// history must be loaded, so that storing finds the month's next best game.
func (r *record) dropMonthOf(g Game) {
	r.PastMonths = slices.DeleteFunc(r.PastMonths, func(past MonthBest) bool { return past == monthBestOf(g) })
}

// dropMonthsAboveBest follows the loss of a ranked game. A game that an earlier
// format deleted cannot be removed or unranked by itself, so its figure goes
// once no stored game is as good.
func (r *record) dropMonthsAboveBest() {
	standings := r.standings()
	r.PastMonths = slices.DeleteFunc(r.PastMonths, func(past MonthBest) bool {
		best, found := standings[allTime(past.Mode)]
		return !found || past.beats(monthBestOf(best))
	})
}

// noteZenLines keeps the length of the longest Zen game, which outlives the game.
func (r *record) noteZenLines() {
	for e := range r.entries() {
		if e.Mode == game.Zen {
			r.ZenLines = max(r.ZenLines, e.Lines)
		}
	}
}
