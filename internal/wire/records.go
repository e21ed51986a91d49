package wire

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// ReadBoard has a [Board] as its result.
type ReadBoard struct {
	isRequest
	Mode    game.Mode    `cbor:"1,keyasint"`
	Period  store.Period `cbor:"2,keyasint"`
	DaysAgo uint16       `cbor:"3,keyasint,omitempty"` // picks the day or the week
}

// Board is the top of a leaderboard.
type Board struct {
	isEvent
	Board store.Board `cbor:"1,keyasint"`
}

// ReadReplay has a [Replay] as its result.
type ReadReplay struct {
	isRequest
	ID store.ID `cbor:"1,keyasint"`
}

// Replay is a stored game.
type Replay struct {
	isEvent
	Replay store.Replay `cbor:"1,keyasint"`
}

// ReadProfile has a [Profile] as its result.
type ReadProfile struct {
	isRequest
	Name string `cbor:"1,keyasint"`
}

// Profile is what anyone may know of a player.
type Profile struct {
	isEvent
	Player store.Player `cbor:"1,keyasint"`
}

// ReadHistory has a page of the player's [History] as its result.
type ReadHistory struct {
	isRequest
	Skip int `cbor:"1,keyasint"` // of their newest games
}

// History is some of the player's games, newest first. It is empty past their last.
type History struct {
	isEvent
	Games []store.Game `cbor:"1,keyasint"`
}
