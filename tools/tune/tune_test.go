package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestEvolutionClimbsAndRepeats(t *testing.T) {
	const peak = -400
	climb := func(seed uint64) bot.Weights {
		e := newEvolution(bot.Weights{Attack: 200, Holes: -200}, 0.25, seed)
		for range 30 {
			e.step(8, func(w bot.Weights, seed uint64) float64 {
				if seed < firstSeed {
					t.Errorf("played seed %d, which is kept for reports", seed)
				}
				return -math.Abs(float64(w.Holes - peak))
			})
		}
		return e.weights(nil, 0)
	}
	w := climb(1)
	if math.Abs(float64(w.Holes-peak)) > 40 || w.Attack != 200 {
		t.Errorf("Holes is %d and Attack %d", w.Holes, w.Attack)
	}
	expect.Equal(t, "the same seed again", climb(1), w)
}

func TestFitnessPrefersWeightsThatMindHoles(t *testing.T) {
	const breadth = 2
	careless := bot.Tuned()
	careless.Holes, careless.HoledRows = 100, 0
	if tuned, other := fitness(bot.Tuned(), breadth, 1), fitness(careless, breadth, 1); tuned <= other+0.2 {
		t.Errorf("the tuned weights get %.2f, and careless ones %.2f", tuned, other)
	}
}

func TestWritesTheWeightsAsTheyAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tuned.go")
	expect.NoError(t, write(path, bot.Tuned()))
	written, err := os.ReadFile(path)
	expect.NoError(t, err)
	kept, err := os.ReadFile("../../internal/bot/tuned.go")
	expect.NoError(t, err)
	expect.Equal(t, "the file", string(written), string(kept))
}
