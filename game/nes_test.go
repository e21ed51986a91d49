package game

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// nesCase is a line of testdata/nes.jsonl. The expected values are the output of
// negative-seven's meta_nestris (MPL-2.0) at c6bf827, a model of the game that is
// checked against recorded runs of the real one.
type nesCase struct {
	ID           string
	Level, Phase int
	LFSR         uint16
	Dealt        uint8
	HeldBefore   string `json:"held_before"`
	Pieces       string
	Buttons      string
	Locks        []nesLock
	Want         struct {
		Frames, Score, Lines, Level int
		Dead                        bool
		Board                       []string
	}
}

// nesLock is the lock's frame, the orientation's id, the pivot's column and row,
// the frame of the next spawn, and then the score, lines and level.
type nesLock [8]int

func nesCases(t *testing.T) (cases []nesCase) {
	text, err := os.ReadFile("testdata/nes.jsonl")
	expect.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		var c nesCase
		expect.NoError(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	expect.Equal(t, "cases", len(cases), 71)
	return cases
}

// nesIDs has the original's number for each Turn of a piece.
var nesIDs = [L + 1][4]int{T: {0, 1, 2, 3}, J: {5, 6, 7, 4}, Z: {1: 9, 2: 8}, O: {2: 10}, S: {1: 12, 2: 11}, L: {16, 13, 14, 15}, I: {1: 17, 2: 18}}

// frames returns when a number of frames have run.
func frames(n int) time.Duration { return roundUp(time.Duration(n) * nesFrame) }

// holdButtons sends the actions of a keyboard that goes from one set of buttons to another.
func holdButtons(s *Stage, before, now string) {
	for letter, keys := range map[string][]Action{
		"L": {PressLeft, ReleaseLeft}, "R": {PressRight, ReleaseRight}, "D": {PressDown, ReleaseDown}, "A": {TurnClockwise}, "B": {TurnAnticlockwise},
	} {
		switch was, is := strings.Contains(before, letter), strings.Contains(now, letter); {
		case is && !was:
			s.Do(s.now, keys[0])
		case was && !is && len(keys) > 1:
			s.Do(s.now, keys[1])
		}
	}
}

// start returns the game before the case's first frame, with its register.
func (c *nesCase) start() *Stage {
	s := New(Setup{Mode: NES})
	s.setup.Level, s.level, s.nes.phase = c.Level, c.Level, c.Phase // Some start higher than a player can.
	s.block, s.dealer.next[0] = nesSpawn(pieceOf(rune(c.Pieces[0]))), pieceOf(rune(c.Pieces[1]))
	holdButtons(s, "", c.HeldBefore)
	s.nes.pad.read()
	return s
}

func TestNESCases(t *testing.T) {
	for _, c := range nesCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			s, held, frame := c.start(), c.HeldBefore, 0
			// The register steps on every frame, as in the original.
			randomizer, dealt := nesRandomizer{c.LFSR, c.Dealt, s.dealer.next[0]}, c.Pieces[:2]
			var locks []nesLock
			var locked Block
			s.OnLock(func(at Snapshot) { locked = at.Block })
			for run := range strings.FieldsSeq(c.Buttons) {
				buttons := strings.TrimRight(run, "0123456789")
				count, _ := strconv.Atoi(run[len(buttons):])
				holdButtons(s, held, buttons)
				held = buttons
				for range count {
					frame++
					randomizer.step(1)
					s.Advance(frames(frame))
					if b := locked; b.Kind != Empty {
						column := b.X + 5 - nesSpawn(b.Kind).X
						locks = append(locks, nesLock{frame, nesIDs[b.Kind][b.Turn], column, 18 - b.Y, s.nes.spawnAt, s.stats.Score, s.stats.Lines, s.level})
						locked = Block{}
					}
					if frame == s.nes.spawnAt {
						s.dealer.next[0] = randomizer.roll()
						dealt += string(pieceLetters[s.dealer.next[0]-I])
					}
				}
			}
			for i := range min(len(locks), len(c.Locks)) {
				if locks[i] != c.Locks[i] {
					t.Fatalf("piece %d: got %v, want %v", i+1, locks[i], c.Locks[i])
				}
			}
			expect.Equal(t, "locks", len(locks), len(c.Locks))
			expect.Equal(t, "pieces", dealt, c.Pieces)
			expect.Equal(t, "frames", s.nes.frame, c.Want.Frames)
			expect.Equal(t, "dead", s.end == ToppedOut, c.Want.Dead)
			expect.Equal(t, "score, lines and level", [...]int{s.stats.Score, s.stats.Lines, s.level}, [...]int{c.Want.Score, c.Want.Lines, c.Want.Level})
			board := s.Board()
			board = board[max(len(board)-modernRows, 0):]
			board = slices.Delete(board, 0, max(slices.IndexFunc(board, func(row string) bool { return strings.Contains(row, "#") }), 0))
			expect.Equal(t, "board", strings.Join(board, "\n"), strings.Join(c.Want.Board, "\n"))
		})
	}
}

