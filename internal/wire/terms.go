package wire

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Contest is how the rounds of a room are won. Players know it as the room's format.
type Contest uint8

// The contests.
const (
	Survival Contest = iota // the last one standing
	Teams                   // the last of two teams standing
	Race                    // the fastest Sprint
	Knockout                // matches between two, in a bracket

	// Contests is how many there are.
	Contests
)

func (c Contest) String() string { return FindRoomOption("format").Text(Terms{Contest: c}) }

// The lengths of a series, in rounds to win.
const (
	UsualFirstTo = 3
	MaxFirstTo   = 99
)

// UsualSeats is the size of a new room.
const UsualSeats = 16

// Terms are what the host of a room chooses. Each field has a row in
// [RoomOptions]. A duel against a bot has only Rules.
type Terms struct {
	Contest Contest    `cbor:"1,keyasint"`
	Rules   game.Rules `cbor:"2,keyasint"`
	FirstTo int        `cbor:"3,keyasint"`           // 0 for a series with no end
	Seats   int        `cbor:"4,keyasint,omitempty"` // 0 for UsualSeats
	Listing Listing    `cbor:"5,keyasint,omitempty"`
	// SecondLife makes a knockout a double elimination.
	SecondLife bool `cbor:"6,keyasint,omitempty"`
	Level      int  `cbor:"7,keyasint,omitempty"` // at which its games start; 0 for the usual one
	Garbage    int  `cbor:"8,keyasint,omitempty"` // the percentage of each attack that is delivered; 0 for 100
	// GrowAfter is the seconds into a round after which garbage grows, or 0 for never.
	GrowAfter int `cbor:"9,keyasint,omitempty"`
	// NES replaces Rules. Each round is then a score match: nobody attacks, and the highest score wins.
	NES bool `cbor:"10,keyasint,omitempty"`
}

// Mode returns the mode of the room's games.
func (t Terms) Mode() game.Mode {
	switch {
	case t.NES:
		return game.NES
	case t.Contest == Race:
		return game.Sprint
	default:
		return game.Duel
	}
}

// Setup returns how each game of a round begins.
func (t Terms) Setup(seed uint64) game.Setup {
	return game.Setup{Mode: t.Mode(), Rules: t.Rules, Level: t.Level, Seed: seed}
}

// Conflict says why the options cannot be played together, or returns nil. A host
// can pass through such terms while changing one option at a time.
func (t Terms) Conflict() error {
	switch lowest, highest := game.NES.StartLevels(); {
	case !t.NES:
		return nil
	case t.Contest == Teams || t.Contest == Race:
		return errors.New("a score match by NES rules needs the format survival or knockout")
	case t.Level > highest:
		return fmt.Errorf("a game by NES rules starts at a level from %d to %d", lowest, highest)
	default:
		return t.Setup(0).Validate()
	}
}

// UsualTerms returns the terms of a new room.
func UsualTerms() Terms { return Terms{FirstTo: UsualFirstTo} }

// Capacity returns how many seats the room has.
func (t *Terms) Capacity() int { return cmp.Or(t.Seats, UsualSeats) }

// GarbageGrowsEvery is how long it takes garbage to grow by as much again as it was at first.
const GarbageGrowsEvery = 30 * time.Second

// GarbagePercent returns how much of an attack is delivered, at some time into a round.
func (t *Terms) GarbagePercent(at time.Duration) int {
	percent := cmp.Or(t.Garbage, 100)
	if late := at - time.Duration(t.GrowAfter)*time.Second; t.GrowAfter > 0 && late > 0 {
		percent += percent * int(late/time.Second) / int(GarbageGrowsEvery/time.Second)
	}
	return percent
}

// Listing says whether the lobby shows a room.
type Listing uint8

// The listings.
const (
	Private Listing = iota
	Public
)

// Team is a side in a room that plays [Teams].
type Team uint8

// The teams.
const (
	NoTeam Team = iota
	Red
	Blue
)

func (t Team) String() string { return [...]string{"", "red", "blue"}[t] }

// Other returns the team's opponent.
func (t Team) Other() Team { return Red + Blue - t }

// Handicap is how far the host holds a strong player back, in steps.
type Handicap int

// MaxHandicap is the most steps.
const MaxHandicap Handicap = 3

// Percent returns how much of the player's attack reaches their opponents, or how
// much of their score counts in a score match.
func (h Handicap) Percent() int { return 100 - 25*int(h) }

// Penalty returns what is added to the player's time in a race.
func (h Handicap) Penalty() time.Duration { return time.Duration(h) * 15 * time.Second }
