package wire

import (
	"cmp"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/store"
)

// The sizes of a room.
const (
	MinSeats = 2
	MaxSeats = 99
)

// Format is a kind of room.
type Format uint8

// The formats.
const (
	Duel Format = iota
	BotDuel
	Custom
	Royale
	Ladder // between bots, of which one at least is an outside one

	// Formats is how many there are.
	Formats
)

func (f Format) String() string {
	return [Formats]string{"duel", "bot duel", "room", "royale", "ladder"}[f]
}

// Phase is where a room has got to.
type Phase uint8

// The phases.
const (
	Gathering Phase = iota
	Playing         // a round, or the countdown to it
	Between         // a round is decided, and the room goes on by itself
	Over            // the match is decided
	InBracket       // a knockout is being played, and the seat is not in one of its rounds
	Closed          // nothing was recorded, and the last news says why
)

// Targeting is how a player chooses whom to attack.
type Targeting uint8

// The ways, in the order in which a player cycles through them.
const (
	AtRandom Targeting = iota
	AtAttackers
	AtWeakest

	// Targetings is how many there are.
	Targetings
)

func (t Targeting) String() string { return [Targetings]string{"random", "attackers", "weakest"}[t] }

// Emote is one of the few things that can be said in a room.
type Emote uint8

var emotes = [...]string{"hi!", "good game", "nice!", "oops", "one more?"}

// Emotes is how many there are, numbered from 0.
const Emotes = Emote(len(emotes))

func (e Emote) String() string { return emotes[e] }

// Room is a room as it looks from one seat.
type Room struct {
	isEvent
	Format      Format        `cbor:"1,keyasint"`
	Phase       Phase         `cbor:"2,keyasint"`
	Code        string        `cbor:"3,keyasint"` // empty for someone who only watches
	Capacity    int           `cbor:"5,keyasint"`
	Seats       int           `cbor:"6,keyasint"`
	RoundsToWin int           `cbor:"7,keyasint"` // 0 unless it plays matches
	GathersFor  time.Duration `cbor:"8,keyasint"` // until it starts by itself, or 0
	News        []News        `cbor:"9,keyasint"`
	CalledOff   bool          `cbor:"10,keyasint"` // it closed because the opponent had left the queue

	Round     int              `cbor:"11,keyasint"`
	StartsIn  time.Duration    `cbor:"12,keyasint"` // negative once the round is under way
	Players   int              `cbor:"13,keyasint"`
	Alive     int              `cbor:"14,keyasint"`
	Winner    string           `cbor:"15,keyasint"` // of the round or the match; empty for a draw
	Won       bool             `cbor:"16,keyasint"` // the winner is the side of Own
	Rated     bool             `cbor:"17,keyasint"`
	Saved     *store.SavedDuel `cbor:"18,keyasint"` // once a duel is on the disk
	NotSaved  bool             `cbor:"19,keyasint"`
	Targeting Targeting        `cbor:"20,keyasint"`
	// SameAddress is why a duel is not Rated. Someone who only watches is not told.
	SameAddress bool `cbor:"21,keyasint"`

	Own    Well   `cbor:"22,keyasint"`
	Others []Well `cbor:"23,keyasint"`

	// Terms are those of the round, or while Gathering of the next one.
	Terms Terms `cbor:"24,keyasint"`
	// Lanes has everyone in a race or a score match that is being run, in the order of their seats.
	Lanes  []Standing    `cbor:"26,keyasint"`
	EndsIn time.Duration `cbor:"27,keyasint"` // for the rest of a race that has been won, or 0
	// CanEnd means that a host may end the round: it has been won, or has only bots left.
	CanEnd bool `cbor:"28,keyasint"`

	// Table has the last round or, once a duel is over, the whole match. It is best
	// first, and empty during a round. Podium has the series, once that is won.
	// Many sessions share them, so they must not be changed.
	Table  []Standing `cbor:"29,keyasint"`
	Podium []Standing `cbor:"30,keyasint"`
	// TableContest and TableScored are of the round which Table shows.
	TableContest Contest `cbor:"31,keyasint"`
	TableScored  bool    `cbor:"36,keyasint,omitempty"` // it was a score match
	SeriesRounds int     `cbor:"32,keyasint"`           // that have had a winner
	WinningTeam  Team    `cbor:"33,keyasint"`
	// These are indexed by Team.
	TeamWins  [Blue + 1]int `cbor:"34,keyasint"`
	TeamAlive [Blue + 1]int `cbor:"35,keyasint"`

	// Rounds has the table of each round of a duel. It is shared as Table is.
	Rounds [][]Standing `cbor:"50,keyasint,omitempty"`
	// Bracket is the knockout that is being played, or that has just ended.
	Bracket *Bracket `cbor:"51,keyasint,omitempty"`
	// These are of a lasting room. Season has its table only while Gathering.
	Name   string `cbor:"52,keyasint,omitempty"`
	Season Season `cbor:"53,keyasint,omitzero"`
}

