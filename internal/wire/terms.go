package wire

import (
	"cmp"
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

// Mode returns the mode of the contest's games.
func (c Contest) Mode() game.Mode {
	if c == Race {
		return game.Sprint
	}
	return game.Duel
}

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

// Percent returns how much of the player's attack reaches their opponents.
func (h Handicap) Percent() int { return 100 - 25*int(h) }

// Penalty returns what is added to the player's time in a race.
func (h Handicap) Penalty() time.Duration { return time.Duration(h) * 15 * time.Second }
