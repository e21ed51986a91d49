package store

import (
	"errors"
	"net/netip"
	"slices"
	"time"
)

// RoomState is a room that has people in it, as it stands between rounds. It is
// what the room needs to go on after a restart. Seats are referred to by number.
type RoomState struct {
	Code     string         `cbor:"1,keyasint"`
	Options  map[string]int `cbor:"2,keyasint,omitempty"`
	Seats    []RoomSeat     `cbor:"3,keyasint,omitempty"`
	Host     int            `cbor:"4,keyasint,omitempty"`
	LastSeat int            `cbor:"5,keyasint,omitempty"`

	// The series that is being played or, if it is Won, that has just ended.
	Rounds   int       `cbor:"6,keyasint,omitempty"`
	Teams    bool      `cbor:"7,keyasint,omitempty"`
	TeamWins []int     `cbor:"8,keyasint,omitempty"`
	Won      bool      `cbor:"9,keyasint,omitempty"`
	Knockout *Knockout `cbor:"10,keyasint,omitempty"`
	Series   *Series   `cbor:"11,keyasint,omitempty"` // the last to be finished
}

// RoomSeat is one seat of a RoomState.
type RoomSeat struct {
	Number      int         `cbor:"1,keyasint"`
	Member      Member      `cbor:"2,keyasint"`
	BotLevel    int         `cbor:"3,keyasint,omitempty"`
	BotPace     int         `cbor:"4,keyasint,omitempty"`
	Gone        bool        `cbor:"5,keyasint,omitempty"`
	Barred      bool        `cbor:"6,keyasint,omitempty"`
	SittingOut  bool        `cbor:"7,keyasint,omitempty"`
	Team        int         `cbor:"8,keyasint,omitempty"`
	Handicap    int         `cbor:"9,keyasint,omitempty"`
	Wins        int         `cbor:"10,keyasint,omitempty"`
	SeriesWon   int         `cbor:"11,keyasint,omitempty"`
	PlacedAbove int         `cbor:"12,keyasint,omitempty"`
	Total       SeriesPlace `cbor:"13,keyasint,omitzero"`  // without its Member
	Private     bool        `cbor:"14,keyasint,omitempty"` // they have spectators off
}

// Knockout is a bracket's results so far. Its shape follows from its options and seeds.
type Knockout struct {
	Options map[string]int  `cbor:"1,keyasint,omitempty"`
	Seeds   []int           `cbor:"2,keyasint"` // seats, the best first
	Matches []KnockoutMatch `cbor:"3,keyasint"`
}

// KnockoutMatch is one match of a Knockout.
type KnockoutMatch struct {
	Wins    [2]int `cbor:"1,keyasint,omitzero"`
	Outcome int    `cbor:"2,keyasint,omitempty"` // 0 until it is decided
	Winner  int    `cbor:"3,keyasint,omitempty"` // an index of Wins
}

var roomStates = newTable[RoomState]("room states")

func (s *RoomState) forget(p *record) bool {
	s.Seats = slices.DeleteFunc(s.Seats, func(seat RoomSeat) bool { return p.isMember(seat.Member) })
	s.Series.forget(p)
	return true
}

// RoomStates returns the rooms that had people in them when the server last ran.
func (s *Store) RoomStates() ([]RoomState, error) {
	return read(s, func(t *txn) (states []RoomState, _ error) {
		items, err := roomStates.list(t, nil)
		for _, it := range items {
			members := it.value.Series.members()
			for i := range it.value.Seats {
				members = append(members, &it.value.Seats[i].Member)
			}
			if err := t.resolve(members...); err != nil {
				return nil, err
			}
			states = append(states, it.value)
		}
		return states, err
	})
}

// RoomUpdate is what has happened in a room since it was last saved.
type RoomUpdate struct {
	Code   string
	Serial uint64 // the same for each attempt to save it
	At     time.Time
	State  *RoomState // nil once the room is empty

	// These are kept only if the room is a lasting one.
	Options map[string]int // nil unless its owner has changed them
	Bans    []Member
	Scores  []Score
	Series  *Series // nil unless one has ended
}

// Score is an addition to a player's row in a season.
type Score struct {
	SeasonRow
	Network netip.Prefix // as in Account
}

// SaveRoom stores an update whole, so that a room's series and its season always agree.
func (s *Store) SaveRoom(u RoomUpdate) error {
	return s.update(func(t *txn) error {
		if u.State == nil {
			roomStates.delete(t, []byte(u.Code))
		} else if err := t.putRoomState(u.Code, *u.State); err != nil {
			return err
		}
		r, err := t.room(u.Code)
		switch {
		case errors.Is(err, ErrNotFound):
			return nil
		case err != nil || r.Code != u.Code || r.Serial == u.Serial:
			return err
		}
		return t.updateRoom(r, u)
	})
}

func (t *txn) putRoomState(code string, s RoomState) (err error) {
	if s.Series, err = t.storedSeries(s.Series); err != nil {
		return err
	}
	s.Seats = slices.DeleteFunc(slices.Clone(s.Seats), func(seat RoomSeat) bool { return t.isDeleted(seat.Member) })
	for i := range s.Seats {
		s.Seats[i].Member = s.Seats[i].Member.stored()
	}
	roomStates.put(t, []byte(code), s)
	return nil
}

func (t *txn) updateRoom(r *Room, u RoomUpdate) (err error) {
	r.Serial, r.Used = u.Serial, u.At.UTC()
	if u.Options != nil {
		r.Options = u.Options
	}
	for _, m := range slices.DeleteFunc(slices.Clone(u.Bans), t.isDeleted) {
		r.Bans = append(r.Bans[max(len(r.Bans)+1-maxRoomBans, 0):], m.stored())
	}
	for _, score := range u.Scores {
		id, err := t.playerToScore(score)
		if err != nil {
			return err
		}
		if score.Member = (Member{Player: id}); id != 0 {
			r.Season.add(score.SeasonRow)
		}
	}
	if u.Series != nil { // This follows the scores, which store new players.
		if r.Series, err = t.storedSeries(u.Series); err != nil {
			return err
		}
	}
	rooms.put(t, r.key(), *r)
	return nil
}

// playerToScore returns the ID of a score's player, and stores one whose first round
// this is. It returns 0 if they have been deleted since, or their network has no room.
func (t *txn) playerToScore(score Score) (uint64, error) {
	p, err := t.recordOfMember(score.Member)
	switch {
	case err != nil || p == nil:
		return 0, err
	case p.ID != 0:
		return p.ID, nil
	}
	d, err := t.draft(score.Member.Key)
	if err == nil {
		err = t.storeWithinLimits(score.Network, d, resultsShare)
	}
	switch {
	case IsRefusal(err):
		return 0, nil
	case err != nil:
		return 0, err
	default:
		return d.ID, nil
	}
}
