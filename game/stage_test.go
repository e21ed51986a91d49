package game

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func tower(row string, height int) string { return strings.Repeat(row+"\n", height) }

func TestRules(t *testing.T) {
	tests := []struct {
		name, board string
		mode        Mode
		piece       Kind
		keys, want  string
		score       int
		end         End
	}{
		{
			name: "a T turned into a slot clears two",
			board: `####......
			        ###...####
			        ####.#####`,
			mode: Ultra, piece: T, keys: "cw floor cw drop",
			want: `####......`, score: 1219,
		},
		{
			name:  "Classic does not copy the top row when a line clears beneath it",
			board: tower(".........#", 13) + "..########",
			mode:  Classic, piece: ClassicSquare, keys: "drop",
			want: tower(".........#", 12) + "aa.......#", score: 11,
		},
		{
			name:  "Classic's losing piece scores nothing and clears nothing",
			board: "..########\n" + tower("#########.", 13),
			mode:  Classic, piece: ClassicSquare, keys: "drop",
			want: "..########\n" + tower("#########.", 13), end: ToppedOut,
		},
		{
			name: "Classic's soft drop scores nothing and never locks",
			mode: Classic, piece: ClassicSquare, keys: "floor down down",
		},
		{
			name: "Classic locks at the step of gravity that fails, however the piece moves",
			mode: Classic, piece: ClassicSquare, keys: "floor 499ms right 1ms",
			want: ".aa....... .aa.......", score: 1,
		},
		{
			name: "Classic has no kicks, hold, half turn or turn back",
			mode: Classic, piece: ClassicBar, keys: "wall-left cw hold 180 right ccw drop",
			want: tower(".e........", 4), score: 1,
		},
		{
			name:  "a piece that locks wholly above the well loses",
			board: tower("...#......", 20),
			mode:  Ultra, piece: I, keys: "drop",
			want: "...####...\n" + tower("...#......", 20), end: ToppedOut,
		},
		{
			name:  "a piece that locks above the well but clears a line goes on",
			board: "###....###\n" + tower("...#......", 20),
			mode:  Ultra, piece: I, keys: "drop",
			want: tower("...#......", 20), score: 100,
		},
		{
			name:  "a piece that locks partly above the well goes on",
			board: tower("#.........", 19),
			mode:  Ultra, piece: O, keys: "wall-left drop",
			want: tower("##........", 2) + tower("#.........", 19), score: 2,
		},
		{
			name:  "Classic's step of gravity runs on when a piece leaves a ledge",
			board: "#.........",
			mode:  Classic, piece: ClassicSquare, keys: "floor 400ms right 600ms",
			want: ".aa....... #aa.......", score: 1,
		},
		{
			name:  "a new piece that overlaps the stack loses",
			board: tower("....#.....", 19),
			mode:  Ultra, piece: O, keys: "drop",
			want: tower("....##....", 2) + tower("....#.....", 19), score: 2, end: ToppedOut,
		},
		{
			name:  "Zen empties a full well",
			board: tower("....#.....", 19),
			mode:  Zen, piece: O, keys: "drop", score: 2,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := staged(test.mode, test.board, test.piece)
			play(s, test.keys)
			wantBoard(t, s, test.want)
			expect.Equal(t, "score", s.stats.Score, test.score)
			expect.Equal(t, "end", s.end, test.end)
		})
	}
}

