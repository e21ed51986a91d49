package drill

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestTargetsKeepTheirNumbers(t *testing.T) {
	expect.Equal(t, "targets", len(blocks()), Count)
	for target, want := range map[Target][4][2]int{
		0:   {{0, 0}, {1, 0}, {2, 0}, {3, 0}},
		16:  {{9, 0}, {9, 1}, {9, 2}, {9, 3}},
		17:  {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
		26:  {{0, 0}, {1, 0}, {2, 0}, {1, 1}},
		161: {{9, 0}, {9, 1}, {8, 2}, {9, 2}},
	} {
		var cells [][2]int
		for x, y := range target.Block().Cells() {
			cells = append(cells, [2]int{x, y})
		}
		expect.Equal(t, "cells", cells, want[:])
	}
	expect.Equal(t, "the last piece", Target(Count-1).Block().Kind, game.L)
}

func TestTheDrillReturnsToWhatIsMissedMost(t *testing.T) {
	const often, once, never = 5, 50, 100
	var m Misses
	for range 4 {
		m.Note(often, false)
	}
	m.Note(once, false)
	m = ParseMisses(m.String())
	expect.Equal(t, "weak spots", m.Weak(), 2)

	var drawn [Count]int
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		drawn[m.Draw(random, nil)]++
	}
	if drawn[often] < 2*drawn[once] || drawn[once] < 10*drawn[never] || slices.Min(drawn[:]) == 0 {
		t.Errorf("the targets came so many times each: %v", drawn)
	}
	for range 100 {
		expect.Equal(t, "a target came twice at once", m.Draw(random, []Target{often}) == often, false)
	}
	for range maxWeight {
		m.Note(often, true)
		m.Note(once, true)
	}
	expect.Equal(t, "after clean tries", m, Misses{})
}

func TestStoredMissesThatAreDamaged(t *testing.T) {
	expect.Equal(t, "misses", ParseMisses("3x\x00/:9"), Misses{3, 0, 0, 0, 0, 9})
}
