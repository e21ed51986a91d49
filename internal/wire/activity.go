package wire

import "github.com/sshtris/sshtris/store"

// Topics is a set of things that a session can follow.
type Topics uint8

// The topics. A session follows at most one of the chats.
const (
	LobbyChat Topics = 1 << iota // brings [Chat]
	RoomChat                     // brings [Chat]
	MenuFeed                     // brings [Activity] and [NewsFeed]
)

// Follow replaces the topics that the session follows. Each one's event comes at
// once, and again whenever it changes.
type Follow struct {
	isRequest
	Topics Topics `cbor:"1,keyasint"`
}

// Activity is what a player could join right now. Many sessions share one, so it
// must not be changed. Only the latest one matters.
type Activity struct {
	isEvent
	// Waiting is who has waited longest for a duel, or "someone" if they have
	// turned spectators off. It is empty if nobody waits.
	Waiting     string      `cbor:"1,keyasint"`
	Room        *PublicRoom `cbor:"2,keyasint"` // the newest listed room with a free seat
	DailyLeader *store.Row  `cbor:"3,keyasint"`
}

// Challenges names the people who are waiting to duel this player, oldest first.
// To accept, challenge them back. Only the latest one matters.
type Challenges struct {
	isEvent
	Names []string `cbor:"1,keyasint"`
}
