package bot

import (
	"flag"
	"fmt"
	"math/bits"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var figures = flag.Bool("figures", false, "play as many games as the figures in docs/bots.md come from")

// lastSimple is the strongest level that does not plan, and so is cheap to test at length.
const lastSimple Level = 5

// tick is how often a royale calls its bots.
const tick = 200 * time.Millisecond

// alone plays a game until it is over or some pieces have locked.
func alone(level Level, setup game.Setup, pieces int) *game.Stage {
	s, b := game.New(setup), New(level, setup.Seed)
	for now := time.Duration(0); !s.Over() && s.Stats().Pieces < pieces; {
		now = b.Play(s, now)
	}
	return s
}

// emptied reports whether a Zen game has topped out, which loses it cells.
func emptied(s *game.Stage) bool {
	view := s.Snapshot()
	cells := game.Width * view.Lines
	for y := range game.Height {
		cells += bits.OnesCount16(view.Field.Row(y))
	}
	return cells != 4*view.Pieces
}

// duel plays two bots against each other, and returns their finished games.
func duel(levels [2]Level, rules game.Rules, seed uint64) (stages [2]*game.Stage) {
	var bots [2]*Bot
	var delivered [2]int
	for i, level := range levels {
		stages[i], bots[i] = game.New(game.Setup{Mode: game.Duel, Rules: rules, Seed: seed}), New(level, 2*seed+uint64(i))
	}
	for now := tick; !stages[0].Over() && !stages[1].Over(); now += tick {
		for i, b := range bots {
			b.Play(stages[i], now)
		}
		for i, s := range stages {
			sent := s.Stats().Sent
			stages[1-i].Receive(now, sent-delivered[i])
			delivered[i] = sent
		}
	}
	return stages
}

// few returns how many games or pieces to play: all of them only with -figures.
func few(usual, all int) int {
	switch {
	case *figures:
		return all
	case testing.Short():
		return max(usual/4, 1)
	default:
		return usual
	}
}

// sample returns how many boards to check: all of them, or a tenth
// under -short.
func sample(all uint64) uint64 {
	if testing.Short() {
		return all / 10
	}
	return all
}

func TestLevel5SurvivesAndAttacks(t *testing.T) {
	t.Parallel()
	pieces := few(2500, 10_000)
	for _, mode := range []game.Mode{game.Zen, game.Duel} {
		s := alone(lastSimple, game.Setup{Mode: mode, Seed: 1}, pieces)
		view := s.Snapshot()
		rate := float64(view.Sent) / float64(view.Pieces)
		t.Logf("%v: %d pieces, ending at gravity %d; %.3f rows sent a piece", mode, view.Pieces, view.Level, rate)
		if s.Over() || emptied(s) {
			t.Errorf("%v: topped out", mode)
		}
		if rate < 0.35 {
			t.Errorf("%v: want 0.35 rows a piece or more", mode)
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	duels := uint64(max(few(10, 100), 10))
	for level := MinLevel + 1; level <= lastSimple; level++ {
		t.Run(fmt.Sprint(level), func(t *testing.T) {
			t.Parallel()
			var wins uint64
			var length time.Duration
			for seed := range duels {
				stages := duel([2]Level{level, level - 1}, game.Guideline, seed)
				if !stages[0].Over() {
					wins++
				}
				length += stages[1].Now()
			}
			t.Logf("won %d of %d duels, of %v on average", wins, duels, (length / time.Duration(duels)).Round(time.Second))
			if wins*100 < duels*90 {
				t.Error("want 90% or more")
			}
		})
	}
}

func TestEveryLevelAttacks(t *testing.T) {
	t.Parallel()
	const minutes = 2
	weaker := 0.0
	for level := MinLevel; level <= lastSimple; level++ {
		sent, games := 0, uint64(few(8, 20))
		for seed := range games {
			s := game.New(game.Setup{Mode: game.Duel, Seed: seed})
			New(level, seed).Play(s, minutes*time.Minute)
			sent += s.Stats().Sent
		}
		rate := float64(sent) / float64(minutes*games)
		t.Logf("level %d: %.1f rows sent a minute", level, rate)
		if rate <= weaker {
			t.Errorf("level %d: want more than %.1f", level, weaker)
		}
		weaker = rate
	}
}

func TestLowestLevelLastsAWhileButLosesToABeginner(t *testing.T) {
	t.Parallel()
	// lives returns how long each game lasted, shortest first.
	lives := func(rowsPerMinute int) (lengths []time.Duration) {
		const every = 10 * time.Second
		for seed := range uint64(few(40, 100)) {
			s, b := game.New(game.Setup{Mode: game.Duel, Seed: seed}), New(MinLevel, seed)
			for now := every; !s.Over() && now <= time.Hour; now += every {
				b.Play(s, now)
				s.Receive(now, rowsPerMinute/int(time.Minute/every))
			}
			lengths = append(lengths, s.Now().Round(time.Second))
		}
		slices.Sort(lengths)
		t.Logf("under %d rows a minute: shortest game %v, median %v", rowsPerMinute, lengths[0], lengths[len(lengths)/2])
		return lengths
	}
	if lives(0)[0] < 90*time.Second {
		t.Error("want every game to last 90 s when left alone")
	}
	if lengths := lives(6); lengths[len(lengths)/2] > 3*time.Minute {
		t.Error("want 6 rows a minute to stop it in 3 minutes")
	}
}
