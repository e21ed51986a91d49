package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/internal/wire"
)

// smallerTeam returns the team that a newcomer joins.
func (r *Room) smallerTeam() wire.Team {
	var sizes [wire.Blue + 1]int
	for _, s := range r.entrants() {
		sizes[s.team]++
	}
	if sizes[wire.Blue] < sizes[wire.Red] {
		return wire.Blue
	}
	return wire.Red
}

// entrants returns the seats that a round would be dealt to now.
func (r *Room) entrants() []*seat {
	return slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return r.format.hosted && (s.sittingOut || s.away()) })
}

// checkEntrants says why a round cannot start, if it cannot.
func (r *Room) checkEntrants() error {
	entrants := r.entrants()
	switch {
	case r.terms.Conflict() != nil:
		return r.terms.Conflict()
	case r.terms.Contest == wire.Knockout && (len(entrants) < wire.MinKnockout || len(entrants) > wire.MaxKnockout):
		return fmt.Errorf("a knockout needs %d to %d players, and this has %d", wire.MinKnockout, wire.MaxKnockout, len(entrants))
	case len(entrants) < wire.MinSeats && len(r.seats) >= wire.MinSeats:
		return errors.New("a round needs two players who are here and not sitting out")
	case len(entrants) < wire.MinSeats:
		return errors.New("a round needs two players; invite a friend or add a bot")
	case contests[r.terms.Contest].teams && !slices.ContainsFunc(entrants, func(s *seat) bool { return s.team != entrants[0].team }):
		return fmt.Errorf("the %s team has nobody in it; move someone over", entrants[0].team.Other())
	default:
		return nil
	}
}

// betweenRounds makes a change that anyone in a room with a host may make to their own seat.
func (r *Room) betweenRounds(change func()) error {
	switch {
	case !r.format.hosted:
		return errors.New("that is only for a room")
	case !r.awaitsHost():
		return r.notYet()
	}
	change()
	r.changed = true
	r.startIfReady()
	return nil
}

// toggleSittingOut keeps a seat out of the rounds to come, or lets it in again.
func (r *Room) toggleSittingOut(s *seat) error {
	toggle := func() { s.sittingOut, s.ready, r.changed = !s.sittingOut, false, true }
	if r.format.hosted && !r.awaitsHost() {
		toggle()
		return nil
	}
	return r.betweenRounds(toggle)
}

// switchTeam moves a seat to the other team. Only the host may move someone else.
func (r *Room) switchTeam(by *seat, id wire.SeatID) error {
	switch {
	case !contests[r.terms.Contest].teams:
		return errors.New("this room is not playing in teams")
	case by.id != id && !r.isHost(by):
		return errNotHost
	}
	return r.withSeat(id, func(s *seat) error { return r.betweenRounds(func() { s.team = s.team.Other() }) })
}
