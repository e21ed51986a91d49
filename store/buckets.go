package store

import (
	"encoding/binary"
	"slices"
)

// A bucket is the name of one of bbolt's. Those below are the core of the file.
// A feature that needs another declares a table.
type bucket string

const (
	metaBucket    bucket = "meta"
	playersBucket bucket = "players" // player ID → record
	replaysBucket bucket = "replays" // game ID → recordings
	historyBucket bucket = "history" // player ID, then game ID → an archived entry
	bansBucket    bucket = "bans"    // lower-case target → ban
	runsBucket    bucket = "runs"    // the start of a run of rows → how many it has

	// The indexes, each of which maps to a player ID.
	keysBucket    bucket = "keys"    // fingerprint
	namesBucket   bucket = "names"   // lower-case name
	aliasesBucket bucket = "aliases" // the ID of a player who was merged away
	gamesBucket   bucket = "games"   // game ID
	rowsBucket    bucket = "rows"    // board, then standing
	bestsBucket   bucket = "bests"   // personal bests, newest first
	spareBucket   bucket = "spare"   // the ID of a game whose replay may be deleted to make room
	heldBucket    bucket = "held"    // games that are held for review, oldest first
	hiddenBucket  bucket = "hidden"  // banned players, by when their rows come back
)

var (
	// sourceBuckets are in every format. A migration converts them, and builds the rest again.
	sourceBuckets = []bucket{metaBucket, playersBucket, replaysBucket, bansBucket}
	indexBuckets  = []bucket{
		keysBucket, namesBucket, aliasesBucket, gamesBucket, rowsBucket, bestsBucket, spareBucket, heldBucket, hiddenBucket,
	}
	// Deleting from personalBuckets leaves bytes in the file that should not stay there.
	personalBuckets = []bucket{keysBucket, namesBucket, gamesBucket, bansBucket}
	coreBuckets     = slices.Concat(sourceBuckets, []bucket{historyBucket, runsBucket}, indexBuckets)
)

func (b bucket) isIndex() bool { return slices.Contains(indexBuckets, b) }

// The keys of metaBucket.
var (
	formatKey = []byte("format")
	secretKey = []byte("secret")
	ledgerKey = []byte("ledger")
	motdKey   = []byte("motd")
)

func idKey[T ~uint64](id T) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

// The ledger holds the running totals.
type ledger struct {
	Players    int    `cbor:"1,keyasint,omitempty"`
	Games      int    `cbor:"2,keyasint,omitempty"`
	LastPlayer uint64 `cbor:"3,keyasint,omitempty"`
	LastGame   ID     `cbor:"4,keyasint,omitempty"`
	Pruned     day    `cbor:"5,keyasint,omitempty"`
	Held       int    `cbor:"6,keyasint,omitempty"` // games that wait for review
	Erased     bool   `cbor:"7,keyasint,omitempty"` // free pages may hold personal data that was deleted
	Private    bool   `cbor:"8,keyasint,omitempty"` // the arcade was last served to members only
}

func (l *ledger) encode() []byte           { return marshal(l) }
func (l *ledger) decode(data []byte) error { return unmarshal(data, l) }
