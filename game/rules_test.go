package game

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// testRules is a rule set that differs from Guideline in every value of its
// spins, attack and garbage, and in its kicks. It shows that a Stage takes them
// all from the rule set.
var testRules = func() Rules {
	r := guideline
	kicks := srsKicks
	kicks[I][state0][state2] = []point{{0, 1}}
	r.kicks = &kicks
	r.spins = spinRules{farKickFrom: [4]bool{state0: true}, immobile: MiniSpin}
	r.attack = attackRules{
		lines:      [...][5]int{NoSpin: {0, 0, 1, 2, 4}, MiniSpin: {0, 0, 1, 2, 4}, FullSpin: {0, 2, 4, 6}},
		backToBack: 2, comboGain: million / 4, comboLeast: []int{0, 0, 1_250_000}, digBonus: 1,
		perfect: 5, perfectChains: true, surgeFrom: 4, growFrom: 10 * time.Second, growth: million / 10,
	}
	r.garbage = garbageRules{delay: ms(300), maxRise: 3, holes: otherColumn, openerPieces: 2}
	r.lockDelay = time.Second
	ruleSets = append(ruleSets, &r)
	return Rules(len(ruleSets) - 1)
}()

func TestSpins(t *testing.T) {
	tests := []struct {
		name, board             string
		from                    Block
		keys                    string
		to                      Block
		guideline, test, league Spin
	}{
		{
			name: "a half turn by the fifth test is only a mini",
			board: `.#........
			        ..........
			        .#.#......
			        ...#......
			        ..........`,
			from: Block{T, stateL, 1, 0}, keys: "180", to: Block{T, stateR, 1, 2},
			guideline: MiniSpin, test: MiniSpin, league: MiniSpin,
		},
		{
			name: "a quarter turn by the fifth test is a full spin",
			board: `#.........
			        ..........
			        .#........
			        ..........
			        ..........`,
			from: Block{T, state0, 0, 2}, keys: "cw", to: Block{T, stateR, -1, 0},
			guideline: FullSpin, test: FullSpin, league: FullSpin,
		},
		{
			name: "but only from the states that the rules name",
			board: `.##.......
			        ..........
			        ...#......
			        #.........
			        .#.#......`,
			from: Block{T, state2, 0, 2}, keys: "cw", to: Block{T, stateL, 1, 0},
			guideline: FullSpin, test: MiniSpin, league: FullSpin,
		},
		{
			name: "the fourth test leaves a mini",
			board: `#.........
			        ..........
			        #.#.......
			        #.........
			        ..#.......`,
			from: Block{T, stateR, 0, 0}, keys: "ccw", to: Block{T, state0, 0, 2},
			guideline: MiniSpin, test: MiniSpin, league: MiniSpin,
		},
		{
			name: "the floor fills corners",
			board: `#..#......
			        ..........`,
			from: Block{T, stateR, 0, 0}, keys: "ccw", to: Block{T, state0, 1, -1},
			guideline: MiniSpin, test: MiniSpin, league: MiniSpin,
		},
		{
			name: "a T that slides after its turn has not spun",
			board: `#.........
			        ..........
			        #.#.......`,
			from: Block{T, stateR, 2, 0}, keys: "ccw left left", to: Block{T, state0, 0, 0},
			guideline: NoSpin, test: NoSpin, league: NoSpin,
		},
		{
			name: "an S that cannot move",
			board: `....#.....
			        ##..######
			        #..#######`,
			from: Block{S, stateL, 2, 1}, keys: "ccw", to: Block{S, state2, 1, 0},
			guideline: NoSpin, test: MiniSpin, league: MiniSpin,
		},
		{
			name: "an O that can move up",
			board: `#..#......
			        #..#......`,
			from: Block{O, state0, 1, 0}, keys: "cw", to: Block{O, stateR, 1, 0},
			guideline: NoSpin, test: NoSpin, league: NoSpin,
		},
		{
			name: "an O that can move left",
			board: `.###......
			        ...#......
			        ...#......`,
			from: Block{O, state0, 1, 0}, keys: "cw", to: Block{O, stateR, 1, 0},
			guideline: NoSpin, test: NoSpin, league: NoSpin,
		},
		{
			name: "an O that can move right",
			board: `###.......
			        #.........
			        #.........`,
			from: Block{O, state0, 1, 0}, keys: "cw", to: Block{O, stateR, 1, 0},
			guideline: NoSpin, test: NoSpin, league: NoSpin,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for rules, want := range map[Rules]Spin{Guideline: test.guideline, testRules: test.test, League: test.league} {
				s := New(Setup{Mode: Ultra, Rules: rules, Board: field(test.board)})
				s.enter(test.from)
				play(s, test.keys)
				expect.Equal(t, "block", s.field.Drop(s.block), test.to)
				play(s, "drop")
				expect.Equal(t, "spin", s.last.Spin, want)
			}
		})
	}
}

