package wire

import (
	"time"

	"github.com/sshtris/sshtris/store"
)

// NewsFeed is what has happened to the player lately, newest first. Only the latest one matters.
type NewsFeed struct {
	isEvent
	Items []store.News `cbor:"1,keyasint"`
}

// MarkNewsRead marks the items as read, up to one that has this time.
type MarkNewsRead struct {
	isRequest
	Through time.Time `cbor:"1,keyasint"`
}
