package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Setup is how a game begins. A game that has its own Rules, Board or Queue is
// never ranked. Classic and NES can have none of them, and Dig no Board.
type Setup struct {
	Mode   Mode
	Seed   uint64
	Chosen bool // the player chose the seed, so the game is not ranked

	// Level is the starting level, or 0 for the mode's lowest. A game is ranked
	// only within [Mode.StartLevels], but any Modern one can start at up to MaxLevel.
	// In Marathon it raises the speed and not the points, so it gives no advantage.
	Level int

	Rules Rules
	Board Field // the stack at the start
	Queue Queue // the first pieces; bags from the seed follow them
}

// Validate returns an error that says why a game cannot begin this way, or nil.
func (s Setup) Validate() error {
	switch {
	case !s.Mode.Valid():
		return fmt.Errorf("this release has no mode number %d", uint8(s.Mode))
	case !s.Rules.Valid():
		return fmt.Errorf("this release has no rule set number %d", s.Rules)
	case s.Level < 0 || s.Level > s.highestLevel():
		lowest, _ := s.Mode.StartLevels()
		return fmt.Errorf("a game of %v starts at a level from %d to %d", s.Mode, lowest, s.highestLevel())
	case !s.custom():
		return nil
	case !s.Mode.Has(modern):
		return fmt.Errorf("a game of %v cannot have its own rules, board or queue", s.Mode)
	case s.Mode.Goal().Garbage > 0 && s.Board.Top() > 0:
		return errors.New("a game of Dig cannot have its own board")
	}
	if err := s.Queue.validate(); err != nil {
		return err
	}
	return validateBoard(&s.Board)
}

// custom reports whether the game differs from its mode's usual one.
func (s *Setup) custom() bool {
	_, highest := s.Mode.StartLevels()
	return s.Rules != Guideline || s.Board.Top() > 0 || s.Queue != "" || s.Level > highest
}

func (s *Setup) highestLevel() int {
	if s.Mode.Has(modern) {
		return MaxLevel
	}
	_, highest := s.Mode.StartLevels()
	return highest
}

// startLevel returns the level at which the game begins.
func (s *Setup) startLevel() int { return max(s.Level, modes[s.Mode].rules.firstLevel()) }

func validateBoard(f *Field) error {
	for y := range f.Top() {
		if f.rows[y] == fullRow {
			return fmt.Errorf("row %d from the bottom of the board is full: empty a cell in it, or remove it", y+1)
		}
		if slices.Max(f.kinds[y][:]) > Garbage {
			return errors.New("the board holds pieces from Classic")
		}
	}
	for kind := I; kind <= L; kind++ {
		if !f.Fits(Spawn(kind)) {
			return fmt.Errorf("the board blocks the place where pieces enter: keep its middle four columns within %d rows", modernRows)
		}
	}
	return nil
}

// Queue is pieces in the order in which they are dealt, each as one of the
// capital letters I, O, T, S, Z, J and L. It holds 1,000 at most.
type Queue string

const (
	maxQueue     = 1000
	pieceLetters = "IOTSZJL" // in the order of the Kinds, from I
)

// ParseQueue reads a queue as people write one: in either letter case, and
// with or without spaces and commas.
func ParseQueue(text string) (Queue, error) {
	q := Queue(strings.Map(func(r rune) rune {
		if r == ',' || unicode.IsSpace(r) {
			return -1
		}
		return upperASCII(r)
	}, text))
	if err := q.validate(); err != nil {
		return "", err
	}
	return q, nil
}

func (q Queue) validate() error {
	for _, letter := range q {
		if pieceOf(letter) == Empty {
			return fmt.Errorf("the queue has %q, which is not a piece: use I, O, T, S, Z, J and L", letter)
		}
	}
	if len(q) > maxQueue {
		return fmt.Errorf("the queue has %d pieces, and the most is %d", len(q), maxQueue)
	}
	return nil
}

// pieceOf returns the piece that a capital letter names, or Empty.
func pieceOf(letter rune) Kind { return Kind(strings.IndexRune(pieceLetters, letter) + int(I)) }

// upperASCII leaves other alphabets alone, some of whose letters have I or S as their capital.
func upperASCII(r rune) rune {
	if r > unicode.MaxASCII {
		return r
	}
	return unicode.ToUpper(r)
}