func TestAPieceThatClearsNothingEndsAComboButNotAChain(t *testing.T) {
	s := New(Setup{Mode: Duel, Queue: "IOI", Board: field(tower("#########.", 9))})
	play(s, "cw wall-right drop wall-left drop cw wall-right drop")
	expect.Equal(t, "clear", s.last, Clear{Lines: 4, Rows: 0b1111, BackToBack: true, Kind: I, Sent: [5]int{3: 5}})
	expect.Equal(t, "sent", s.stats.Sent, 4+5)
}

func TestRareClears(t *testing.T) {
	perfectSpin := Clear{Lines: 2, Spin: FullSpin, BackToBack: true, Perfect: true}
	expect.Equal(t, "points for a back-to-back perfect clear that is no quad", perfectSpin.points(1), 1800+1200)
	expect.Equal(t, "rows for a mini triple", guideline.attack.attacks(Clear{Lines: 3, Spin: MiniSpin}, 0, false), [5]int{3: 6})
}

func TestAttacksFollowTheRuleSet(t *testing.T) {
	tests := []struct {
		name   string
		clear  Clear
		broken int
		dug    bool
		want   [5]int
	}{
		{name: "back-to-back", clear: Clear{Lines: 4, BackToBack: true}, want: [5]int{3: 6}},
		{name: "a combo multiplies", clear: Clear{Lines: 4, BackToBack: true, Combo: 3}, want: [5]int{3: 10}},
		{name: "a long combo of singles", clear: Clear{Lines: 1, Combo: 9}, want: [5]int{3: 1}},
		{name: "a spin that digs", clear: Clear{Lines: 1, Spin: MiniSpin}, dug: true, want: [5]int{3: 1}},
		{name: "a double that digs", clear: Clear{Lines: 2}, dug: true, want: [5]int{3: 1}},
		{name: "a short chain breaks", clear: Clear{Lines: 2}, broken: 3, want: [5]int{3: 1}},
		{name: "a surge", clear: Clear{Lines: 2}, broken: 4, want: [5]int{1, 1, 2, 1}},
		{name: "a longer surge", clear: Clear{Lines: 1}, broken: 5, want: [5]int{2, 2, 1}},
		{name: "a perfect clear", clear: Clear{Lines: 4, Perfect: true}, want: [5]int{3: 4, 4: 5}},
		{name: "attacks grow", clear: Clear{At: 15 * time.Second, Lines: 4, Perfect: true}, broken: 4, want: [5]int{2, 2, 2, 6, 7}},
	}
	for _, test := range tests {
		expect.Equal(t, test.name, ruleSets[testRules].attack.attacks(test.clear, test.broken, test.dug), test.want)
	}
}

