package room

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// maxAbsent is how many seats a room keeps for people who have gone. Past that,
// it forgets whoever went first.
const maxAbsent = 2 * wire.MaxSeats

// RejoinPriority ranks the seats that a person could return to. The higher it is,
// the more they would lose by taking another seat.
type RejoinPriority uint8

// The priorities, lowest first.
const (
	NothingToRejoin RejoinPriority = iota // the seat has gone, or nothing is lost by taking another
	Barred                                // the host has sent them out
	Kept                                  // they have left, and the room keeps their wins, team and role
	Taken                                 // they are in it
	Held                                  // they dropped out of it, less than SeatHeld ago
)

// RejoinPriority returns the priority of a seat for its person.
func (r *Room) RejoinPriority(id wire.SeatID) RejoinPriority {
	s, absent := r.find(id), r.findAbsent(id)
	switch {
	case absent != nil && absent.barred:
		return Barred
	case absent != nil:
		return Kept
	case s != nil && s.away():
		return Held
	case s != nil && (r.atStake(s) || r.keeps(s)):
		return Taken
	default:
		return NothingToRejoin
	}
}

// keeps reports whether a seat outlives its person's leaving. That needs a key to know them by.
func (r *Room) keeps(s *seat) bool {
	return r.format.hosted && !s.Guest && !s.isBot() && r.phase != wire.Closed
}

// unused reports whether the room has only ever had its first seat, so that there is nothing in it to lose.
func (r *Room) unused() bool { return r.lastSeat == 1 }

func (r *Room) findAbsent(id wire.SeatID) *seat {
	if i := slices.IndexFunc(r.absent, func(s *seat) bool { return s.id == id }); i >= 0 {
		return r.absent[i]
	}
	return nil
}

// forgetAbsent gives up all but the latest of the seats that are kept.
func (r *Room) forgetAbsent(keep int) {
	for ; len(r.absent) > keep; r.absent = slices.Delete(r.absent, 0, 1) {
		r.emit(Unseated{Seat: r.absent[0].id})
	}
}

// Return says that a seat's person is in it on a new connection. One who had left
// needs a free place, as anyone would.
type Return struct {
	Seat wire.SeatID
	Person
}

// ErrBarred refuses someone whom a room's host has sent out.
var ErrBarred = errors.New("that room's host has removed you from it")

func (in Return) apply(r *Room) error {
	if s := r.findAbsent(in.Seat); s != nil {
		if s.barred {
			return ErrBarred
		}
		if err := r.checkSpace(); err != nil {
			return err
		}
		s.gone = false
		r.absent = slices.DeleteFunc(r.absent, func(other *seat) bool { return other == s })
		r.seats = append(r.seats, s)
		slices.SortFunc(r.seats, func(a, b *seat) int { return cmp.Compare(a.id, b.id) })
	}
	return r.at(in.Seat, func(s *seat) {
		s.Person, s.heldUntil, s.forfeited, r.changed = in.Person, time.Time{}, false, true
		r.noteArrival(s)
		r.announce(s.Name + " is back")
		r.roomOf(s).deal(s, false)
	})
}
