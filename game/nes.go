package game

import (
	"math/bits"
	"time"
)

// This file and the others named nes*.go reimplement the A-type game of NES
// Tetris (NTSC). The figures are those of negative-seven's meta_nestris, whose
// output is in testdata/nes.jsonl.

// nesFrame is the console's frame. It runs at 60.0988 frames a second.
const nesFrame = 16639 * time.Microsecond

const (
	nesMaxLevel = 255
	nesMaxScore = 999_999
)

var nes = rules{
	has:      Tetrominoes | Levels | FixedHandling | TetrisStats | LevelColours,
	rows:     modernRows,
	previews: 1,
	refuses:  []Action{HardDrop, TurnHalf, Hold},
	framed:   true,
	gravity:  func(level int) time.Duration { return time.Duration(nesFramesPerRow(level)) * nesFrame },
	letters:  guideline.letters,
	kicks:    &kickSet{},
}

var (
	nesGravity = [...]int{48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1}
	nesPoints  = [...]int{0, 40, 100, 300, 1200} // by lines cleared
)

func nesFramesPerRow(level int) int { return nesGravity[min(level, len(nesGravity)-1)] }

// nesTransition returns the lines at which a game leaves its starting level.
func nesTransition(start int) int { return min(10*start+10, max(100, 10*start-50)) }

func nesLevel(start, lines int) int {
	if first := nesTransition(start); lines >= first {
		return min(start+1+(lines-first)/10, nesMaxLevel)
	}
	return start
}

// addPushDown adds push-down points as the original does, which adds in binary
// to the score's last two decimal digits: 09 + 7 gives 10.
func addPushDown(score, points int) int {
	sum := score/10%10*16 + score%10 + points
	low := sum/16*10 + sum%16
	if low >= 100 {
		low -= low % 10
	}
	return score - score%100 + low
}

// nesSpawn returns where a piece enters. Every NES orientation is one of SRS's,
// and the spawn orientation is SRS's upside-down one.
func nesSpawn(kind Kind) Block {
	b := Block{Kind: kind, Turn: Half, X: 4, Y: modernRows - 2}
	if kind == I {
		b.X--
	}
	return b
}

// nesTurned returns a block after a turn. S, Z and I have only two orientations, and O has one.
func nesTurned(b Block, turn Turn) Block {
	switch b.Kind {
	case O:
	case S, Z, I:
		b.Turn = Clockwise + Half - b.Turn
	default:
		b.Turn = (b.Turn + turn) % 4
	}
	return b
}

// Tally is the statistics that NES players watch. It is zero in a mode without TetrisStats.
type Tally struct {
	Dealt          [L + 1]int // pieces that have entered, by Kind
	Drought        int        // pieces since the last I
	LongestDrought int
	Burn           int // lines cleared since the last tetris
	Transition     int // the score on leaving the starting level, or 0 until then
}

// TetrisRate returns the percentage of the lines that were cleared four at a time.
func (s Stats) TetrisRate() int { return (400*s.Clears[4] + s.Lines/2) / max(s.Lines, 1) }

// TetrisPoints returns what a tetris scores at a level under NES rules.
func TetrisPoints(level int) int { return nesPoints[4] * (level + 1) }

// nesGame is the state that a Stage adds for NES rules.
type nesGame struct {
	console
	pieces  nesDealer
	cleared uint64 // rows that are empty, and have yet to be closed up
}

func (s *Stage) startNES() {
	s.nes = &nesGame{pieces: newNESDealer(s.setup.Seed)}
	s.nes.console = console{phase: s.nes.pieces.random.below(4), firstWait: nesFirstWait}
	s.dealer.next[0] = s.nes.pieces.draw()
	s.spawnNES()
}

// runFrame runs the console's next frame.
func (s *Stage) runFrame() {
	switch s.nes.step(&s.field, &s.block, s.level) {
	case pieceLocked:
		s.lockNES()
	case rowsFall:
		s.field.closeUp(s.nes.cleared, modernRows)
	case pieceDue:
		s.spawnNES()
	case gameLost:
		s.finish(ToppedOut)
	}
}

// nextChangeNES returns the time of the next frame that changes anything visible,
// by running a copy of the console. Gravity brings one within two seconds.
func (s *Stage) nextChangeNES() time.Duration {
	c, b := s.nes.console, s.block
	for {
		if c.step(&s.field, &b, s.level) != noFrameEvent || b != s.block {
			return time.Duration(c.frame) * nesFrame
		}
	}
}

func (s *Stage) spawnNES() {
	kind, t := s.dealer.next[0], &s.tally
	s.block, s.dealer.next[0] = nesSpawn(kind), s.nes.pieces.draw()
	t.Dealt[kind]++
	if t.Drought++; kind == I {
		t.Drought = 0
	}
	t.LongestDrought = max(t.LongestDrought, t.Drought)
}

func (s *Stage) lockNES() {
	if s.onLock != nil {
		s.onLock(s.Snapshot())
	}
	b := s.block
	s.field.place(b)
	s.block = Block{}
	c := Clear{At: s.now, Kind: b.Kind, Rows: s.field.emptyFullRows(modernRows)}
	c.Lines, s.nes.cleared = bits.OnesCount64(c.Rows), c.Rows
	s.stats.count(c)
	s.scoreNES(c)
	s.nes.startDelay(b, c.Lines > 0)
}

func (s *Stage) scoreNES(c Clear) {
	score := s.stats.Score
	if pushed := s.nes.pushedRows; pushed >= 2 {
		score = addPushDown(score, pushed-1)
	}
	s.level = nesLevel(s.setup.Level, s.stats.Lines)
	s.stats.Score = min(score+nesPoints[c.Lines]*(s.level+1), nesMaxScore)
	if c.Lines == 0 {
		return
	}
	s.last = c
	if s.tally.Burn += c.Lines; c.Lines == 4 {
		s.tally.Burn = 0
	}
	if s.tally.Transition == 0 && s.level > s.setup.Level {
		s.tally.Transition = s.stats.Score
	}
}
