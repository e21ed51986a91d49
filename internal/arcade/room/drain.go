package room

import (
	"errors"

	"github.com/sshtris/sshtris/internal/wire"
)

// ErrDraining refuses to start anything on a server that is waiting for its matches to end.
var ErrDraining = errors.New("the server is about to restart, so no new match can start")

// Drain stops a room from starting a match, a rematch or a host's next round, or
// lets it again. A match that has begun is played out, through all its rounds.
type Drain struct{ On bool }

func (in Drain) apply(r *Room) error {
	r.draining = in.On
	if r.phase == wire.Gathering && !r.format.hosted {
		r.closeIfDraining()
	}
	return nil
}

// closeIfDraining is for a room that would otherwise go on to start by itself.
func (r *Room) closeIfDraining() {
	if r.draining {
		r.close("The server is about to restart, so this match will not start.")
	}
}

// UnderWay reports whether stopping the server now would cut a match or a round short.
func (r *Room) UnderWay() bool {
	for match := range r.matchRooms {
		if match.phase == wire.Playing {
			return true
		}
	}
	return r.phase == wire.Playing || r.inMatch() || r.phase == wire.Between && r.round.winner == nil
}
