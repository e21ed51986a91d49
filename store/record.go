package store

import (
	"iter"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A record is what is stored about a player. A new field takes an unused key,
// and also needs a line in merge (for Link) and in player (to be read and exported).
type record struct {
	ID          uint64            `cbor:"1,keyasint"`
	Name        string            `cbor:"2,keyasint"`
	Keys        []Key             `cbor:"3,keyasint"`
	Aliases     []uint64          `cbor:"4,keyasint,omitempty"`
	Played      int               `cbor:"5,keyasint,omitempty"`
	Rating      Rating            `cbor:"6,keyasint"`
	Wins        int               `cbor:"9,keyasint,omitempty"`
	Losses      int               `cbor:"10,keyasint,omitempty"`
	Settings    map[string]string `cbor:"11,keyasint,omitempty"`
	Games       []entry           `cbor:"12,keyasint,omitempty"` // the last to be stored first; see history.go
	Suspended   []entry           `cbor:"13,keyasint,omitempty"` // newest first
	Tries       []try             `cbor:"14,keyasint,omitempty"` // newest first
	Pruned      day               `cbor:"15,keyasint,omitempty"` // Games has every game that stands on a board since; see oldestCurrent
	LastDuel    time.Time         `cbor:"16,keyasint,omitzero"`  // that was rated
	RatedAfter  ID                `cbor:"17,keyasint,omitempty"` // a reset or a link replaced the rating after this game
	NameLocked  bool              `cbor:"18,keyasint,omitempty"`
	HiddenUntil time.Time         `cbor:"19,keyasint,omitzero"`  // when their bans end, or zero if their rows are shown
	PastMonths  []MonthBest       `cbor:"21,keyasint,omitempty"` // of the archived games, and those that earlier formats deleted
	Streaks     streaks           `cbor:"22,keyasint,omitempty"`
	ZenLines    int               `cbor:"23,keyasint,omitempty"`
	RoyaleWins  int               `cbor:"30,keyasint,omitempty"`
	Social      social            `cbor:"40,keyasint,omitzero"`
	Bot         bool              `cbor:"65,keyasint,omitempty"`
}

func (r *record) encode() []byte { return marshal(r) }

func (r *record) decode(data []byte) error {
	*r = record{Settings: map[string]string{}}
	if err := unmarshal(data, r); err != nil {
		return err
	}
	return r.checkResults()
}

// hasID reports whether the player has an ID, or had it before a link.
func (r *record) hasID(id uint64) bool { return r.ID == id || slices.Contains(r.Aliases, id) }

// An entry is a game in a record. Its recordings are kept under its ID.
type entry struct {
	Game
	serial   uint64
	size     int  // of its recordings
	rank     int  // all-time, on becoming a personal best
	retired  bool // it left the suspended games without being finished
	archived bool // it is in historyBucket, and not in the stored record

	// What a duel did to each side's rating, or nil where it does not count.
	change, rivalChange *ratingChange
	// What is left of its recordings, if they were deleted to make room.
	deleted *recordings
}

// A try is a player's first Daily of a day.
type try struct {
	Serial uint64    `cbor:"1,keyasint,omitempty"`
	Began  time.Time `cbor:"2,keyasint"`
	Saved  bool      `cbor:"3,keyasint,omitempty"`
	// NextGame is the first ID that was unused at the try's first key, or 0 if that is not known.
	NextGame ID `cbor:"4,keyasint,omitempty"`
}

// recordings is the large part of a game, which is stored apart from its player.
type recordings struct {
	Rounds      []game.Recording `cbor:"1,keyasint,omitempty"`
	RivalRounds []game.Recording `cbor:"2,keyasint,omitempty"`
	Rival       uint64           `cbor:"3,keyasint,omitempty"` // a player's ID, so that no name of theirs is copied
	Label       string           `cbor:"4,keyasint,omitempty"` // of a rival who is no player
	Won         bool             `cbor:"5,keyasint,omitempty"`
}

func (r *recordings) encode() []byte           { return marshal(r) }
func (r *recordings) decode(data []byte) error { return unmarshal(data, r) }

func (r *recordings) size() int {
	n := 0
	for _, round := range slices.Concat(r.Rounds, r.RivalRounds) {
		n += len(round)
	}
	return n
}

// size returns about how many bytes the player stores.
func (r *record) size() int {
	const fixedSize, entrySize, trySize, monthSize, streakSize = 100, 64, 24, 24, 13
	n := fixedSize + entrySize*(len(r.Games)+len(r.Suspended)) + trySize*len(r.Tries)
	n += monthSize*len(r.PastMonths) + streakSize*len(r.Streaks)
	for _, key := range r.Keys {
		n += len(key)
	}
	for name, setting := range r.Settings {
		n += len(name) + len(setting)
	}
	for e := range r.entries() {
		n += e.size
	}
	return n
}

// entries yields the stored games, and then the suspended ones.
func (r *record) entries() iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for _, entries := range [...][]entry{r.Games, r.Suspended} {
			for i := range entries {
				if !yield(&entries[i]) {
					return
				}
			}
		}
	}
}

// checkResults refuses a decoded record with a result that no game can have.
func (r *record) checkResults() error {
	for e := range r.entries() {
		if !e.Valid() {
			return errMalformed
		}
	}
	if slices.ContainsFunc(r.PastMonths, func(b MonthBest) bool { return !b.Valid() }) {
		return errMalformed
	}
	return nil
}

// game returns a game of the history, or nil.
func (r *record) game(id ID) *entry {
	if i := slices.IndexFunc(r.Games, func(e entry) bool { return e.ID == id }); i >= 0 {
		return &r.Games[i]
	}
	return nil
}

// addToHistory puts a game at the head of the history.
func (r *record) addToHistory(e entry) {
	r.Games = slices.Insert(r.Games, 0, e)
	r.Played++
}

// dropReplay leaves a game with its result, and with what recs says of the rival.
func (e *entry) dropReplay(recs recordings) {
	recs.Rounds, recs.RivalRounds = nil, nil
	e.deleted, e.size, e.NoReplay = &recs, 0, true
}