// nesWith returns a game at a level with a piece in play over a stack.
func nesWith(level int, board string, kind Kind) *Stage {
	s := New(Setup{Mode: NES, Level: level})
	s.field, s.block = field(board), nesSpawn(kind)
	return s
}

func TestNESIgnoresHandlingAndModernKeys(t *testing.T) {
	s := nesWith(0, "", T)
	s.SetHandling(0, Handling{})
	play(s, "drop hold 180 +left")
	for _, want := range []struct{ frame, x int }{{1, 3}, {16, 3}, {17, 2}, {22, 2}, {23, 1}} {
		s.Advance(frames(want.frame))
		expect.Equal(t, "piece", s.block, Block{Kind: T, Turn: Half, X: want.x, Y: 18})
	}
}

func TestNESLosesNoTapThatArrivesInABunch(t *testing.T) {
	for _, script := range []string{"left left left cw cw", "+left -left +left -left +left -left cw cw"} {
		s := nesWith(0, "", T)
		play(s, script)
		s.Advance(frames(4))
		expect.Equal(t, "column after four frames", s.block.X, 2)
		s.Advance(frames(30))
		expect.Equal(t, script, s.block, Block{Kind: T, X: 1, Y: 18})
	}
}

func TestNESWithTapKeys(t *testing.T) {
	s := nesWith(0, "", O)
	play(s, "down 200ms down 200ms")
	expect.Equal(t, "row after two taps", s.block.Y, 16)

	s = nesWith(0, "", O)
	play(s, "wall-left")
	s.Advance(frames(28))
	expect.Equal(t, "a wall key moves no faster than DAS", s.block.X, 1)
	play(s, "100ms floor 1s")
	wantBoard(t, s, "##........ ##........")
	expect.Equal(t, "the next piece is not pushed or shifted", s.block, nesSpawn(s.block.Kind))
}

func TestNESTicksAreSparse(t *testing.T) {
	s, ticks := New(Setup{Mode: NES}), 0
	for next, playing := s.Next(); playing; next, playing = s.Next() {
		before := s.Snapshot()
		s.Advance(next)
		if before.Time = s.now; before == s.Snapshot() {
			t.Fatalf("nothing changed at %v", next)
		}
		ticks++
	}
	if ticks > s.nes.frame/20 {
		t.Errorf("%d ticks for %d frames", ticks, s.nes.frame)
	}
}

func TestNESPiecesIgnoreTiming(t *testing.T) {
	pieces := func(script string) (kinds []Kind) {
		s := New(Setup{Mode: NES, Seed: 7, Level: 9})
		s.OnLock(func(at Snapshot) { kinds = append(kinds, at.Block.Kind) })
		for !s.Over() {
			play(s, script)
		}
		return kinds[:8]
	}
	expect.Equal(t, "pieces", pieces("floor 37ms"), pieces("1s"))
}

func TestNESOdds(t *testing.T) {
	const rolls = 200_000
	var counts [L + 1]float64
	d, repeats := newNESDealer(1), 0.0
	for range rolls {
		last := d.last
		if counts[d.draw()]++; d.last == last {
			repeats++
		}
	}
	near := func(what any, count, percent float64) {
		if got := 100 * count / rolls; got < percent-0.3 || got > percent+0.3 {
			t.Errorf("%v: %.2f%%, want %.1f%%", what, got, percent)
		}
	}
	for kind, percent := range map[Kind]float64{T: 14.7, S: 14.7, J: 14.3, Z: 14.3, O: 14.3, L: 13.9, I: 13.9} {
		near(kind, counts[kind], percent)
	}
	near("repeats", repeats, 4)
}

func TestNESTally(t *testing.T) {
	s := nesWith(0, "", I)
	clearRows := func(rows int) {
		s.field, s.block = field(strings.Repeat("#####.#### ", rows)), nesSpawn(I)
		play(s, "cw floor")
		for before := s.stats.Pieces; s.stats.Pieces == before || s.block.Kind == Empty; {
			play(s, "10ms")
		}
	}
	clearRows(4)
	clearRows(2)
	clearRows(1)
	expect.Equal(t, "burn", s.tally.Burn, 3)
	expect.Equal(t, "tetris rate", s.stats.TetrisRate(), 57)
	expect.Equal(t, "transition", s.tally.Transition, 0)
	clearRows(4)
	atTransition := s.stats.Score
	expect.Equal(t, "burn", s.tally.Burn, 0)
	clearRows(1)
	expect.Equal(t, "transition", s.tally.Transition, atTransition)

	s.tally = Tally{}
	for _, kind := range []Kind{T, O, T, I, S} {
		s.dealer.next[0] = kind
		s.spawnNES()
	}
	expect.Equal(t, "tally", s.tally, Tally{Dealt: [L + 1]int{T: 2, O: 1, I: 1, S: 1}, Drought: 1, LongestDrought: 3})
}
