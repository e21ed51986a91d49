package room

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Effect is something that a room needs done. Carry them out in order.
type Effect interface{ effect() }

// Changed says that everyone in the room should see it afresh, and that
// [Room.Next] may have moved.
type Changed struct{}

// Deal hands a seat's game to whoever is to play it from now on. Reports that
// carry an earlier Number are ignored from here on.
type Deal struct {
	Seat   wire.SeatID
	Number int
	From   game.Bookmark
	Start  time.Time // when the game's clock reads zero
	// Unattended means that the room's caller must play it: as a bot if it has a
	// Level, and otherwise with no keys, for a person who is away or silent.
	Unattended bool
	Level      bot.Level
	Pace       bot.Pace
	BotSeed    uint64
}

// Garbage is an attack for whoever was last dealt the seat's game. Those that
// its Stage has yet to take come again after each Deal.
type Garbage struct {
	Seat   wire.SeatID
	Number int
	Rows   int
}

// Unseated says that a seat has been removed, and cannot be rejoined.
type Unseated struct {
	Seat wire.SeatID
	Bot  bool
}

// Vacated says that a seat's person is no longer in it, but that the room keeps
// it for them, or keeps them out, until it is [Unseated].
type Vacated struct{ Seat wire.SeatID }

// Kicked comes just before the host takes a person's seat away.
type Kicked struct{ Seat wire.SeatID }

// RoundBegan says that a person has a round to be recorded. No [RoundEnded]
// follows if the room closes, or if they leave during the countdown.
type RoundBegan struct{ Seat wire.SeatID }

// RoundEnded is one person's round, to store.
type RoundEnded struct {
	Seat           wire.SeatID
	Result         game.Result
	Game           game.Bookmark
	Place, Players int
	Won            bool
	Round          *store.Round // nil for a guest
}

// These are for the record of a lasting room.
type (
	// Scored is an addition to the season's table.
	Scored struct{ Score store.Score }
	// SeriesEnded has the final order of a series or a knockout.
	SeriesEnded struct{ Series *store.Series }
	// OptionsChosen says that the room's owner has changed its terms.
	OptionsChosen struct{ Terms wire.Terms }
	// Banned says that the room's owner has removed someone.
	Banned struct{ Member store.Member }
)

// WantsBots asks for at most so many bots. Answer it with [Fill].
type WantsBots struct{ Count int }

// MatchBegan says that a result is at stake for both seats from now on.
type MatchBegan struct{ Seats [2]wire.SeatID }

// MatchEnded is a result to store. Its sides are in the order of MatchBegan's
// seats. Answer it with [Saved].
type MatchEnded struct {
	Match  int
	Sides  [2]MatchSide
	Winner int
	Rated  bool
	// Reason is game.SameAddress, which is never Rated, or game.Abandoned, which
	// is Rated for the loser alone, or else game.NoReason.
	Reason game.Reason
}

// MatchSide is what one side did in a match.
type MatchSide struct {
	Name   string
	Result game.Result // of the last round
	Rounds []game.Recording
	Fixed  store.Rating // of one of our bots on the ladder
}

func (Changed) effect()       {}
func (Deal) effect()          {}
func (Garbage) effect()       {}
func (Unseated) effect()      {}
func (Vacated) effect()       {}
func (Kicked) effect()        {}
func (RoundBegan) effect()    {}
func (RoundEnded) effect()    {}
func (Scored) effect()        {}
func (SeriesEnded) effect()   {}
func (OptionsChosen) effect() {}
func (Banned) effect()        {}
func (WantsBots) effect()     {}
func (MatchBegan) effect()    {}
func (MatchEnded) effect()    {}
