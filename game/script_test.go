package game

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// staged returns a game with the given stack, drawn top row first, and piece.
func staged(mode Mode, board string, kind Kind) *Stage {
	s := New(Setup{Mode: mode, Seed: 1})
	s.field = Field{}
	rows := strings.Fields(board)
	for i, row := range rows {
		for x, cell := range row {
			if cell != '.' {
				s.field.fill(x, len(rows)-1-i, J)
			}
		}
	}
	if mode == Classic {
		s.enter(Block{Kind: kind, Y: classicRows})
	} else {
		s.enter(Spawn(kind))
	}
	return s
}

var scriptKeys = map[string]Action{
	"left": Left, "right": Right, "wall-left": WallLeft, "wall-right": WallRight,
	"cw": TurnClockwise, "ccw": TurnAnticlockwise, "180": TurnHalf,
	"down": SoftDrop, "floor": Floor, "drop": HardDrop, "hold": Hold, "undo": Undo, "redo": Redo,
	"+left": PressLeft, "+right": PressRight, "+down": PressDown,
	"-left": ReleaseLeft, "-right": ReleaseRight, "-down": ReleaseDown,
	"++left": ChargeLeft, "++right": ChargeRight,
	"pause": Pause, "stop": Stop,
}

// play runs a script of keys and waits, such as "+left 200ms -left drop".
func play(s *Stage, script string) {
	for word := range strings.FieldsSeq(script) {
		if action, ok := scriptKeys[word]; ok {
			s.Do(s.now, action)
			continue
		}
		wait, err := time.ParseDuration(word)
		if err != nil {
			panic(err)
		}
		s.Advance(s.now + wait)
	}
}

func wantBoard(t *testing.T, s *Stage, want string) {
	t.Helper()
	if got := s.Board(); !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("board:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(strings.Fields(want), "\n"))
	}
}
