package wire

import "time"

// MaxChatLength is how many characters a chat message can have.
const MaxChatLength = 200

// PostChat adds a message to the lobby's chat, or to that of the room which the
// session is in or is watching.
type PostChat struct {
	isRequest
	Text   string `cbor:"1,keyasint"`
	InRoom bool   `cbor:"2,keyasint"`
}

// MuteChat hides another player's messages, challenges and races from this player, or shows them again.
type MuteChat struct {
	isRequest
	Name   string `cbor:"1,keyasint"`
	Unmute bool   `cbor:"2,keyasint"`
}

// Chat is the recent messages of the chat that the session follows, oldest
// first. Only the latest one matters.
type Chat struct {
	isEvent
	Lines  []ChatLine `cbor:"1,keyasint"`
	InRoom bool       `cbor:"2,keyasint"`
}

// A ChatLine is one message. One with no Name is from the arcade.
type ChatLine struct {
	Number uint64    `cbor:"1,keyasint"` // higher for each later message
	At     time.Time `cbor:"2,keyasint"`
	Name   string    `cbor:"3,keyasint"`
	Text   string    `cbor:"4,keyasint"`
}
