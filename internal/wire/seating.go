package wire

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// The requests that find a seat give up any that the session has. If the player
// is already in a match of the format that they ask for, they get that seat
// back instead, since the likeliest reason for asking again is a dropped
// connection. The result of each is [Seated].
type (
	// JoinQueue waits for a duel. It has no result unless a seat was taken back,
	// and Seated comes as an event once there is an opponent.
	JoinQueue struct{ isRequest }

	// ChallengeBot starts a duel against a bot.
	ChallengeBot struct {
		isRequest
		Level bot.Level  `cbor:"1,keyasint"`
		Pace  bot.Pace   `cbor:"2,keyasint,omitempty"`
		Rules game.Rules `cbor:"3,keyasint"`
	}

	// JoinRoyale joins the next royale.
	JoinRoyale struct{ isRequest }

	// OpenRoom makes the player the host of a new room.
	OpenRoom struct {
		isRequest
		Terms *Terms `cbor:"1,keyasint"` // nil for the usual ones
	}

	// JoinRoom joins the room that has a code.
	JoinRoom struct {
		isRequest
		Code string `cbor:"1,keyasint"`
	}

	// ReturnToSeat takes the seat that [Status] lists, and ends any connection in it.
	ReturnToSeat struct{ isRequest }
)

// Seated puts the session in a room.
type Seated struct {
	isEvent
	Room     *Room `cbor:"1,keyasint"`
	Returned bool  `cbor:"2,keyasint"` // the seat was the player's already
}

// LeaveQueue leaves the queue. If the player was paired just before, and the
// session has yet to hear of it, the duel is called off and nobody loses it.
type LeaveQueue struct{ isRequest }

// LeaveRoom gives up the session's seat, and forfeits any match.
type LeaveRoom struct{ isRequest }