func TestTime(t *testing.T) {
	cut := &Handling{DAS: ms(100), ARR: ms(10), SDF: 20, DASCut: ms(50)}
	slack := &Handling{DAS: ms(100), ARR: ms(30), SDF: 20, TapSlack: ms(40)}
	wiggle := func(n int) string { return strings.Repeat("400ms left 400ms right ", n) }
	tests := []struct {
		name, board, keys string
		handling          *Handling
		x, y, pieces      int // of an O, which spawns at 4, 20
	}{
		{name: "no fall before a second", keys: "999ms", x: 4, y: 20},
		{name: "a row a second", keys: "3s", x: 4, y: 17},
		{name: "no lock before 500 ms", keys: "floor 499ms", x: 4},
		{name: "a lock at 500 ms", keys: "floor 500ms", pieces: 1},
		{name: "a move restarts the lock timer", keys: "floor 400ms left 499ms", x: 3},
		{name: "a refused move does not", keys: "wall-left floor 400ms left 100ms", pieces: 1},
		{name: "14 resets leave the piece free", keys: "floor " + wiggle(7), x: 4},
		{name: "the 15th locks it", keys: "floor " + wiggle(7) + "left", pieces: 1},
		{name: "a slide spends one reset", keys: "floor " + wiggle(6) + "wall-left wall-right", x: 8},
		{name: "a lower row brings the resets back", board: "....######", keys: "floor " + wiggle(6) + "left left down " + "left right " + "left right left", x: 1},
		{name: "leaving the ground clears the timer", board: "....######", keys: "floor 400ms wall-left 900ms", y: 1},
		{name: "hard drop is ignored just after a timed lock", keys: "floor 599ms drop", pieces: 1},
		{name: "but not for longer", keys: "floor 600ms drop", pieces: 2},
		{name: "nor after a hard drop", keys: "drop drop", pieces: 2},
		{name: "a press moves once", keys: "+left 166ms", x: 3, y: 20},
		{name: "and repeats after DAS", keys: "+left 167ms", x: 2, y: 20},
		{name: "every ARR", keys: "+left 200ms", x: 1, y: 20},
		{name: "until its release", keys: "+left 170ms -left 500ms", x: 2, y: 20},
		{name: "or a pause", keys: "+left pause 500ms", x: 3, y: 20},
		{name: "slack lengthens a tap", handling: slack, keys: "+left 139ms -left 500ms", x: 3, y: 20},
		{name: "the repeats that it held back come at its end", handling: slack, keys: "+left 140ms", x: 1, y: 20},
		{name: "the next is not early", handling: slack, keys: "+left 159ms", x: 1, y: 20},
		{name: "nor late", handling: slack, keys: "+left 160ms", x: 0, y: 20},
		{name: "a charge does not wait for slack", handling: slack, keys: "++left 30ms", x: 2, y: 20},
		{name: "the older direction keeps its slack", handling: slack, keys: "+left 10ms +right 10ms -right 119ms", x: 4, y: 20},
		{name: "the charge survives a turn", keys: "+left 100ms cw 100ms", x: 1, y: 20},
		{name: "the newer direction wins", keys: "+left 100ms +right 167ms", x: 5, y: 20},
		{name: "the older resumes", keys: "+left 100ms +right 100ms -right 66ms", x: 2, y: 20},
		{name: "ARR 0 goes to the wall", keys: "+right 100ms", handling: &Handling{DAS: ms(100), SDF: 20}, x: 8, y: 20},
		{name: "a charge moves once", keys: "++left 32ms", x: 3, y: 20},
		{name: "and repeats with no DAS", keys: "++left 66ms", x: 1, y: 20},
		{name: "until it is released", keys: "++right 33ms -right 500ms", x: 6, y: 20},
		{name: "a charge with ARR 0 is at the wall at once", keys: "++right", handling: &Handling{DAS: ms(100), SDF: 20}, x: 8, y: 20},
		{name: "DAS cut pauses a charged direction after a turn", keys: "+left 100ms cw 49ms", handling: cut, x: 2, y: 20},
		{name: "and no longer", keys: "+left 100ms cw 50ms", handling: cut, x: 1, y: 20},
		{name: "each turn starts the pause again", keys: "+left 100ms cw 40ms cw 49ms", handling: cut, x: 2, y: 20},
		{name: "the older direction is cut too", keys: "+left 100ms +right cw -right 49ms", handling: cut, x: 3, y: 20},
		{name: "DAS cut leaves a direction that is still charging", keys: "+left 99ms cw 1ms", handling: cut, x: 2, y: 20},
		{name: "and never delays a press", keys: "+left 100ms cw -left +left", handling: cut, x: 1, y: 20},
		{name: "soft drop multiplies gravity", keys: "+down 200ms -down 700ms", x: 4, y: 15},
		{name: "instant soft drop does not lock", keys: "+down", handling: &Handling{SDF: InstantSDF}, x: 4},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := staged(Ultra, test.board, O)
			if test.handling != nil {
				s.SetHandling(0, *test.handling)
			}
			play(s, test.keys)
			expect.Equal(t, "pieces", s.stats.Pieces, test.pieces)
			if test.pieces == 0 {
				expect.Equal(t, "place", point{s.block.X, s.block.Y}, point{test.x, test.y})
			}
		})
	}
}

