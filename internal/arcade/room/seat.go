package room

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// SeatHeld is how long a player who drops out of a match has to come back. It
// is enough to open a new tab and connect again.
const SeatHeld = time.Minute

// Person is who takes a seat.
type Person struct {
	Name    string
	Key     store.Key // empty for a guest
	Player  uint64    // their ID in the store, or 0
	Guest   bool
	Rating  store.Rating
	Network netip.Prefix // that they connect from; zero if addresses are not told apart
	Private bool         // viewers may not see their well
}

// A seat is a person's or a bot's place in a room.
type seat struct {
	Person
	id      wire.SeatID
	level   bot.Level // 0 for a person
	pace    bot.Pace  // 0 for its level's own
	ownSide side      // counts its own wins, and is its side unless it is in a team

	heldUntil time.Time // set while the person is away
	gone      bool
	ready     bool
	emotedAt  time.Time
	targeting wire.Targeting
	deals     int  // how often its game has been dealt, in any round
	placed    bool // a piece has locked in this match while its person was there

	// These are of a room with a host.
	team        wire.Team
	handicap    wire.Handicap
	sittingOut  bool
	barred      bool
	seriesWon   int
	placedAbove int           // how many it has placed above, over the series
	total       wire.Standing // of the series; zero until it has played in it
	matchRoom   *Room         // while they have a knockout's match running
	forfeited   bool          // a knockout's match, and they have not come back since

	play
}

// A side is the seats that win or lose together, and never attack each other.
type side struct{ wins int }

func (s *seat) isBot() bool     { return s.level != 0 }
func (s *seat) away() bool      { return !s.heldUntil.IsZero() }
func (s *seat) connected() bool { return !s.isBot() && !s.away() }

// find returns the seat with an ID, or nil if it has gone.
func (r *Room) find(id wire.SeatID) *seat {
	if i, found := slices.BinarySearchFunc(r.seats, id, func(s *seat, id wire.SeatID) int { return int(s.id - id) }); found {
		return r.seats[i]
	}
	return nil
}

// at makes a change to a seat, unless it has gone.
func (r *Room) at(id wire.SeatID, change func(*seat)) error {
	if s := r.find(id); s != nil {
		change(s)
	}
	return nil
}

func (r *Room) add(s *seat) {
	r.lastSeat++
	s.id, s.team = r.lastSeat, r.smallerTeam()
	r.seats = append(r.seats, s)
	r.changed = true
}

// remove takes a seat away, and closes the room behind its last person.
func (r *Room) remove(s *seat) {
	if s.gone {
		return
	}
	r.roomOf(s).record(s)
	s.gone, s.ready, s.heldUntil, r.changed = true, false, time.Time{}, true
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	if guests := r.series.guests; s.Guest && (s.dealt || s.total.Seat != 0) { // They still have a place on the podium.
		guests = append(guests, s)
		r.series.guests = guests[max(len(guests)-maxAbsent, 0):]
	}
	if r.keeps(s) {
		r.absent = append(r.absent, s)
		r.emit(Vacated{Seat: s.id})
		r.forgetAbsent(maxAbsent)
	} else {
		r.emit(Unseated{Seat: s.id, Bot: s.isBot()})
	}
	r.closeIfEmpty()
}

func (r *Room) closeIfEmpty() {
	if !slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.isBot() }) {
		r.close("Everyone has left.")
	}
}

// atStake reports whether the seat's person has something to lose by leaving.
func (r *Room) atStake(s *seat) bool {
	return r.roomOf(s).phase == wire.Playing && s.alive || r.inMatch()
}

func (r *Room) checkSpace() error {
	if len(r.seats) >= r.capacity() {
		return fmt.Errorf("that room is full, with %d seats; its host can add more", r.capacity())
	}
	return nil
}

// Join gives a person the seat that [Room.NextSeat] named.
type Join struct{ Person }

func (in Join) apply(r *Room) error {
	if err := r.checkSpace(); err != nil {
		return err
	}
	s := &seat{Person: in.Person}
	r.add(s)
	r.noteArrival(s)
	switch first := len(r.seats) == 1; {
	case r.format.hosted && !first:
		r.announce(in.Name + " joined")
	case len(r.seats) == r.capacity():
		r.start()
	case first:
		r.enter(wire.Gathering, r.format.gathersFor)
	}
	return nil
}

// Leave gives a seat up, and with it any match.
type Leave struct{ Seat wire.SeatID }

func (in Leave) apply(r *Room) error { return r.at(in.Seat, func(s *seat) { r.leave(s, "left") }) }

func (r *Room) leave(s *seat, how string) {
	switch {
	case !r.atStake(s):
		r.announce(s.Name + " " + how)
	case r.inMatch():
		r.announce(s.Name + " " + how + " and forfeits")
		r.forfeit(s)
	default:
		r.roomOf(s).knockOut(s, s.Name+" "+how+" and forfeits")
	}
	r.remove(s)
	r.startIfReady() // The others may have been waiting only for this one.
}

// Drop says that a person's connection has ended. If they have something at
// stake or a place in a room, and a key to come back with, their seat is held and
// their game runs on.
type Drop struct{ Seat wire.SeatID }

func (in Drop) apply(r *Room) error {
	return r.at(in.Seat, func(s *seat) {
		if s.Guest || !r.atStake(s) && (!r.keeps(s) || r.unused()) {
			r.leave(s, "left")
			return
		}
		s.heldUntil, r.changed = r.now.Add(SeatHeld), true
		s.ready = s.ready && !r.format.hosted
		r.announce(s.Name + " lost their connection")
		r.roomOf(s).deal(s, true)
	})
}

// SetPerson says what a seat's person is now called, rated and so on.
type SetPerson struct {
	Seat wire.SeatID
	Person
}

func (in SetPerson) apply(r *Room) error {
	return r.at(in.Seat, func(s *seat) {
		r.changed = s.Person != in.Person
		if s.Name != in.Name && r.format.hosted {
			r.announce(s.Name + " is now " + in.Name)
		}
		s.Person = in.Person
	})
}

const emoteEvery = time.Second

// say shows an emote to the room, unless the seat has only just done so.
func (r *Room) say(s *seat, emote wire.Emote) {
	if emote < wire.Emotes && r.now.Sub(s.emotedAt) >= emoteEvery {
		s.emotedAt = r.now
		text := s.Name + ": " + emote.String()
		r.announce(text)
		if s.matchRoom != nil {
			s.matchRoom.announce(text)
		}
	}
}
