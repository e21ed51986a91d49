package room

import (
	"errors"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// SetLasting tells a room what the store has of it, whenever that changes. With the
// zero value it is an ordinary room.
type SetLasting struct{ Room store.Room }

func (in SetLasting) apply(r *Room) error {
	newOwner := r.ownerID != in.Room.Owner.Player
	r.name, r.ownerID, r.season, r.changed = in.Room.Name, in.Room.Owner.Player, wire.SeasonOf(in.Room.Season), true
	if i := slices.IndexFunc(r.seats, r.isOwner); i >= 0 && newOwner {
		r.owner = r.seats[i]
	}
	for _, s := range r.absent {
		s.barred = s.barred && !r.isOwner(s)
	}
	return nil
}

// isOwner reports whether a seat's person owns the room in the store. What they
// change outlasts the evening, and nobody can remove them.
func (r *Room) isOwner(s *seat) bool { return r.ownerID != 0 && s.Player == r.ownerID }

// noteArrival gives the host's role to a lasting room's owner, or to the first to
// come to any other room.
func (r *Room) noteArrival(s *seat) {
	if r.isOwner(s) || r.owner == nil && r.name == "" {
		r.owner = s
	}
}

func (s *seat) member() store.Member { return store.Member{Player: s.Player, Key: s.Key, Name: s.Name} }

// score adds to a person's row in the season.
func (r *Room) score(s *seat, points, wins, rounds int) {
	if s.Key != "" && r.code != "" {
		r.emit(Scored{store.Score{Network: s.Network, SeasonRow: store.SeasonRow{Member: s.member(), Points: points, Wins: wins, Rounds: rounds}}})
	}
}

// scoreRound gives each player of a round that has been won a point for everyone
// whom they placed above. A knockout gives its points at the end instead.
func (r *Room) scoreRound() {
	for _, s := range r.round.players {
		points := 0
		for _, other := range r.round.players {
			if other.place > s.place && !r.format.inBracket {
				points++
			}
		}
		r.score(s, points, sideOf(s.side == r.round.winner.side), 1)
	}
}

// Unbar lifts the ban on any player who has the given key or name. It fails if there is none.
type Unbar struct {
	Key  store.Key
	Name string
}

func (in Unbar) apply(r *Room) error {
	err := errors.New("nobody of that name was removed from this room")
	for _, s := range r.absent {
		if s.barred && (s.Key == in.Key || strings.EqualFold(s.Name, in.Name)) {
			s.barred, r.changed, err = false, true, nil
		}
	}
	return err
}

// forgottenName stands for a player whose data has been deleted.
const forgottenName = "(unknown)"

// Forget removes all trace of a seat's person, whose data has been deleted.
type Forget struct{ Seat wire.SeatID }

func (in Forget) apply(r *Room) error { //nolint:unparam // The signature is Input's.
	s := r.find(in.Seat)
	if s == nil {
		if s = r.findAbsent(in.Seat); s == nil {
			return nil
		}
		r.absent = slices.DeleteFunc(r.absent, func(other *seat) bool { return other == s })
		r.emit(Unseated{Seat: s.id})
	}
	s.Person, r.news, r.changed = Person{Name: forgottenName, Guest: true}, nil, true
	s.total.Name = s.Name
	r.series.table, r.series.podium = withoutName(r.series.table, s), withoutName(r.series.podium, s)
	if last := r.lastSeries; last != nil {
		places := slices.DeleteFunc(slices.Clone(last.Places), func(p store.SeriesPlace) bool { return p.Seat == int(s.id) })
		r.lastSeries = &store.Series{At: last.At, Options: last.Options, Places: places}
	}
	if !s.gone {
		r.emit(Kicked{Seat: s.id})
		r.leave(s, "left")
	}
	return nil
}

func withoutName(table []wire.Standing, s *seat) []wire.Standing {
	table = slices.Clone(table)
	for i := range table {
		if table[i].Seat == s.id {
			table[i].Name = forgottenName
		}
	}
	return table
}
