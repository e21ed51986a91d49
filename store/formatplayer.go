package store

import (
	"bytes"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"
)

// decodeRow decodes only what a leaderboard shows of a record: the name, the
// rating and one game. Decoding every game would double the cost of a board.
func decodeRow(data []byte, id ID) (*record, error) {
	var s struct {
		Name     string            `cbor:"2,keyasint"`
		Rating   Rating            `cbor:"6,keyasint"`
		Games    []cbor.RawMessage `cbor:"12,keyasint"`
		LastDuel time.Time         `cbor:"16,keyasint"`
	}
	if err := unmarshal(data, &s); err != nil {
		return nil, err
	}
	r := &record{Name: s.Name, Rating: s.Rating, LastDuel: s.LastDuel}
	// A game is a map of under 24 fields, whose head is one byte. Keys are sorted, so
	// the first field, the ID, comes straight after that.
	idField := append([]byte{1}, marshal(&id)...)
	i := slices.IndexFunc(s.Games, func(raw cbor.RawMessage) bool { return bytes.HasPrefix(raw[1:], idField) })
	if i < 0 {
		return r, nil
	}
	var e storedEntry
	if err := unmarshal(s.Games[i], &e); err != nil {
		return nil, err
	}
	r.Games = []entry{e.load()}
	return r, r.checkResults()
}
