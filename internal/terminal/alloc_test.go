// The race detector makes sync.Pool drop items at random.
//go:build !race

package terminal

import (
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
)

func TestKeyToBytesAllocatesNothing(t *testing.T) {
	move, c := mover(shapes["T"]), NewCanvas(80, 24)
	d := decoder{emit: func(tea.Msg) {}}
	keys := []byte("x \x1b[D\x1bOC\x1b[1;1:3D")
	if n := testing.AllocsPerRun(200, func() {
		d.feed(keys, time.Time{})
		c.text(0, 1, "←→ move 世", piecePen)
		move()
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
