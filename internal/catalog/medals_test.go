package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/store"
)

func TestEveryModeHasFourMedalsEachHarderThanTheLast(t *testing.T) {
	for _, mode := range game.Modes() {
		steps := thresholds[mode]
		if mode.Ranking() == game.ByTime {
			slices.Reverse(steps[:])
		}
		if steps[0] <= 0 || !slices.IsSorted(steps[:]) || len(slices.Compact(steps[:])) != len(steps) || !slices.Contains(MedalModes(), mode) {
			t.Errorf("%s has %v", mode, thresholds[mode])
		}
	}
}

func TestAMedalIsWonAtItsFigureAsItIsShown(t *testing.T) {
	for result, want := range map[game.Result]Medal{
		{Mode: game.Sprint, Time: time.Minute + time.Millisecond - 1}:       Gold,
		{Mode: game.Sprint, Time: time.Minute + time.Millisecond}:           Silver,
		{Mode: game.Sprint, Time: time.Second, Reason: game.Unfinished}:     NoMedal,
		{Mode: game.Ultra, Score: 2499}:                                     NoMedal,
		{Mode: game.Ultra, Score: 2500}:                                     Bronze,
		{Mode: game.Ultra, Score: 1_000_000}:                                Platinum,
		{Mode: game.Ultra, Score: 1_000_000, Reason: game.HeldForReview}:    NoMedal,
		{Mode: game.Zen, Score: 1, Lines: 150, Reason: game.UnrankedMode}:   Silver,
		{Mode: game.Duel, Score: 1_000_000, Lines: 150, End: game.Finished}: NoMedal,
	} {
		expect.Equal(t, fmt.Sprint(result), MedalFor(result), want)
	}
	p := &store.Player{Wins: 10, ZenLines: 20}
	expect.Equal(t, "held", []Medal{MedalOf(p, game.Duel), MedalOf(p, game.Zen), MedalOf(p, game.Sprint)}, []Medal{Silver, Bronze, NoMedal})
}

// BenchmarkMedals prints each bot's median game, against which the medals are set.
func BenchmarkMedals(b *testing.B) {
	const seeds, strongest = 21, 5 // The levels above take minutes.
	for b.Loop() {
		for level := bot.MinLevel; level <= strongest; level++ {
			row := fmt.Sprintf("| %d | %v |", level, level.Pace())
			for _, mode := range []game.Mode{game.Marathon, game.Sprint, game.Ultra, game.Dig} {
				results := make([]game.Result, seeds)
				for seed := range uint64(seeds) {
					stage, player := game.New(game.Setup{Mode: mode, Seed: seed}), bot.New(level, seed)
					for now := time.Duration(0); !stage.Over(); {
						now = player.Play(stage, now)
					}
					results[seed] = stage.Result()
				}
				slices.SortFunc(results, func(x, y game.Result) int {
					if mode.Ranking() == game.ByTime {
						return cmp.Or(cmp.Compare(x.Reason, y.Reason), cmp.Compare(x.Time, y.Time))
					}
					return cmp.Compare(x.Score, y.Score)
				})
				row += fmt.Sprintf(" %s, %s |", Figure(results[seeds/2]), MedalFor(results[seeds/2]))
			}
			b.Log(row)
		}
	}
}
