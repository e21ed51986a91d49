package game

import (
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestInitialHoldAndRotation(t *testing.T) {
	for name, test := range map[string]struct {
		rules      Rules
		initial    Initial
		script     string
		kind, held Kind
		turn       Turn
	}{
		"a turn":                     {League, Initial{Turn: Anticlockwise}, "drop", J, Empty, Anticlockwise},
		"a hold":                     {League, Initial{Hold: true}, "drop", L, J, 0},
		"hold first, and then turn":  {League, Initial{Hold: true, Turn: Half}, "drop", L, J, Half},
		"a piece that comes by hold": {League, Initial{Turn: Clockwise}, "hold", J, T, Clockwise},
		"not the piece in play":      {League, Initial{Hold: true, Turn: Half}, "", T, Empty, 0},
		"not after a pause":          {League, Initial{Hold: true, Turn: Half}, "pause drop", J, Empty, 0},
		"not under Guideline":        {Guideline, Initial{Hold: true, Turn: Half}, "drop", J, Empty, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := New(Setup{Mode: Duel, Rules: test.rules, Queue: "TJL"})
			s.SetInitial(0, test.initial)
			play(s, test.script)
			expect.Equal(t, "piece and hold", [...]Kind{s.block.Kind, s.held}, [...]Kind{test.kind, test.held})
			expect.Equal(t, "turn", s.block.Turn, test.turn)
			expect.Equal(t, "replayed", replayed(t, s.Recording()).Snapshot(), s.Snapshot())
		})
	}
}
