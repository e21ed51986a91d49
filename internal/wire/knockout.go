package wire

import "time"

// The sizes of a knockout.
const (
	MinKnockout = 3
	MaxKnockout = 32
)

// NoShowWait is how long a knockout's match waits for a player before they forfeit it.
const NoShowWait = time.Minute

// Bracket is a knockout as it stands.
type Bracket struct {
	// Matches has each match after those that feed it. The last decides the winner.
	Matches []Match `cbor:"1,keyasint"`
	// NextIn is the wait for the next stage, or 0 while one is being played.
	NextIn time.Duration `cbor:"2,keyasint,omitempty"`
}

// Match is one match of a [Bracket].
type Match struct {
	Stage   int           `cbor:"1,keyasint"` // from 1
	Sides   [2]MatchSide  `cbor:"2,keyasint"`
	State   MatchState    `cbor:"3,keyasint,omitempty"`
	Winner  int           `cbor:"4,keyasint,omitempty"` // an index of Sides, once it is decided
	Waiting time.Duration `cbor:"5,keyasint,omitempty"` // until someone who is absent forfeits, or 0
}

// MatchSide is one of the two players of a [Match].
type MatchSide struct {
	Seat   SeatID `cbor:"1,keyasint,omitempty"` // 0 until it is known
	Name   string `cbor:"2,keyasint,omitempty"`
	Wins   int    `cbor:"3,keyasint,omitempty"`
	Absent bool   `cbor:"4,keyasint,omitempty"`
	// The player is a seed, or comes from an earlier match. Each counts from 1.
	Seed     int `cbor:"5,keyasint,omitempty"`
	WinnerOf int `cbor:"6,keyasint,omitempty"`
	LoserOf  int `cbor:"7,keyasint,omitempty"`
}

// MatchState is how far a [Match] has got.
type MatchState uint8

// The states. Stored brackets have these numbers, so a new one goes last.
const (
	Pending MatchState = iota
	Running
	Won
	Forfeited
	Awarded // by the host
)

// Decided reports whether the match has a winner.
func (s MatchState) Decided() bool { return s >= Won }

// Has reports whether a seat plays in the match.
func (m *Match) Has(seat SeatID) bool {
	return seat != 0 && (m.Sides[0].Seat == seat || m.Sides[1].Seat == seat)
}

// Valid reports whether a screen can draw the bracket.
func (b *Bracket) Valid() bool {
	fed := make([]bool, len(b.Matches))
	for i, m := range b.Matches {
		if m.Stage < 1 || m.Stage > len(b.Matches) || m.State > Awarded || m.Winner < 0 || m.Winner > 1 {
			return false
		}
		for _, side := range m.Sides {
			if min(side.WinnerOf, side.LoserOf, side.Wins) < 0 || max(side.WinnerOf, side.LoserOf) > i {
				return false
			}
			if from := side.WinnerOf - 1; from >= 0 {
				if fed[from] || b.Matches[from].Stage >= m.Stage {
					return false
				}
				fed[from] = true
			}
		}
	}
	return len(b.Matches) > 0 && len(b.Matches) < 2*MaxKnockout
}

// The requests of a knockout's host. A match is named by its index in the [Bracket].
// Changing a result also undoes every match that followed from it.
type (
	// AwardMatch gives a match to one of its sides.
	AwardMatch struct {
		isRoomRequest
		Match int `cbor:"1,keyasint"`
		Side  int `cbor:"2,keyasint"`
	}

	// ReplayMatch has a match played again from the start.
	ReplayMatch struct {
		isRoomRequest
		Match int `cbor:"1,keyasint"`
	}

	// CancelKnockout ends a knockout with no winner.
	CancelKnockout struct{ isRoomRequest }
)
