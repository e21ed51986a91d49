//go:build !race

package ui

import (
	"testing"

	"github.com/sshtris/sshtris/game"
)

// The race detector makes pools drop their items, which allocates.
func TestAMoveAllocatesNothing(t *testing.T) {
	d := newDesk(t)
	d.Play(game.Setup{Mode: game.Marathon})
	allocations := testing.AllocsPerRun(50, func() {
		for _, move := range moves {
			if d.send(move) == 0 {
				t.Error("a move drew nothing")
			}
		}
	})
	if allocations > 0 {
		t.Errorf("two moves made %v allocations", allocations)
	}
}
