package store

import (
	"cmp"
	"slices"
	"time"
)

// maxSeasonRows bounds a season's table. Past it, the last row makes way for a newcomer.
const maxSeasonRows = 500

// Season is a lasting room's table over some evenings.
type Season struct {
	Number int         `cbor:"1,keyasint"` // from 1
	Began  time.Time   `cbor:"2,keyasint"`
	Table  []SeasonRow `cbor:"3,keyasint,omitempty"` // best first
}

// SeasonRow is what one player has scored in a season.
type SeasonRow struct {
	Member Member `cbor:"1,keyasint"`
	Points int    `cbor:"2,keyasint,omitempty"`
	Wins   int    `cbor:"3,keyasint,omitempty"` // of rounds
	Rounds int    `cbor:"4,keyasint,omitempty"`
}

// seasons has those that have ended, by their room's code and then their number.
var seasons = newTable[Season]("seasons")

func seasonKey(code string, number int) []byte { return append([]byte(code), idKey(uint64(number))...) }

func (s *Season) forget(p *record) bool {
	s.Table = slices.DeleteFunc(s.Table, func(row SeasonRow) bool { return p.isMember(row.Member) })
	return true
}

// add adds a row's figures to those of its player.
func (s *Season) add(row SeasonRow) {
	i := slices.IndexFunc(s.Table, func(other SeasonRow) bool { return other.Member.Player == row.Member.Player })
	if i < 0 {
		s.Table = append(s.Table[:min(len(s.Table), maxSeasonRows-1)], SeasonRow{Member: row.Member})
		i = len(s.Table) - 1
	}
	sum := &s.Table[i]
	sum.Points, sum.Wins, sum.Rounds = max(sum.Points+row.Points, 0), sum.Wins+row.Wins, sum.Rounds+row.Rounds
	slices.SortStableFunc(s.Table, func(a, b SeasonRow) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins, a.Rounds-b.Rounds) })
}

// resolveSeason names a season's players, adds up those who have been linked, and
// leaves out any who are banned from the server.
func (t *txn) resolveSeason(s *Season, now time.Time) error {
	stored := s.Table
	s.Table = nil
	for _, row := range stored {
		p, err := t.playerWithID(row.Member.Player)
		if err != nil {
			return err
		}
		if p != nil && !now.Before(p.HiddenUntil) {
			row.Member = Member{Player: p.ID, Name: p.Name}
			s.add(row)
		}
	}
	return nil
}

// RoomSeason returns a season of a lasting room, which may be the current one.
func (s *Store) RoomSeason(code string, number int, now time.Time) (Season, error) {
	return read(s, func(t *txn) (Season, error) {
		r, err := t.room(code)
		if err != nil {
			return Season{}, err
		}
		season := &r.Season
		if number != season.Number {
			if season, err = seasons.get(t, seasonKey(r.Code, number)); err != nil {
				return Season{}, err
			}
		}
		if season == nil {
			return Season{}, refuse("that room has no such season; it is in season %d", r.Season.Number)
		}
		err = t.resolveSeason(season, now)
		return *season, err
	})
}

// NewSeason puts a lasting room's table away, and starts an empty one.
func (s *Store) NewSeason(code string, now time.Time) error {
	return s.changeRoom(code, func(t *txn, r *Room) error {
		if len(r.Season.Table) == 0 {
			return refuse("nobody has played in season %d yet", r.Season.Number)
		}
		seasons.put(t, seasonKey(r.Code, r.Season.Number), r.Season)
		r.Season = Season{Number: r.Season.Number + 1, Began: now.UTC()}
		return nil
	})
}

// Series is the final order of a room's series or knockout.
type Series struct {
	At      time.Time      `cbor:"1,keyasint"`
	Options map[string]int `cbor:"2,keyasint,omitempty"`
	Places  []SeriesPlace  `cbor:"3,keyasint,omitempty"` // best first
}

// SeriesPlace is what one player did over a series.
type SeriesPlace struct {
	Member    Member        `cbor:"1,keyasint,omitzero"`
	Seat      int           `cbor:"2,keyasint,omitempty"`
	Place     int           `cbor:"3,keyasint,omitempty"`
	Team      int           `cbor:"4,keyasint,omitempty"`
	Wins      int           `cbor:"5,keyasint,omitempty"`
	Time      time.Duration `cbor:"6,keyasint,omitempty"`
	Attack    int           `cbor:"7,keyasint,omitempty"`
	Pieces    int           `cbor:"8,keyasint,omitempty"`
	Lines     int           `cbor:"9,keyasint,omitempty"`
	Knockouts int           `cbor:"10,keyasint,omitempty"`
	Score     int           `cbor:"11,keyasint,omitempty"` // in score matches, as is Tetrises
	Tetrises  int           `cbor:"12,keyasint,omitempty"`
}

// The methods of a Series accept nil.

func (s *Series) members() (members []*Member) {
	for i := 0; s != nil && i < len(s.Places); i++ {
		members = append(members, &s.Places[i].Member)
	}
	return members
}

func (s *Series) forget(p *record) {
	if s != nil {
		s.Places = slices.DeleteFunc(s.Places, func(place SeriesPlace) bool { return p.isMember(place.Member) })
	}
}

// storedSeries returns a copy of a series as the file has it. That has no keys, since
// it may outlast them: a person who is not stored has only their made-up name.
func (t *txn) storedSeries(s *Series) (*Series, error) {
	if s == nil {
		return nil, nil
	}
	stored := &Series{At: s.At.UTC(), Options: s.Options}
	stored.Places = slices.DeleteFunc(slices.Clone(s.Places), func(place SeriesPlace) bool { return t.isDeleted(place.Member) })
	err := t.resolve(stored.members()...)
	for _, m := range stored.members() {
		*m = Member{Player: m.Player, Name: m.Name}.stored()
	}
	return stored, err
}

// RoomRecord is a player's part in one season of a lasting room.
type RoomRecord struct {
	Room   string `json:"room"`
	Season int    `json:"season"`
	Points int    `json:"points"`
	Wins   int    `json:"wins"`
	Rounds int    `json:"rounds"`
}

// RoomRecords returns the rows that the player with a key has in any room's seasons.
func (s *Store) RoomRecords(key Key) ([]RoomRecord, error) {
	return read(s, func(t *txn) ([]RoomRecord, error) {
		p, err := t.recordOf(key)
		if err != nil {
			return nil, err
		}
		all, err := rooms.list(t, nil)
		records := []RoomRecord{}
		for _, r := range all {
			past, err := seasons.list(t, []byte(r.value.Code))
			if err != nil {
				return nil, err
			}
			for _, season := range append(past, item[Season]{value: r.value.Season}) {
				for _, row := range season.value.Table {
					if p.isMember(row.Member) {
						records = append(records, RoomRecord{r.value.Name, season.value.Number, row.Points, row.Wins, row.Rounds})
					}
				}
			}
		}
		return records, err
	})
}