func TestChargeSurvivesANewPiece(t *testing.T) {
	s := staged(Ultra, "", O)
	s.SetHandling(0, Handling{DAS: ms(100), SDF: 20})
	play(s, "+left 100ms drop")
	expect.Equal(t, "left edge", footprintOf(s.block).left, 0)
}

func TestDASCutPausesANewPiece(t *testing.T) {
	for _, key := range []string{"drop", "hold"} {
		s := staged(Ultra, "", O)
		s.SetHandling(0, Handling{DAS: ms(100), SDF: 20, DASCut: ms(50)})
		play(s, "+left 100ms "+key+" 49ms")
		expect.Equal(t, "block after "+key, s.block, Spawn(s.block.Kind))
		play(s, "1ms")
		expect.Equal(t, "left edge after "+key, footprintOf(s.block).left, 0)
	}
}

func TestGravityFollowsItsFormula(t *testing.T) {
	for level := 1; level <= MaxLevel; level++ {
		seconds := 1.0
		for range level - 1 {
			seconds *= 0.8 - 0.007*float64(level-1)
		}
		expect.Equal(t, "µs", guideline.gravity(level).Microseconds(), int64(seconds*1e6+0.5))
	}
}

func TestHold(t *testing.T) {
	s := New(Setup{Mode: Ultra, Seed: 3})
	first, next := s.block.Kind, s.dealer.next
	play(s, "left cw down hold")
	expect.Equal(t, "held", s.held, first)
	expect.Equal(t, "block", s.block, Spawn(next[0]))
	play(s, "hold")
	expect.Equal(t, "block after a second hold", s.block, Spawn(next[0]))
	play(s, "drop hold")
	expect.Equal(t, "held", s.held, next[1])
	expect.Equal(t, "block", s.block, Spawn(first))
}

func TestEveryBagHoldsAllSeven(t *testing.T) {
	var d dealer
	orders := map[[7]Kind]bool{}
	for range 100 {
		var bag [7]Kind
		for i := range bag {
			bag[i] = d.fromBag().Kind
		}
		orders[bag] = true
		slices.Sort(bag[:])
		expect.Equal(t, "bag", bag, [7]Kind{I, O, T, S, Z, J, L})
	}
	if len(orders) < 90 {
		t.Errorf("only %d different orders in 100 bags", len(orders))
	}
}

func TestClassicDealsEveryPieceAtEveryColumn(t *testing.T) {
	var d dealer
	seen := map[Block]bool{}
	for range 5000 {
		seen[d.atRandom()] = true
	}
	expect.Equal(t, "spawns", len(seen), 2*9+5*8+7)
}

func TestFewestPresses(t *testing.T) {
	for b, want := range map[Block][]int{
		{Kind: O}:             {1, 2, 2, 1, 0, 1, 2, 2, 1},
		{Kind: I}:             {1, 2, 1, 0, 1, 2, 1},
		{Kind: T, Turn: Half}: {3, 4, 3, 2, 3, 4, 4, 3},
	} {
		for b.X = range want {
			expect.Equal(t, "presses", len(guideline.finesse.routes(b, false)[0]), want[b.X])
		}
	}
}

func TestFinesseFaults(t *testing.T) {
	for keys, want := range map[string]int{
		"wall-left drop":            0,
		"+left 400ms -left drop":    0,
		"left left left drop":       1,
		"left left left down drop":  1,
		"left right left down drop": 1,
		"left floor drop":           0,
		"left right hold drop":      0,
		"cw cw drop":                0,
		"cw cw cw drop":             1,
		"180 drop":                  0,
		"180 cw drop":               1,
		"wall-left wall-right drop": 1,
	} {
		s := staged(Ultra, "", T)
		play(s, keys)
		expect.Equal(t, keys, s.stats.Faults, want)
	}
}

func TestAPieceUnderAnOverhangIsNoFault(t *testing.T) {
	s := staged(Ultra, "##........ .......... ..........", O)
	play(s, "20s left left left left drop")
	wantBoard(t, s, "##........ ##........ ##........")
	expect.Equal(t, "faults", s.stats.Faults, 0)
}