// Address returns what follows the room command in an invitation.
func (r *Room) Address() string { return cmp.Or(r.Name, r.Code) }

// PlaysMatches reports whether the room plays matches between two, which a leaver forfeits.
func (r *Room) PlaysMatches() bool { return r.RoundsToWin > 0 }

// News is a line about something that happened in a room. Lines count from 1.
type News struct {
	Number int    `cbor:"1,keyasint"`
	Text   string `cbor:"2,keyasint"`
}

// SeatID names a seat within its room. Seats count from 1, in order of arrival.
type SeatID int

// Well is one seat in a [Room].
type Well struct {
	Seat        SeatID        `cbor:"1,keyasint"`
	Name        string        `cbor:"2,keyasint"`
	Level       bot.Level     `cbor:"3,keyasint"`           // 0 for a person
	Pace        bot.Pace      `cbor:"4,keyasint,omitempty"` // of a bot, if one was chosen
	Rating      int           `cbor:"5,keyasint"`           // 0 for a guest, and for our bots except on the ladder
	Provisional bool          `cbor:"6,keyasint"`           // of Rating
	Host        bool          `cbor:"7,keyasint"`
	Ready       bool          `cbor:"8,keyasint"`
	Gone        bool          `cbor:"9,keyasint"`
	Hidden      bool          `cbor:"10,keyasint"` // from viewers, by its player's setting
	HeldFor     time.Duration `cbor:"11,keyasint"` // until its player, who is away, forfeits
	Wins        int           `cbor:"12,keyasint"`
	Dealt       bool          `cbor:"13,keyasint"` // it is in the round
	Place       int           `cbor:"14,keyasint"` // 0 while it is alive
	Knockouts   int           `cbor:"15,keyasint"`
	Target      bool          `cbor:"16,keyasint"`          // of Own
	Attacker    bool          `cbor:"17,keyasint"`          // it targets Own
	Snapshot    game.Snapshot `cbor:"18,keyasint,omitzero"` // zero while Gathering

	// These are of a room with a host.
	Team       Team     `cbor:"19,keyasint,omitempty"`
	Handicap   Handicap `cbor:"20,keyasint,omitempty"`
	SittingOut bool     `cbor:"21,keyasint,omitempty"`
	SeriesWon  int      `cbor:"22,keyasint,omitempty"`
	Lead       Lead     `cbor:"23,keyasint,omitzero"`
}

// Lead is how far a player in a score match is ahead of the best of the others. It
// is zero in any other round, and if the viewer may not know it.
type Lead struct {
	Points int `cbor:"1,keyasint,omitempty"` // negative if they are behind
	// PerTetris is what a tetris now scores for whichever of the two is behind.
	PerTetris int `cbor:"2,keyasint,omitempty"`
}

// Standing is one player's line in the table of a round, a match or a series.
type Standing struct {
	Seat SeatID `cbor:"1,keyasint"`
	Name string `cbor:"2,keyasint"`
	Team Team   `cbor:"3,keyasint,omitempty"`
	// Place counts from 1, and players may share one. It is 0 for someone who was
	// still in a round that its host ended.
	Place     int           `cbor:"4,keyasint,omitempty"`
	Time      time.Duration `cbor:"5,keyasint,omitempty"` // that they played
	Penalty   time.Duration `cbor:"6,keyasint,omitempty"` // on their time, in a race
	Attack    int           `cbor:"7,keyasint,omitempty"`
	Pieces    int           `cbor:"8,keyasint,omitempty"`
	Lines     int           `cbor:"9,keyasint,omitempty"`
	Knockouts int           `cbor:"10,keyasint,omitempty"`
	Wins      int           `cbor:"11,keyasint,omitempty"` // in the series so far
	Finished  bool          `cbor:"12,keyasint,omitempty"` // the race
	Out       bool          `cbor:"13,keyasint,omitempty"` // they topped out or left
	// These are of a score match. Score is after any handicap.
	Score    int `cbor:"14,keyasint,omitempty"`
	Tetrises int `cbor:"15,keyasint,omitempty"`
}

// TetrisRate returns the percentage of the lines that were cleared four at a time.
func (s *Standing) TetrisRate() int {
	return game.Stats{Lines: s.Lines, Clears: [5]int{4: s.Tetrises}}.TetrisRate()
}
