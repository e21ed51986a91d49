package game

import (
	"slices"
	"time"
)

// Stats is a game's running counts.
type Stats struct {
	Score, Lines, Pieces int
	Faults               int    // of finesse
	Clears               [5]int // pieces, by how many lines each cleared
	Spins                int
	BackToBacks          int
	Perfects             int
	BestCombo            int

	// Rows of garbage. An attack is either Sent or Cancelled, and a row that
	// was Received is Cancelled, Risen or still waiting.
	Sent, Cancelled, Received, Risen int
	Dug                              int

	// Attacks counts the calls of Receive that took effect, which numbers them.
	Attacks int
	// OpenerBonus is the Cancelled rows that League's opener phase gave for nothing.
	OpenerBonus int
}

// Attack returns the rows that the player's clears were worth.
func (s Stats) Attack() int { return s.Sent + s.Cancelled - s.OpenerBonus }

// Waiting returns the rows of garbage that have yet to rise.
func (s Stats) Waiting() int { return s.Received - s.Cancelled - s.Risen }

func (s *Stats) count(c Clear) {
	s.Pieces++
	s.Lines += c.Lines
	s.Clears[c.Lines]++
	s.BestCombo = max(s.BestCombo, c.Combo)
	if c.Spin != NoSpin {
		s.Spins++
	}
	if c.BackToBack {
		s.BackToBacks++
	}
	if c.Perfect {
		s.Perfects++
	}
}

// Snapshot is all that can be seen of a game at one moment. It shares nothing
// with its Stage.
type Snapshot struct {
	Mode    Mode
	Rules   Rules
	Time    time.Duration
	End     End
	Level   int
	Field   Field
	Block   Block // the falling piece, or the one that lost the game; zero between two NES pieces
	Held    Kind
	CanHold bool
	Next    [Previews]Kind // all Empty in a mode with no preview
	Chain   bool           // the next quad or T-spin clear is back-to-back
	Last    Clear          // the latest lock that cleared lines or spun
	Stats

	B2B     int   // the back-to-backs in the chain so far
	InCombo bool  // the last piece cleared lines
	Drop    Drop  // the latest hard drop
	Tally   Tally `cbor:",omitzero"`
}

// Snapshot returns the game as it stands.
func (s *Stage) Snapshot() Snapshot {
	return Snapshot{
		Mode:    s.setup.Mode,
		Rules:   s.setup.Rules,
		Time:    s.now,
		End:     s.end,
		Level:   s.level,
		Field:   s.field,
		Block:   s.block,
		Held:    s.held,
		CanHold: !s.swapped,
		Next:    s.dealer.next,
		Chain:   s.chain > 0,
		Last:    s.last,
		Stats:   s.stats,
		B2B:     max(s.chain-1, 0),
		InCombo: s.combo > 0,
		Drop:    s.drop,
		Tally:   s.tally,
	}
}

// Valid reports whether a Snapshot that came from elsewhere is safe to show: its
// kinds are known, its pieces are within the field, and its counts are in range.
func (s *Snapshot) Valid() bool {
	c := s.Last
	return s.Mode.Valid() && s.Rules.Valid() && (s.Rules == Guideline || s.Mode.Has(modern)) && s.End <= Stopped && s.Time >= 0 && s.Level >= 0 && s.Level <= s.rules().lastLevel() &&
		max(s.Held, c.Kind, slices.Max(s.Next[:])) < Kinds && s.Block.valid() && s.Drop.Block.valid() &&
		c.Spin <= FullSpin && c.Lines >= 0 && c.Lines < len(s.Clears) && s.Drop.Rows >= 0 && s.Drop.Rows < Height
}

func (s *Snapshot) rules() *rules { return s.Rules.of(s.Mode) }

// RowTime returns how long gravity takes to lower the piece by a row, or 0 if
// there is no gravity.
func (s *Snapshot) RowTime() time.Duration { return s.rules().rowTime(&modes[s.Mode], s.Level, s.Time) }

// Surge returns the rows that breaking the back-to-back chain would release now.
func (s *Snapshot) Surge() int { return s.rules().attack.surge(s.B2B, s.Time) }

// LockDelay returns how long a piece may rest on the ground. It is 0 in
// Classic and NES, where a piece locks at the step of gravity that it cannot make.
func (s *Snapshot) LockDelay() time.Duration { return s.rules().lockDelay }

// MaxRise returns the most rows of waiting garbage that rise after one piece.
func (s *Snapshot) MaxRise() int { return s.rules().garbage.maxRise }

// Turn is [Field.Turn] with the game's own field and kicks.
func (s *Snapshot) Turn(b Block, turn Turn) (Block, bool) {
	if s.rules().framed {
		fits := turn != Half && tryMove(&s.Field, &b, nesTurned(b, turn))
		return b, fits
	}
	turned, test := s.Field.kick(s.rules().kicks, b, turn)
	return turned, test > 0
}

// Board returns the stack as text, top row first: "." for an empty cell, the
// letters a to h for Classic's pieces, and "#" for anything else.
func (s *Stage) Board() []string { return s.field.text(s.rules.letters) }
