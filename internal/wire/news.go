package wire

import "github.com/sshtris/sshtris/store"

// NewsFeed is what has happened to the player lately, newest first. Only the latest one matters.
type NewsFeed struct {
	isEvent
	Items []store.News `cbor:"1,keyasint"`
}

// MarkNewsRead marks the items as read, up to one that has this time.
type MarkNewsRead struct {
	isRequest
	Through int64 `cbor:"1,keyasint"` // in Unix nanoseconds, so that a client cannot send a time that is out of range
}
