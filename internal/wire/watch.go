package wire

import "github.com/sshtris/sshtris/game"

// SetWatchable says whether others may watch the session.
type SetWatchable struct {
	isRequest
	Watchable bool `cbor:"1,keyasint"`
}

// Viewers is how many people are watching the session.
type Viewers struct {
	isEvent
	Count int `cbor:"1,keyasint"`
}

// Watch follows the player with a name from one game to the next. Its result is
// the first [Watched].
type Watch struct {
	isRequest
	Name string `cbor:"1,keyasint"`
}

// WatchRoom shows the whole of the room that has a name or a code, and takes no seat.
// Its result is the first [Watched], whose Room has no Own. A lasting room can be
// watched while it is empty.
type WatchRoom struct {
	isRequest
	Room string `cbor:"1,keyasint"`
}

// Unwatch stops watching.
type Unwatch struct{ isRequest }

// ReadWatched brings a fresh [Watched], with at most so many others in its room.
// Viewers ask at their own pace, so that a crowd costs the player nothing.
type ReadWatched struct {
	isRequest
	Others int `cbor:"1,keyasint"`
}

// Showing is what a watched player is doing.
type Showing uint8

// What a viewer can find.
const (
	ShowingNothing Showing = iota // they are between games
	ShowingSolo
	ShowingPaused // a solo game, whose well must be hidden
	ShowingRoom
	ShowingEnded // they have left, or turned watching off
)

// Watched is what a viewer sees.
type Watched struct {
	isEvent
	Name    string         `cbor:"1,keyasint"` // as the player spells it
	Showing Showing        `cbor:"2,keyasint"`
	Solo    *game.Snapshot `cbor:"3,keyasint"`
	Room    *Room          `cbor:"4,keyasint"`
	// Feed is the same for all who watch one session, so that they can share what they see.
	Feed uint64 `cbor:"5,keyasint,omitempty"`
}
