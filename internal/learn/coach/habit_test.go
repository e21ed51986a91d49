package coach

import (
	"slices"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestASummaryHasTheThreeCostliestHabits(t *testing.T) {
	var texts []string
	for _, tally := range (Counts{CoveredWell: 6, Holes: 1, NoHold: 100, WastedKeys: 30, BrokenChain: 2, "unknown": 99}).Summary() {
		texts = append(texts, tally.Text())
	}
	expect.Equal(t, "the summary", texts, []string{"You covered your well 6 times.", "You never used hold in 100 pieces.", "You wasted key presses on 30 pieces."})
}

func TestEveryHabitHasALesson(t *testing.T) {
	for h := range habits {
		if l := lesson.Find(h.Lesson()); l == nil || l.Name != h.Lesson() {
			t.Errorf("%s has no lesson", h)
		}
	}
}

func TestHoldIsMissedOnlyIfItWasNeverUsed(t *testing.T) {
	const spread, short = ", .  , .  , .  , ", ", . "
	for keys, want := range map[string]int{spread: 10, "c" + spread: 0, short: 0} {
		review := reviewOf(t, played(game.Setup{Mode: game.Sprint}, typed(keys)...).Recording())
		expect.Equal(t, keys, review.Counts[NoHold], want)
	}
}

func TestCoveringAWellIsItsOwnHabit(t *testing.T) {
	review := reviewOf(t, onBoard(t, game.Ultra, "#########./#########./#########.", "OTSZJL", game.WallRight, game.HardDrop).Recording())
	expect.Equal(t, "the habits", review.Counts, Counts{CoveredWell: 1})
}

func TestMomentsComeFromWhereTheGameWentWrong(t *testing.T) {
	for seed := range 3 * *games {
		// The first 30 pieces have one misdrop in five, and the rest are dropped where they appear.
		s := playGame(game.Setup{Mode: game.Marathon, Seed: seed}, 4, func(view *game.Snapshot) []game.Action {
			switch {
			case view.Pieces >= 30:
				return []game.Action{game.HardDrop}
			case view.Pieces%5 == 4:
				return []game.Action{game.TurnClockwise, game.HardDrop}
			}
			return nil
		})
		expect.Equal(t, "the end", s.Snapshot().End, game.ToppedOut)
		mistakes, late, alike := reviewOf(t, s.Recording()).Mistakes, 0, map[Habit]int{}
		for _, m := range mistakes {
			if alike[m.Habit.group()]++; m.Before.Field.Top() >= 16 {
				late++
			}
			if alike[m.Habit.group()] > maxAlike {
				t.Errorf("seed %d: %d moments show the habit %s", seed, alike[m.Habit.group()], m.Habit)
			}
		}
		if early := slices.ContainsFunc(mistakes[:3], func(m Mistake) bool { return m.Piece <= 30 }); late > 1 || !early {
			t.Errorf("seed %d: %d moments are from the lost end; one of the first three is early: %v", seed, late, early)
		}
	}
}
