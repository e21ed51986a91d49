package wire

import (
	"cmp"

	"github.com/sshtris/sshtris/store"
)

// Status is who the session is, and what waits for them. It is the first event
// on a link, and comes again when the player's data changes.
type Status struct {
	isEvent
	Key    store.Key    `cbor:"1,keyasint"` // empty for a guest
	Player store.Player `cbor:"2,keyasint"`
	// Resumable has one game a mode, newest first. It includes any that is open
	// on another of the player's connections.
	Resumable []store.Suspended `cbor:"3,keyasint"`
	Seat      *OtherSeat        `cbor:"4,keyasint"`
	Unsaved   bool              `cbor:"5,keyasint"` // the last game that they closed is not on the disk
	Online    int               `cbor:"6,keyasint"`
	MOTD      string            `cbor:"7,keyasint"`
	// DailyReturned means that the server's stop cut their Daily short, and gave the try back.
	DailyReturned bool `cbor:"8,keyasint"`
	Held          int  `cbor:"30,keyasint,omitempty"` // games that wait for review; only for an admin
	// Undelivered is an edge's account, as the player leaves, of what has not reached the home.
	Undelivered string `cbor:"9,keyasint,omitempty"`
	// Place is theirs in the last series of a room that this session has left.
	Place *SeriesPlace `cbor:"50,keyasint,omitempty"`
}

// Guest reports whether the session came with no key, so that nothing is stored.
func (s *Status) Guest() bool { return s.Key == "" }

// OtherSeat is a running match in which the player sits on another connection,
// or sat until it dropped. A room keeps a player's seat for as long as it lives,
// even if they left on purpose.
type OtherSeat struct {
	Format  Format `cbor:"1,keyasint"`
	Dropped bool   `cbor:"2,keyasint"` // a short time ago, so the seat is being held

	// These are of a room, and zero for any other format.
	Code   string `cbor:"3,keyasint"`
	Host   string `cbor:"4,keyasint"`           // empty while nobody is connected to it
	People int    `cbor:"5,keyasint"`           // who are in it now
	Name   string `cbor:"6,keyasint,omitempty"` // of a lasting room
}

// Address returns what follows the room command in an invitation.
func (s *OtherSeat) Address() string { return cmp.Or(s.Name, s.Code) }

// ReadStatus brings a fresh [Status].
type ReadStatus struct{ isRequest }

// Notice is a line that the player should be shown, whatever they are doing.
type Notice struct {
	isEvent
	Text string `cbor:"1,keyasint"`
}

// Rename changes the player's name.
type Rename struct {
	isRequest
	Name string `cbor:"1,keyasint"`
}

// SaveSettings stores the settings that have changed.
type SaveSettings struct {
	isRequest
	Changes map[string]string `cbor:"1,keyasint"`
}

// Leave ends the visit. A solo game is suspended, and a seat in a match is held
// for a while. [Left] follows once all that the session wrote has had its try.
type Leave struct {
	isRequest
	// Dropped means that the link has failed, and the session may still be playing.
	// Its solo game then stays open for a while, for [RejoinGame].
	Dropped bool `cbor:"1,keyasint"`
}

// Left is the last event on a link.
type Left struct {
	isEvent
	Status *Status `cbor:"1,keyasint"`
}
