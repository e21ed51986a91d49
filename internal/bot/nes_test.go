package bot

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestPlaysByNESRules(t *testing.T) {
	play := func(level Level) (score, tetrises int) {
		for seed := range uint64(3) {
			s := game.New(game.Setup{Mode: game.NES, Level: 15, Seed: seed})
			New(level, seed).Play(s, 2*time.Minute)
			score, tetrises = score+s.Stats().Score, tetrises+s.Stats().Clears[4]
		}
		return score, tetrises
	}
	weak, _ := play(2)
	if strong, tetrises := play(5); strong < 2*weak || tetrises < 12 {
		t.Errorf("level 5 scored %d with %d tetrises, and level 2 scored %d", strong, tetrises, weak)
	}
}

func TestAnNESGameDoesNotDependOnWhenPlayIsCalled(t *testing.T) {
	play := func(step time.Duration) game.Snapshot {
		s, b := game.New(game.Setup{Mode: game.NES, Level: 18, Seed: 1}), New(4, 1)
		for now := time.Duration(0); now <= 30*time.Second; now += step {
			b.Play(s, now)
		}
		return s.Snapshot()
	}
	expect.Equal(t, "the game", play(50*time.Millisecond), play(10*time.Second))
}

func TestPlayReturnsInEveryMode(t *testing.T) {
	for _, mode := range game.Modes() {
		s := game.New(game.Setup{Mode: mode, Seed: 1})
		if next := New(2, 1).Play(s, 20*time.Second); next <= 20*time.Second {
			t.Errorf("in %v it asks to be called at %v", mode, next)
		}
	}
}
