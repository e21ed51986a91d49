package wire

// CreateRoom makes a lasting room that the player owns, without joining it. If the
// room is already theirs, it changes only the options that are given.
type CreateRoom struct {
	isRequest
	Name    string         `cbor:"1,keyasint"`
	Options map[string]int `cbor:"2,keyasint"` // some of [Terms.Options]
}

// NameRoom makes the room that the player hosts a lasting one, which they own.
type NameRoom struct {
	isRequest
	Name string `cbor:"1,keyasint"`
}

// SeriesPlace is where a player came in a room's series.
type SeriesPlace struct {
	Room  string `cbor:"1,keyasint"` // its name or code
	Place int    `cbor:"2,keyasint"`
	Of    int    `cbor:"3,keyasint"`
	Team  Team   `cbor:"4,keyasint,omitempty"` // whose place it is
	// Stage is where they went out of a knockout that has no places yet. Of then counts its stages.
	Stage int `cbor:"5,keyasint,omitempty"`
}