func TestUndoGoesBackFiftyPieces(t *testing.T) {
	s := New(Setup{Mode: Zen})
	play(s, strings.Repeat("drop ", 60)+strings.Repeat("undo ", 60))
	expect.Equal(t, "pieces", s.stats.Pieces, 10)
}

func TestUndo(t *testing.T) {
	s := New(Setup{Mode: Zen})
	play(s, "drop")
	want := s.Snapshot()
	want.Drop = Drop{} // Undo forgets it, so that it is not shown again.
	play(s, "hold left drop drop undo undo")
	expect.Equal(t, "game", s.Snapshot(), want)
	play(s, "undo undo undo")
	expect.Equal(t, "game", s.Snapshot(), New(Setup{Mode: Zen}).Snapshot())

	s = New(Setup{Mode: Marathon})
	play(s, "drop undo")
	expect.Equal(t, "pieces in Marathon", s.stats.Pieces, 1)
}

func TestRedo(t *testing.T) {
	s := New(Setup{Mode: Zen})
	play(s, "drop hold left drop")
	want := s.Snapshot()
	want.Drop = Drop{}
	play(s, "undo undo undo redo right redo")
	expect.Equal(t, "game", s.Snapshot(), want)
	play(s, "left redo")
	expect.Equal(t, "the column with nothing to redo", s.block.X, want.Block.X-1)
	play(s, "undo undo drop redo")
	expect.Equal(t, "pieces after a new drop", s.stats.Pieces, 1)
}

func TestZenLevelZeroHasNoGravity(t *testing.T) {
	s := staged(Zen, "", O)
	s.SetLevel(0, 0)
	s.Advance(time.Hour)
	expect.Equal(t, "block", s.block, Spawn(O))
	play(s, "+down 100ms")
	expect.Equal(t, "row", s.block.Y, 17)
}

func TestZenLevelZeroScoresAsLevelOne(t *testing.T) {
	s := staged(Zen, "#......... ###....###", I)
	s.SetLevel(0, 0)
	play(s, "drop")
	expect.Equal(t, "score", s.stats.Score, 100+2*20)
}

func TestANewLevelStartsItsOwnStepOfGravity(t *testing.T) {
	s := staged(Zen, "", O)
	s.SetLevel(ms(900), 2)
	play(s, "792ms")
	expect.Equal(t, "block", s.block, Spawn(O))
}

func TestAGameEndsOnAWholeMillisecond(t *testing.T) {
	s := New(Setup{Mode: Sprint})
	s.level = 10 // whose rows take 64.152 ms
	s.Advance(time.Hour)
	expect.Equal(t, "fraction", s.Result().Time%time.Millisecond, 0)
}

func TestHandlingIsBroughtWithinItsLimits(t *testing.T) {
	expect.Equal(t, "high", Handling{DAS: time.Hour, ARR: time.Hour, SDF: 99, DASCut: time.Hour, TapSlack: time.Hour}.clamped(), Handling{DAS: MaxDAS, ARR: MaxARR, SDF: MaxSDF, DASCut: MaxDASCut, TapSlack: maxTapSlack})
	expect.Equal(t, "low", Handling{DAS: -time.Hour, ARR: -time.Hour, SDF: 1, DASCut: -time.Hour, TapSlack: -time.Hour}.clamped(), Handling{SDF: MinSDF})
}

func TestOnlyAPressCountsAsPlay(t *testing.T) {
	for keys, want := range map[string]bool{"left": true, "+down": true, "++left": true, "++right": true, "-left pause 1s": false} {
		s := New(Setup{Mode: Daily})
		play(s, keys)
		expect.Equal(t, keys, s.Played(), want)
	}
}

func TestAMoveAllocatesNothing(t *testing.T) {
	s := New(Setup{Mode: Marathon})
	expect.Equal(t, "allocations", 0, testing.AllocsPerRun(8, func() {
		for _, action := range [...]Action{Left, TurnClockwise, Right, Hold, SoftDrop, HardDrop} {
			s.Do(s.now+ms(100), action)
			s.Next()
			s.Snapshot()
		}
	}))
}
