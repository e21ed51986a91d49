package arcade

import (
	"errors"
	"slices"
	"time"
)

// Each change of seat costs a room, its people or the disk some work.
const (
	sitBurst = 10
	sitEvery = time.Second
)

var errRestless = errors.New("you are changing rooms too fast; wait a moment")

// sit takes the visitor out of any room or queue, and then finds them a place.
func (v *Visitor) sit(place func(*Arcade) error) error {
	a := v.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		return errStopped
	}
	if !v.sittings.Allow() {
		return errRestless
	}
	v.stand()
	return place(a)
}

// Stand takes the visitor out of any room or queue. It forfeits a match.
func (v *Visitor) Stand() { v.arcade.locked(v.stand) }

func (v *Visitor) stand() {
	v.arcade.queue.remove(v)
	if v.seat != nil {
		v.seat.leave("left")
	}
}

// atSeat runs a change to the visitor's seat, if they have one.
func (v *Visitor) atSeat(change func(*seat)) {
	v.arcade.locked(func() {
		if v.seat != nil {
			change(v.seat)
		}
	})
}

// Seated reports whether the visitor is in a room.
func (v *Visitor) Seated() (seated bool) {
	v.atSeat(func(*seat) { seated = true })
	return seated
}

// Ready asks for a rematch, or for a royale to start early. It happens once
// every person there has asked.
func (v *Visitor) Ready() {
	v.atSeat(func(s *seat) {
		if s.ready {
			return
		}
		s.ready = true
		s.room.changed()
		s.room.startIfReady()
	})
}

func (r *room) startIfReady() {
	switch {
	case slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.ready && !s.isBot() }):
	case r.format == Royale && r.phase == Gathering:
		r.startRoyale()
	case r.format.OneOnOne() && r.phase == Over && len(r.seats) == MinSeats:
		r.startDuel()
	}
}

// Stake is a match in which the player has a seat on another connection, or
// had one until it dropped.
type Stake struct {
	Format  Format
	Dropped bool
}

// Stake finds a match that the visitor could go back to.
func (v *Visitor) Stake() (stake Stake, ok bool) {
	v.arcade.locked(func() {
		if s := v.seatAtStake(v.arcade.rooms...); s != nil {
			stake, ok = Stake{s.room.format, s.away()}, true
		}
	})
	return stake, ok
}

// Return gives the visitor the seat of their Stake, ending any connection that
// is in it. It reports false if there is none.
func (v *Visitor) Return() (ok bool) {
	v.arcade.locked(func() {
		if s := v.seatAtStake(v.arcade.rooms...); s != nil {
			v.stand()
			v.takeBack(s)
			ok = true
		}
	})
	return ok
}

// seatAtStake prefers a seat that is known to be empty.
func (v *Visitor) seatAtStake(rooms ...*room) (found *seat) {
	for _, r := range rooms {
		for _, s := range r.seats {
			if s.visitor != v && (s.atStake() || s.away()) && v.owns(s.account.Key) && (found == nil || s.away()) {
				found = s
			}
		}
	}
	return found
}

func (v *Visitor) takeBack(s *seat) {
	if s.visitor != nil {
		s.visitor.session.End(errTakenOver)
	}
	s.vacate()
	s.occupy(v)
	s.room.announce(s.name + " is back")
}
