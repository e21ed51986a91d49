package wire

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// OpenRace has an [OpenedRace] as its result. The session then starts a game with the
// ghost's pieces, and the first such game that is saved is the race's result.
type OpenRace struct {
	isRequest
	Ghost store.ID `cbor:"1,keyasint"`
}

// OpenedRace is a stored game to race against.
type OpenedRace struct {
	isEvent
	Race store.Race `cbor:"1,keyasint"`
}

// SendRace leaves a race in another player's news.
type SendRace struct {
	isRequest
	Ghost store.ID `cbor:"1,keyasint"`
	To    string   `cbor:"2,keyasint"`
}

// ReadNextAbove has as its result the [Replay] of the row just above the
// player's on a mode's all-time leaderboard, or their own if they lead it.
type ReadNextAbove struct {
	isRequest
	Mode game.Mode `cbor:"1,keyasint"`
}
