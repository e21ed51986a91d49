package game

import (
	"slices"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPlacementThatNeededTheSoftDropIsNoFault(t *testing.T) {
	for name, c := range map[string]struct {
		board string
		kind  Kind
		keys  string
	}{
		"a tuck": {"##........ .......... ..........", O, "floor left left left left drop"},
		"a mini": {"#########.", T, "right right right right floor ccw drop"},
	} {
		s := staged(Ultra, c.board, c.kind)
		play(s, c.keys)
		expect.Equal(t, name, s.stats.Faults, 0)
	}
}

func TestFinesseAsksOnlyForKeysThatWorkAtThatSpeed(t *testing.T) {
	// A fast T lands in the dip, and the wall key cannot lift it out.
	const dip = "###...####"
	to := Block{Kind: T}
	for level, want := range map[int]bool{1: true, MaxLevel: false} {
		s := staged(Marathon, dip, T)
		s.level = level
		view := s.Snapshot()
		_, works := view.FewestKeys(view.Field.Drop(to.moved(0, 10)), false)
		expect.Equal(t, "the wall key works", works, want)
	}
	s := staged(Marathon, "", T)
	s.level = MaxLevel
	play(s, "50ms left right left drop")
	expect.Equal(t, "faults on a flat floor", s.stats.Faults, 1)
}

func TestAnOldRecordingKeepsItsCountOfFaults(t *testing.T) {
	s := New(Setup{Mode: Zen})
	play(s, "left right left down drop left right drop")
	expect.Equal(t, "faults now", replayed(t, s.Recording()).stats.Faults, 2)

	old := slices.Clone(s.Recording())
	old[2] &^= flagFinesse
	resumed := replayed(t, withChecksum(old[:len(old)-4]))
	expect.Equal(t, "faults as they were counted", resumed.stats.Faults, 1)
	wantSameGame(t, replayed(t, resumed.Recording()), resumed)
}
