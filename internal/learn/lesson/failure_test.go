package lesson

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// follow plays some keys, and lets the attempt's search finish after each piece.
func follow(stage *game.Stage, attempt *Attempt, keys ...game.Action) {
	for _, key := range keys {
		stage.Do(0, key)
		for attempt.Follow(new(stage.Snapshot())); attempt.Searching(); {
			attempt.Search()
		}
	}
}

func TestAFailureIsExplainedAsSoonAsItIsCertain(t *testing.T) {
	const drop, left, right, turn = game.HardDrop, game.Left, game.Right, game.TurnClockwise
	for _, c := range []struct {
		lesson string
		keys   []game.Action
		want   string
	}{
		{"move", []game.Action{drop}, "The last piece missed the gap. You can no longer clear 2 lines."},
		{"t-spin-double", []game.Action{right, right, game.TurnAnticlockwise, right, drop}, "You dropped it; the last move must be a turn."},
		{"s-spin", []game.Action{right, right, drop}, "the last move must be a turn"},
		// Each of the rest has pieces left.
		{"tuck", []game.Action{drop}, "slide it under the roof"},
		{"walls", []game.Action{drop}, "The pieces left do not fit"},
		{"no-holes", []game.Action{drop}, "That piece covered a gap."},
		{"well", []game.Action{game.WallRight, drop}, "covered a gap"},
		{"finesse", []game.Action{left, right, left, left, left, drop}, "more presses than it needed"},
		{"slot", []game.Action{game.WallLeft, drop}, "before its slot was ready"},
		{"four-wide", []game.Action{game.WallLeft, drop}, "every piece clears a line"},
		{"back-to-back", []game.Action{drop}, "two quads or spins in a row"},
		{"perfect-box", []game.Action{game.WallLeft, drop}, "sticks out"},
		{"dt-base", []game.Action{turn, game.WallLeft, drop}, "outside the shape"},
	} {
		l := Find(c.lesson)
		attempt := l.Attempt()
		if follow(l.Start.Start(), attempt, c.keys...); !attempt.Failed() {
			t.Errorf("%s has not failed", c.lesson)
			continue
		}
		expect.Contains(t, attempt.Failure().Why, c.want)
		attempt.Follow(new(l.Start.Start().Snapshot()))
		expect.Equal(t, "failed, once it is taken back", attempt.Failed(), false)
	}
}

func TestAnotherWayToPassIsNoFailure(t *testing.T) {
	l := Find("walls")
	stage, attempt := l.Start.Start(), l.Attempt()
	follow(stage, attempt, game.WallRight, game.HardDrop)
	expect.Equal(t, "failed", attempt.Failed(), false)
	follow(stage, attempt, game.WallLeft, game.HardDrop)
	expect.Equal(t, "passed", attempt.Passed(), true)
}

// The attempt plays on its own model of the game, so that is compared with the real one.
func TestEveryAttemptEndsPassedOrExplained(t *testing.T) {
	expect.Slow(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range All() {
		for range 12 {
			stage, attempt, failed := l.Start.Start(), l.Attempt(), false
			for !stage.Over() && !attempt.Passed() {
				view := stage.Snapshot()
				move, onTrack := attempt.Next(&view)
				if all := bot.Placements(&view); !onTrack || random.IntN(3) == 0 {
					move = all[random.IntN(len(all))]
				}
				for _, key := range bot.Keys(&view, move) {
					stage.Do(0, key)
				}
				view = stage.Snapshot()
				attempt.Follow(&view)
				attempt.Search()
				s := attempt.now()
				expect.Equal(t, l.Name, []any{s.stack, s.lines, s.chain}, []any{stack.Of(&view.Field), view.Lines, view.Chain})
				if failed = failed || attempt.Failed(); attempt.Failed() && len(attempt.Failure().Brief) > 40 {
					t.Errorf("%q does not fit the smallest window", attempt.Failure().Brief)
				}
			}
			if attempt.Passed() == failed {
				t.Errorf("%s ends with passed and failed both %v, after %v", l.Name, failed, attempt.moves)
			}
		}
	}
}

func TestAnOpenerIsDealtOnlyOnBagsThatBuildIt(t *testing.T) {
	expect.Slow(t)
	for _, o := range Openers {
		random, queues, mirrors := rand.New(rand.NewPCG(1, 2)), map[game.Queue]bool{}, 0
		const deals = 12
		for range deals {
			l := o.Deal(random)
			solution, err := l.Solution()
			expect.NoError(t, err)
			stage := l.Start.Start()
			for _, key := range slices.Concat(solution...) {
				stage.Do(0, key)
			}
			stats := stage.Stats()
			got := map[string]bool{
				"tki":       stats.Spins == 1 && stats.Lines == 2,
				"pc-opener": stats.Perfects == 1,
				"dt-cannon": stats.Clears[2] == 1 && stats.Clears[3] == 1 && stats.BackToBacks == 1,
			}
			if !got[o.Name] || play(l, solution) != len(solution) {
				t.Errorf("%s on %s ends with %+v", o.Name, l.Start.Queue, stats)
			}
			expect.Equal(t, "the first bag", string(slices.Sorted(slices.Values([]byte(l.Start.Queue[:7])))), "IJLOSTZ")
			queues[l.Start.Queue] = true
			if strings.Contains(string(l.Text), "mirror") {
				mirrors++
			}
		}
		if len(queues) < deals-1 || mirrors == 0 || mirrors == deals {
			t.Errorf("%s was dealt on %d queues, %d of them mirrored", o.Name, len(queues), mirrors)
		}
	}
}

func TestHelpFadesWithSkill(t *testing.T) {
	var help []Help
	for skill := ParseSkill("nonsense"); len(help) < 9; skill = ParseSkill(skill.Plus(1).String()) {
		help = append(help, skill.Help())
	}
	expect.Equal(t, "help", help, []Help{MarksAndKeys, MarksAndKeys, Marks, Marks, LateMarks, LateMarks, NoHelp, NoHelp, NoHelp})
}

func BenchmarkDeal(b *testing.B) {
	for _, o := range Openers {
		b.Run(o.Name, func(b *testing.B) {
			for random := rand.New(rand.NewPCG(1, 2)); b.Loop(); {
				o.Deal(random)
			}
		})
	}
}
