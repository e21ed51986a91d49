package wire

import "github.com/sshtris/sshtris/store"

// ReadLobby has a [Lobby] as its result.
type ReadLobby struct{ isRequest }

// Lobby is a summary of the arcade. Many sessions share one, so it must not be changed.
type Lobby struct {
	isEvent
	Online  int          `cbor:"1,keyasint"`
	Playing int          `cbor:"2,keyasint"`
	Waiting int          `cbor:"3,keyasint"` // for a duel
	Matches int          `cbor:"4,keyasint"`
	Bots    int          `cbor:"5,keyasint"`
	People  []Person     `cbor:"6,keyasint"` // those in a game first
	Rooms   []PublicRoom `cbor:"7,keyasint"`
	Records []store.Row  `cbor:"8,keyasint"`
}

// Person is someone who is here.
type Person struct {
	Name      string `cbor:"1,keyasint"`
	Doing     string `cbor:"2,keyasint"`
	Playing   bool   `cbor:"3,keyasint"`
	Watchable bool   `cbor:"4,keyasint"`
	Bot       bool   `cbor:"5,keyasint"` // an outside one, which can be challenged
}

// PublicRoom is a room that anyone may join.
type PublicRoom struct {
	Code     string `cbor:"1,keyasint"`
	Host     string `cbor:"2,keyasint"`
	Seats    int    `cbor:"3,keyasint"`
	Capacity int    `cbor:"4,keyasint"`
	Playing  bool   `cbor:"5,keyasint"`
	Name     string `cbor:"10,keyasint,omitempty"` // of a lasting room
}
