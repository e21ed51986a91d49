package store

import (
	"time"

	"github.com/sshtris/sshtris/game"
)

// storedEntry is an entry in the file. It is a type of its own because an entry
// embeds game.Result, which knows nothing of storage.
type storedEntry struct {
	ID      ID            `cbor:"1,keyasint"`
	Mode    game.Mode     `cbor:"2,keyasint,omitempty"`
	Score   int           `cbor:"3,keyasint,omitempty"`
	Lines   int           `cbor:"4,keyasint,omitempty"`
	Pieces  int           `cbor:"5,keyasint,omitempty"`
	Time    time.Duration `cbor:"6,keyasint,omitempty"`
	End     game.End      `cbor:"7,keyasint,omitempty"`
	Reason  game.Reason   `cbor:"8,keyasint,omitempty"`
	At      storedTime    `cbor:"9,keyasint"`
	Serial  uint64        `cbor:"10,keyasint,omitempty"`
	Size    int           `cbor:"11,keyasint,omitempty"`
	Rank    int           `cbor:"12,keyasint,omitempty"`
	Retired bool          `cbor:"13,keyasint,omitempty"`

	// Key 14 was used by format 2.
	Change      *ratingChange `cbor:"15,keyasint,omitzero"`
	RivalChange *ratingChange `cbor:"16,keyasint,omitzero"`
	Deleted     *recordings   `cbor:"17,keyasint,omitzero"`
	Level       int           `cbor:"18,keyasint,omitempty"`
	GarbageLeft int           `cbor:"19,keyasint,omitempty"`
	Placing     Placing       `cbor:"30,keyasint,omitzero"`
}

// MarshalCBOR encodes the entry as a storedEntry.
func (e *entry) MarshalCBOR() ([]byte, error) { return marshal(new(storeEntry(*e))), nil }

// UnmarshalCBOR decodes a storedEntry.
func (e *entry) UnmarshalCBOR(data []byte) error {
	var s storedEntry
	err := decoding.Unmarshal(data, &s)
	*e = s.load()
	return err
}

func storeEntry(e entry) storedEntry {
	return storedEntry{
		ID: e.ID, Mode: e.Mode, Score: e.Score, Lines: e.Lines, Pieces: e.Pieces, Time: e.Time, End: e.End, Reason: e.Reason, Level: e.Level,
		At: storeTime(e.At), Serial: e.serial, Size: e.size, Rank: e.rank, Retired: e.retired,
		Change: e.change, RivalChange: e.rivalChange,
		Deleted: e.deleted, Placing: e.Placing, GarbageLeft: e.GarbageLeft,
	}
}

func (s storedEntry) load() entry {
	result := game.Result{
		Mode: s.Mode, Score: s.Score, Lines: s.Lines, Pieces: s.Pieces, Time: s.Time, End: s.End, Reason: s.Reason,
		Level: s.Level, GarbageLeft: s.GarbageLeft,
	}
	return entry{
		Game:   Game{ID: s.ID, Result: result, At: s.At.load(), Placing: s.Placing, NoReplay: s.Deleted != nil},
		serial: s.Serial, size: s.Size, rank: s.Rank, retired: s.Retired,
		change: s.Change, rivalChange: s.RivalChange,
		deleted: s.Deleted,
	}
}