func TestChainsFollowTheRuleSet(t *testing.T) {
	s := New(Setup{Mode: Duel, Rules: testRules})
	for range 5 {
		single(s) // each is a perfect clear
	}
	expect.Equal(t, "back-to-backs", s.stats.BackToBacks, 4)
	before := s.stats.Sent
	s.field.fill(0, 1, J)
	single(s)
	expect.Equal(t, "the surge, and a row for the combo", s.stats.Sent-before, 4+1)
	expect.Equal(t, "chain", s.Snapshot().Chain, false)
}

func TestGarbageFollowsTheRuleSet(t *testing.T) {
	t.Run("delay, cap and holes", func(t *testing.T) {
		s := New(Setup{Mode: Duel, Rules: testRules})
		for range 50 {
			s.Receive(0, 1)
		}
		for i, attack := range s.garbage.waiting[1:] {
			if attack.hole == s.garbage.waiting[i].hole {
				t.Errorf("attacks %d and %d share a hole", i, i+1)
			}
		}
		play(s, "299ms drop")
		expect.Equal(t, "risen", s.stats.Risen, 0)
		play(s, "1ms drop")
		expect.Equal(t, "risen", s.stats.Risen, 3)
	})
	t.Run("cancelling", func(t *testing.T) {
		for _, test := range []struct{ pieces, sentBefore, waiting, cancelled, sent int }{
			{pieces: 1, waiting: 6, cancelled: 6},
			{pieces: 1, waiting: 1, cancelled: 1, sent: 3},
			{pieces: 1, sentBefore: 9, waiting: 9, cancelled: 8},
			{pieces: 1, sentBefore: 7, waiting: 6, cancelled: 4},
			{pieces: 2, waiting: 6, cancelled: 4},
		} {
			s := New(Setup{Mode: Duel, Rules: testRules})
			s.stats.Pieces, s.stats.Sent = test.pieces, test.sentBefore
			s.Receive(0, test.waiting)
			s.send(4)
			expect.Equal(t, "cancelled", s.stats.Cancelled, test.cancelled)
			expect.Equal(t, "sent", s.stats.Sent-test.sentBefore, test.sent)
		}
	})
}

func TestASnapshotShowsItsRules(t *testing.T) {
	flat := Block{Kind: I, X: 3, Y: -2} // on the floor, where a half turn needs a kick
	for rules, want := range map[Rules]struct {
		lockDelay time.Duration
		maxRise   int
		turns     bool
	}{Guideline: {ms(500), 8, false}, testRules: {time.Second, 3, true}} {
		s := New(Setup{Mode: Zen, Rules: rules})
		s.SetLevel(0, 2)
		s.enter(flat)
		view := s.Snapshot()
		expect.Equal(t, "row time", view.RowTime(), ms(793))
		expect.Equal(t, "lock delay", view.LockDelay(), want.lockDelay)
		expect.Equal(t, "most rows to rise", view.MaxRise(), want.maxRise)
		turned, ok := view.Turn(flat, Half)
		expect.Equal(t, "turns", ok, want.turns)
		play(s, "180")
		expect.Equal(t, "block", s.block, turned)
	}
}

func TestASnapshotOutOfRangeIsNotValid(t *testing.T) {
	for _, mode := range Modes() {
		s := New(Setup{Mode: mode})
		for range 40 {
			play(s, "cw drop")
			if view := s.Snapshot(); !view.Valid() {
				t.Fatalf("%s is not valid after %d pieces", mode, view.Pieces)
			}
		}
	}
	for i, view := range []Snapshot{
		{Mode: 99}, {Rules: 99}, {Level: MaxLevel + 1}, {Held: Kinds}, {Last: Clear{Lines: 5}}, {Last: Clear{Kind: Kinds}},
		{Block: Block{Kind: T, Turn: 4}}, {Block: Block{Kind: T, Y: Height}}, {Drop: Drop{Block: Block{Kind: T, X: -3}}},
	} {
		if view.Valid() {
			t.Errorf("snapshot %d is valid", i)
		}
	}
}
